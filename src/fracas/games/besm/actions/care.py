"""Healing and cures."""

from typing import Self

from fracas.core.actions import Action, Choices, Cost, Who
from fracas.core.chance import Chance
from fracas.core.conditions import without_conditions
from fracas.core.errors import in_field
from fracas.core.fight import Fight
from fracas.core.gm_actions import among, chosen
from fracas.core.names import match
from fracas.core.outcome import Outcome
from fracas.core.spec import Amount, Data, LenientEnum, Name
from fracas.core.wording import as_words
from fracas.games.besm.harm.recovery import recovering
from fracas.games.besm.harm.wounds import (
    INCURABLE,
    UNCURED,
    can_be_treated,
    can_heal,
    heal_wounds,
    untag,
    wounds,
)
from fracas.games.besm.state import DEAD, HEALTH

_INCURABLE = "incurable"


class HealingMethod(LenientEnum):
    HEALING = "healing"
    REGENERATION = "regeneration"
    DRUGS = "drugs"
    TECHNOLOGY = "technology"
    REPAIR = "repair"


class RestoreHealth(Action):
    """Restore Health. Only a repair mends Incurable 1 or 2, and nothing mends 3 or an uncured poison."""

    id = "heal"
    cost = Cost.FREE
    gm_only = True

    target: Who
    """Who is healed."""
    points: Amount
    """The most Health that it restores."""
    means: HealingMethod = HealingMethod.HEALING
    """How it is done."""

    def refusal(self, fight: Fight) -> str | None:
        return f"{self.target} is dead." if fight.combatants[self.target].has(DEAD) else None

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        heals = can_heal if self.means is HealingMethod.REPAIR else can_be_treated
        patient = fight.combatants[self.target]
        chance.say("{who} is treated with {means}.", who=self.target, means=self.means)
        for tags, amount in wounds(patient, HEALTH).items():
            if not heals(tags):
                rule = "Continuing" if UNCURED in tags else "Incurable"
                template = "{amount} of the damage cannot be restored by {means}"
                chance.note(rule, template, shows=self.target, amount=amount, means=self.means)
        return Outcome(fight.put(heal_wounds(patient, HEALTH, self.points, heals)))


class CureEffect(Action):
    """End a lasting effect: neutralise Continuing, cure a contagion, or supply Incurable's special cure."""

    id = "cure"
    cost = Cost.FREE
    gm_only = True

    target: Who
    """Who is cured."""
    effect: Name
    """One of their conditions, or "incurable" to let such wounds heal."""

    @classmethod
    def choices(cls, fight: Fight, field: str, given: Data) -> Choices | None:
        patients = chosen(fight, {"who": given.get("target")})
        held = (condition.name for each in patients for condition in each.conditions)
        return among((*held, _INCURABLE)) if field == "effect" else None

    def completed(self, fight: Fight) -> Self:
        conditions = dict.fromkeys(each.name for each in fight.combatants[self.target].conditions)
        with in_field("effect"):
            return self.model_copy(update={"effect": match("effect", self.effect, [*conditions, _INCURABLE])})

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        ended = [each for each in fight.combatants[self.target].conditions if each.name == self.effect]
        patient = without_conditions(fight, self.target, ended, chance).combatants[self.target]
        if self.effect == _INCURABLE:
            patient = untag(patient, *INCURABLE)
        chance.say("{who} is cured: {effect} ends.", who=self.target, effect=as_words(self.effect))
        return Outcome(fight.put(recovering(patient, fight.time, fight.setting.rules)))
