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
from fracas.core.table import Waiting
from fracas.service.attacks import AttackResult, attack
from fracas.service.imports import read
from fracas.service.odds import OddsResult, odds
from fracas.service.rules import RulesResult, rules
from fracas.service.scenarios import example, load
from fracas.service.weapons import WeaponResult, weapon

__all__ = [
    "AmbiguousInput",
    "AttackResult",
    "FracasError",
    "IllegalAction",
    "InvalidInput",
    "LimitExceeded",
    "OddsResult",
    "Question",
    "RulesResult",
    "Scenario",
    "Step",
    "TooMuchWork",
    "Waiting",
    "WeaponResult",
    "attack",
    "example",
    "load",
    "odds",
    "read",
    "rules",
    "weapon",
]
