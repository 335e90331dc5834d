from fracas.store.fight_store import FightName, Origin
from fracas.store.fight_store import FightStore as Ledger  # OLD-NAME

__all__ = ["FightName", "Ledger", "Origin"]
