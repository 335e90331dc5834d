"""The contract suite, for the games here and those in other packages. Provisional, like `Game`."""

from fracas.testing.bout import Bout
from fracas.testing.contract import Contract, Proof

__all__ = ["Bout", "Contract", "Proof"]
