"""Fracas resolves, explains and gives exact odds for attacks in tabletop games.

The names in `__all__` are the public library. Every module below this one is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fracas.analysis.odds.results import CombatantOdds
    from fracas.analysis.simulation.view import Fighter, Option, Tactic, Turn
    from fracas.core.changes import Change
    from fracas.core.errors import (
        AmbiguousInput,
        FracasError,
        IllegalAction,
        InvalidInput,
        LimitExceeded,
        TooMuchWork,
    )
    from fracas.core.explained_chance import Ask, Waiting
    from fracas.core.scenario import Scenario
    from fracas.core.steps import Question, Step
    from fracas.formats.imports import ImportResult
    from fracas.service.attacks import AttackResult, attack
    from fracas.service.check import CheckResult, check
    from fracas.service.fights.encounter import Encounter, new_fight, open_fight
    from fracas.service.fights.log import FightLog, LogEntry
    from fracas.service.fights.results import ActionResult, Notice
    from fracas.service.fights.view import CombatantView, FightView
    from fracas.service.fights.viewer import NotAllowed
    from fracas.service.imports import read
    from fracas.service.odds import OddsResult, odds
    from fracas.service.rolls import RollOdds, RollResult, roll
    from fracas.service.rules import RulesResult, rules
    from fracas.service.scenarios import example, load
    from fracas.service.statuses import CheckedTrait
    from fracas.service.studies.balance import BalanceResult, Suggestion, balance
    from fracas.service.studies.comparison import ComparisonResult, compare
    from fracas.service.studies.design import DesignResult, design
    from fracas.service.studies.replay import ReplayResult, replay
    from fracas.service.studies.simulation import SimulationResult, simulate
    from fracas.service.weapons import WeaponResult, weapon
    from fracas.store.errors import StaleRevision, StorageError

__all__ = [
    "ActionResult",
    "AmbiguousInput",
    "Ask",
    "AttackResult",
    "BalanceResult",
    "Change",
    "CheckResult",
    "CheckedTrait",
    "CombatantOdds",
    "CombatantView",
    "ComparisonResult",
    "DesignResult",
    "Encounter",
    "FightLog",
    "FightView",
    "Fighter",
    "FracasError",
    "IllegalAction",
    "ImportResult",
    "InvalidInput",
    "LimitExceeded",
    "LogEntry",
    "NotAllowed",
    "Notice",
    "OddsResult",
    "Option",
    "Question",
    "ReplayResult",
    "RollOdds",
    "RollResult",
    "RulesResult",
    "Scenario",
    "SimulationResult",
    "StaleRevision",
    "Step",
    "StorageError",
    "Suggestion",
    "Tactic",
    "TooMuchWork",
    "Turn",
    "Waiting",
    "WeaponResult",
    "attack",
    "balance",
    "check",
    "compare",
    "design",
    "example",
    "load",
    "new_fight",
    "odds",
    "open_fight",
    "read",
    "replay",
    "roll",
    "rules",
    "simulate",
    "weapon",
]

# Each name is imported on first use, which keeps a quick question quick.
_HOMES = {
    "analysis.odds.results": "CombatantOdds",
    "analysis.simulation.view": "Fighter Option Tactic Turn",
    "core.changes": "Change",
    "core.errors": "AmbiguousInput FracasError IllegalAction InvalidInput LimitExceeded TooMuchWork",
    "core.scenario": "Scenario",
    "core.steps": "Question Step",
    "core.explained_chance": "Ask Waiting",
    "formats.imports": "ImportResult",
    "service.attacks": "AttackResult attack",
    "service.check": "CheckResult check",
    "service.fights.encounter": "Encounter new_fight open_fight",
    "service.fights.log": "FightLog LogEntry",
    "service.fights.results": "ActionResult Notice",
    "service.fights.view": "CombatantView FightView",
    "service.fights.viewer": "NotAllowed",
    "service.imports": "read",
    "service.odds": "OddsResult odds",
    "service.rolls": "RollOdds RollResult roll",
    "service.rules": "RulesResult rules",
    "service.scenarios": "example load",
    "service.statuses": "CheckedTrait",
    "service.studies.balance": "BalanceResult Suggestion balance",
    "service.studies.comparison": "ComparisonResult compare",
    "service.studies.design": "DesignResult design",
    "service.studies.replay": "ReplayResult replay",
    "service.studies.simulation": "SimulationResult simulate",
    "service.weapons": "WeaponResult weapon",
    "store.errors": "StaleRevision StorageError",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                return globals().setdefault(name, getattr(import_module(f"fracas.{module}"), name))
        raise AttributeError(f"module 'fracas' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
