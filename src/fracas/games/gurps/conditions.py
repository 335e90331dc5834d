"""The conditions that are not rows of `traits/afflictions.toml`. Their names are saved with fights."""

from fracas.core.chance import Chance
from fracas.core.combatant import Combatant
from fracas.core.display import CAUGHT
from fracas.core.effects import Cure
from fracas.games.gurps.limbs import CRIPPLED, DISABLED, SEVERED, after_losing
from fracas.games.gurps.postures import POSTURE_TABLE, Posture, TakePosture
from fracas.games.gurps.state import (
    COLLAPSED,
    DEAD,
    MORTALLY_WOUNDED,
    STRAINED,
    STUNNED,
    UNCONSCIOUS,
    GurpsCombatant,
    outlasting_death,
)
from fracas.games.gurps.success_rolls import succeeds, total, working
from fracas.games.gurps.traits.groups import ht_modifiers
from fracas.games.gurps.traits.hooks import PRONE, GurpsCondition, Situation


class Caught(GurpsCondition):
    """It was inside an area or a cone when that struck. Results report it, and no rule reads it."""

    name = CAUGHT
    words = ""
    is_affliction = False


class PostureCondition(GurpsCondition):
    modifies = ("skill", "defense")
    reads_combatants = is_affliction = False

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        row = POSTURE_TABLE[Posture(self.name)]
        if name == "defense":
            return row.defense
        return row.melee if situation.weapon and situation.weapon.melee else 0

    def after_giving(self, combatant: Combatant) -> Combatant:
        return combatant.after(TakePosture(self.name))


class Crouching(PostureCondition):
    """It makes melee attacks at -2, and has 2/3 of its Move. Shots and fragments are at -2 to hit it."""

    name = Posture.CROUCHING.value


class Kneeling(PostureCondition):
    """It defends and makes melee attacks at -2, and has 1/3 of its Move. Shots are at -2 to hit it."""

    name = Posture.KNEELING.value


class Sitting(PostureCondition):
    """It defends and makes melee attacks at -2, and cannot move. Shots are at -2 to hit it."""

    name = Posture.SITTING.value


class Crawling(PostureCondition):
    """It defends at -3, makes melee attacks at -4, and has 1/3 of its Move. Shots are at -2 to hit it."""

    name = Posture.CRAWLING.value


class Prone(PostureCondition):
    """It defends at -3, makes melee attacks at -4, and moves 1 yard. Shots are at -2 to hit it."""

    name = PRONE
    label = "lying down"


class Stunned(GurpsCondition):
    """It does nothing, defends at -4, and rolls HT less the value at the end of each turn to recover."""

    name = STUNNED
    incapacitates = True

    def end_turn(self, owner: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        who = owner.name
        terms = [
            (owner.sheet.ht, "HT"),
            (-self.condition.value, "for the attack"),
            *ht_modifiers("recovery", owner),
        ]
        chance.purpose(f"recovery:{who}", "HT to recover from the stun")
        recovers = succeeds(f"recovery:{who}", total(terms), chance, by=who)
        if chance.explaining:
            result = "recovers from the stun" if recovers else "is still stunned"
            text = "{who}: {working}, and {result}"
            chance.note("Recovery", text, who, who=who, working=working(terms), result=result)
            chance.say("{who} {result}.", who=who, result=result)
        return owner.after(Cure(self.name)) if recovers else owner


class Collapsed(GurpsCondition):
    """It has run out of FP. It does nothing and defends at -4, until it has more than 0 FP."""

    name = COLLAPSED
    words = "collapses"
    incapacitates = falls = True
    is_affliction = False


class UselessLimb(GurpsCondition):
    is_affliction = False

    def after_giving(self, combatant: Combatant) -> Combatant:
        return after_losing(combatant, self.condition.detail)


class Crippled(UselessLimb):
    """The location that the detail names is useless. An arm drops its weapon, and a leg cannot stand."""

    name = CRIPPLED
    outlasts_fight = True
    matters_to_target = False


class Severed(Crippled):
    """The limb that the detail names is gone. In a fight, that is the same as if it were crippled."""

    name = SEVERED
    words = "has lost a limb"


class Disabled(UselessLimb):
    """The limb that the detail names is useless for as many turns as the value, or with 0 for 30 minutes."""

    name = DISABLED
    words = "has a useless limb"

    def end_turn(self, owner: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        return _counted_down(owner, self.name)


class Strained(GurpsCondition):
    """It attacks and defends at -1, or unarmed attacks at -3, for as many turns as the value."""

    name = STRAINED
    modifies = ("skill", "defense")
    reads_combatants = is_affliction = False

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return -3 if name == "skill" and situation.weapon and situation.weapon.handling.unarmed else -1

    def end_turn(self, owner: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        return _counted_down(owner, self.name)


def _counted_down(owner: GurpsCombatant, name: str) -> GurpsCombatant:
    left = (
        each._replace(value=each.value - 1) if each.name == name and each.value else each
        for each in owner.conditions
        if (each.name, each.value) != (name, 1)
    )
    return owner._replace(conditions=tuple(left))


class Defeat(GurpsCondition):
    outlasts_fight = True
    prevents_defense = True
    is_affliction = False


class Unconscious(Defeat):
    """It is out of the fight, and has no defense."""

    name = UNCONSCIOUS
    gravity = 1


class MortallyWounded(Defeat):
    """It is out of the fight, and has no defense."""

    name = MORTALLY_WOUNDED
    gravity = 2


class Dead(Defeat):
    """It is out of the fight, and has no other condition."""

    name = DEAD
    gravity = 3

    def after_giving(self, combatant: Combatant) -> Combatant:
        return combatant._replace(conditions=(self.condition,), due=outlasting_death(combatant))
