"""The conditions that are not rows of `traits/afflictions.toml`. Their names are saved with fights."""

from fracas.core.chance import Chance
from fracas.core.combatant import Combatant
from fracas.core.display import CAUGHT
from fracas.core.effects import Cure
from fracas.games.gurps.state import (
    CRIPPLED,
    DEAD,
    MORTALLY_WOUNDED,
    STUNNED,
    UNCONSCIOUS,
    GurpsCombatant,
    lose_fp,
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


class Prone(GurpsCondition):
    """It defends at -3, makes melee attacks at -4 and must crawl. Fragments are at -2 to hit it."""

    name = PRONE
    label = "lying down"
    modifies = ("skill", "defense")
    reads_combatants = is_affliction = False

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        if name == "defense":
            return -3
        return -4 if situation.weapon and situation.weapon.melee else 0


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


class Crippled(GurpsCondition):
    """The limb that the detail names is useless."""

    name = CRIPPLED
    left_to_gm = "What the limb can no longer do."
    outlasts_fight = True
    matters_to_target = is_affliction = False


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


class Affliction(GurpsCondition):
    """A weapon's effect. It lasts minutes, which is longer than a fight."""

    left_to_gm = "How long it lasts."


class Agony(Affliction):
    """It falls, does nothing, and defends at -4."""

    name = "agony"
    words = "is in agony"
    left_to_gm = "How long it lasts, and its cost of 1 FP a minute."
    incapacitates = falls = True


class Choking(Affliction):
    """It falls, does nothing, defends at -4, and loses 1 FP at the start of each turn."""

    name = "choking"
    incapacitates = falls = True

    def start_turn(self, owner: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        chance.note("Choking", "{who} loses 1 FP each second", (), who=owner.name)
        return lose_fp(owner, 1, chance)


class Dazed(Affliction):
    """It does nothing and defends at -4, until it is injured."""

    name = "dazed"
    incapacitates = True
    ends_on_injury = "is shaken out of the daze"


class Paralyzed(Affliction):
    """It falls, does nothing, and has no defense."""

    name = "paralyzed"
    incapacitates = falls = prevents_defense = True
