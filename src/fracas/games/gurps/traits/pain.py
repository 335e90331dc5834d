"""Traits that change how their owner bears injury."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar

from fracas.core.combatant import Condition
from fracas.core.effects import Cure, Inflict, SetValue
from fracas.core.traits import Status
from fracas.games.gurps.maneuvers import SHOCK
from fracas.games.gurps.state import STUNNED, GurpsCombatant
from fracas.games.gurps.success_rolls import succeeds
from fracas.games.gurps.traits.hooks import Advantage, Disadvantage, GurpsCondition, Situation

if TYPE_CHECKING:
    from fracas.core.chance import Chance
    from fracas.games.gurps.attack.hit import Injury

BERSERK = "berserk"
RECENT_INJURY = "recent_injury"


class HighPainThreshold(Advantage):
    """Suffers no shock, rolls at +3 against knockdown, and halves the penalties of pain."""

    name = "High Pain Threshold"
    modifies = ("shock", "knockdown")
    reads_combatants = False

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return -4 if name == "shock" else 3

    def pain_penalty(self, usual: int) -> int:
        return -(-usual // 2)


class LowPainThreshold(Disadvantage):
    """Suffers double shock, and rolls at -4 against knockdown."""

    name = "Low Pain Threshold"
    shock_multiplier = 2
    modifies = ("knockdown",)
    reads_combatants = False

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return -4


class Berserk(Disadvantage):
    """If it loses over HP / 4 between its turns, it rolls self-control or goes berserk. The number is 12,
    unless it is written as `Berserk (9)`.
    """

    name = "Berserk"
    detail_hint = "its self-control number"
    counter: ClassVar = RECENT_INJURY, "HP lost since its last turn, toward going berserk"

    def shortfall(self) -> tuple[Status, str] | None:
        if re.search(r"rage", self.detail, re.IGNORECASE):
            return Status.PARTIAL, "Going berserk without an injury is left to the game master."
        return None

    def start_turn(self, owner: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        return owner.after(SetValue(RECENT_INJURY, 0)) if owner.values[RECENT_INJURY] else owner

    def after_injury(self, owner: GurpsCombatant, injury: Injury, chance: Chance) -> GurpsCombatant:
        who, enough, before = owner.name, owner.sheet.hp // 4 + 1, owner.values[RECENT_INJURY]
        if before >= enough or not injury.hp or owner.has(BERSERK):
            return owner
        owner = owner.after(SetValue(RECENT_INJURY, min(before + injury.hp, enough)))
        if before + injury.hp < enough:
            return owner
        written = re.search(r"\b[0-9]{1,2}\b", self.detail)
        number = int(written[0]) if written else 12
        chance.purpose(f"self-control:{who}", "Self-control against going berserk")
        calm = succeeds(f"self-control:{who}", number, chance, by=who)
        text = "{who}: self-control {number}, and " + ("keeps calm" if calm else "goes berserk")
        chance.note(self.name, text, who, who=who, number=number)
        return owner if calm else owner.after(Cure(STUNNED), SetValue(SHOCK, 0), Inflict(Condition(BERSERK)))


class InBerserkRage(GurpsCondition):
    """It makes only All-Out Attacks, suffers no shock or stun, and rolls at +4 to stay conscious or alive."""

    name = BERSERK
    left_to_gm = "When it calms down."
    all_out_only = prevents_stun = True
    modifies = ("shock", "consciousness", "death")
    reads_combatants = is_affliction = False

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return -4 if name == "shock" else 4
