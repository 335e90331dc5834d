"""Fracas resolves, explains and gives exact odds for attacks in tabletop games.

The names in `__all__` are the public library. Every module below this one is private.
"""

from fracas.core.errors import (
    AmbiguousInput,
    FracasError,
    IllegalAction,
    InvalidInput,
    LimitExceeded,
    TooMuchWork,
)
from fracas.core.scenario import Scenario
from fracas.core.steps import Question, Step
from fracas.core.table import Ask, Waiting
from fracas.service.attacks import AttackResult, attack
from fracas.service.fights.encounter import Encounter, new_fight, open_fight
from fracas.service.fights.viewer import NotAllowed
from fracas.service.imports import read
from fracas.service.odds import OddsResult, odds
from fracas.service.rules import RulesResult, rules
from fracas.service.scenarios import example, load
from fracas.service.weapons import WeaponResult, weapon
from fracas.store.errors import StaleRevision, StorageError

__all__ = [
    "AmbiguousInput",
    "Ask",
    "AttackResult",
    "Encounter",
    "FracasError",
    "IllegalAction",
    "InvalidInput",
    "LimitExceeded",
    "NotAllowed",
    "OddsResult",
    "Question",
    "RulesResult",
    "Scenario",
    "StaleRevision",
    "Step",
    "StorageError",
    "TooMuchWork",
    "Waiting",
    "WeaponResult",
    "attack",
    "example",
    "load",
    "new_fight",
    "odds",
    "open_fight",
    "read",
    "rules",
    "weapon",
]
