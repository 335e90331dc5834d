"""A scenario's attack, which is resolved at once. A fight declares one on the clock instead."""

from collections.abc import Iterator
from typing import Self

from fracas.core.actions import Attack, Choices, PricedOption
from fracas.core.chance import Chance
from fracas.core.errors import InvalidInput
from fracas.core.outcome import Outcome
from fracas.core.spec import Data, Modifier, Rank, Spec
from fracas.games.counts.attack.aim import note_long_range, reach_refusal
from fracas.games.counts.attack.damage import incoming_attack
from fracas.games.counts.attack.defense import maneuver_refusal
from fracas.games.counts.attack.explain import explain_time
from fracas.games.counts.attack.resolve import apply_and_test, resolve_alone
from fracas.games.counts.distance import Distance
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import DefensiveManeuver, wielded
from fracas.games.counts.state import AttackDetails, AttackTiming
from fracas.games.counts.traits.timing import shift_options, timing_refusal
from fracas.games.counts.weapons.model import Effort, Weapon

DEFENDERS_FIELDS = ("defense", "shield_applies", "circumstance")


class DefenseFields(Spec):
    """The fields of an attack that say how its target defends."""

    defense: DefensiveManeuver | None = None
    """The target's Defensive Maneuver. By default its sheet's `defends`, which by default is none."""
    shield_applies: bool = True
    """Whether the target's shield can be brought between it and the attack."""
    circumstance: Modifier = 0
    """Added to the target's Defense, for cover, footing and the like."""

    def against(self, target: str, weapon: Weapon, timing: AttackTiming) -> AttackDetails:
        defense = self.defense.value if self.defense else None
        return AttackDetails(
            weapon.name,
            target,
            timing.effort,
            timing.shift,
            timing.aim,
            defense,
            self.shield_applies,
            self.circumstance,
        )


class CountsAttack(DefenseFields, Attack):
    """Attack with a weapon."""

    opening_fields = ("distance",)
    weapon_fields = ("effort", "shift", "aim")
    target_fields = DEFENDERS_FIELDS
    gm_fields = (*DEFENDERS_FIELDS, "distance")
    rare_fields = (*DEFENDERS_FIELDS, "shift")

    effort: Effort | None = None
    """The Effort first chosen, which is the Weapon Damage. By default the top of the weapon's range."""
    shift: Modifier = 0
    """Added to both Counts and Offense: negative to Rush, positive to Take Care."""
    aim: Rank = 0
    """Counts of Careful Aim with a ranged weapon, each adding 1 to Offense."""
    strike_first: bool = True
    """Whether a Reach weapon takes its first strike against a target who closes in on the same Count."""
    distance: Distance = Distance.ARMS_REACH
    """How far apart the sides start."""

    def completed(self, fight: CountsFight) -> Self:
        attack = super().completed(fight)
        if len(attack.targets) > 1:
            raise InvalidInput("an attack has one target in this game. Name just one.", field="targets")
        require_another(attack.attacker, attack.targets[0])
        return attack

    @classmethod
    def choices(cls, fight: CountsFight, field: str, given: Data) -> Choices | None:
        attacker = fight.combatants.get(given.get("attacker", ""))
        if field != "effort" or attacker is None:
            return None
        weapon = attacker.sheet.weapons_by_name.get(given.get("weapon", "")) or wielded(attacker)
        return Choices((), closed=False, default=weapon.efforts[-1])

    def field_relevance(self, fight: CountsFight) -> dict[str, object]:
        weapon = wielded(fight.combatants[self.attacker], self.weapon)
        return {
            "effort": len(weapon.efforts) > 1,
            "aim": weapon.ranged,
            "strike_first": weapon.has_reach,
            "shield_applies": fight.combatants[self.targets[0]].sheet.shield,
        }

    def priced_options(self, fight: CountsFight) -> Iterator[PricedOption]:
        attacker = fight.combatants[self.attacker]
        return shift_options(
            self.details(fight).timing, wielded(attacker, self.weapon), attacker.sheet.prowess
        )

    def takes_several_targets(self, fight: CountsFight) -> bool:
        return False

    def details(self, fight: CountsFight) -> AttackDetails:
        weapon = wielded(fight.combatants[self.attacker], self.weapon)
        timing = AttackTiming(self.effort or weapon.efforts[-1], self.shift, self.aim)
        return self.against(self.targets[0], weapon, timing)._replace(strike_first=self.strike_first)

    def refusal(self, fight: CountsFight) -> str | None:
        sheet, details = fight.combatants[self.attacker].sheet, self.details(fight)
        weapon = sheet.weapons_by_name[details.weapon]
        return (
            timing_refusal(details.timing, weapon, sheet.prowess)
            or maneuver_refusal(fight.combatants[details.target], details.defense)
            or reach_refusal(fight, self.attacker, weapon, details)
        )

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        details = self.details(fight)
        explain_time(self.attacker, details.weapon, details.timing, chance)
        note_long_range(fight, self.attacker, details, chance)
        outcome = resolve_alone(fight, incoming_attack(fight, self.attacker, details), apply_and_test, chance)
        return outcome._replace(facts=(("counts", details.timing.counts),))


def require_another(who: str, target: str) -> None:
    if who == target:
        raise InvalidInput(f"{who} is both attacker and target. Name someone else.")
