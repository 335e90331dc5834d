from fracas.api.fight_folder import FightFolder

Shelf = FightFolder  # ALIAS
