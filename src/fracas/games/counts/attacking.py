"""The attack action: resolved at once for odds, or declared on the clock in a fight."""

from typing import Self

from fracas.core.actions import Attack
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Source, When
from fracas.core.errors import InvalidInput
from fracas.core.outcome import Outcome
from fracas.core.spec import Modifier, Rank, Spec
from fracas.games.counts import clock
from fracas.games.counts.attack import lone_attack, unleash
from fracas.games.counts.blow import blow_of
from fracas.games.counts.declaring import declare, take_up
from fracas.games.counts.defense import maneuver_refusal
from fracas.games.counts.distance import Distance, band_between, band_name
from fracas.games.counts.mettle import is_out
from fracas.games.counts.reach import question_range, reach_refusal
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import Fighter, Maneuver, wielded
from fracas.games.counts.timing import Timing, timing_refusal
from fracas.games.counts.weapons import Effort, Weapon
from fracas.games.counts.working import explain_time

DEFENDERS_FIELDS = ("defense", "shield_applies", "circumstance")


class Defended(Spec):
    """The defender's side of an attack."""

    defense: Maneuver | None = None
    """The target's Defensive Maneuver. By default its sheet's `defends`, which by default is none."""
    shield_applies: bool = True
    """Whether the target's shield can be brought between it and the attack."""
    circumstance: Modifier = 0
    """Added to the target's Defense, for cover, footing and the like."""

    def against(self, target: str, weapon: Weapon, timing: Timing) -> clock.Stroke:
        defense = self.defense.value if self.defense else None
        return clock.Stroke(weapon.name, target, *timing, defense, self.shield_applies, self.circumstance)


class Strike(Defended, Attack):
    """Attack with a weapon."""

    opening_fields = ("distance",)
    weapon_fields = ("effort", "shift", "aim")
    target_fields = DEFENDERS_FIELDS
    gm_fields = (*DEFENDERS_FIELDS, "distance")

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

    def stroke(self, fight: CountsFight) -> clock.Stroke:
        weapon = wielded(fight.combatants[self.attacker], self.weapon)
        timing = Timing(self.effort or weapon.efforts[-1], self.shift, self.aim)
        return self.against(self.targets[0], weapon, timing)._replace(strike_first=self.strike_first)

    def refusal(self, fight: CountsFight) -> str | None:
        sheet, stroke = fight.combatants[self.attacker].sheet, self.stroke(fight)
        weapon = sheet.arms[stroke.weapon]
        return (
            timing_refusal(stroke.timing, weapon, sheet.prowess)
            or maneuver_refusal(fight.combatants[stroke.target], stroke.defense)
            or reach_refusal(fight, self.attacker, weapon, stroke)
        )

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        stroke = self.stroke(fight)
        explain_time(self.attacker, stroke.weapon, stroke.timing, chance)
        question_range(fight, self.attacker, stroke, chance)
        outcome = unleash(fight, blow_of(fight, self.attacker, stroke), lone_attack)
        return outcome._replace(facts=(("counts", stroke.timing.counts),))


class DeclaredStrike(Strike):
    """Declare an attack, which resolves when its Counts have passed."""

    def refusal(self, fight: CountsFight) -> str | None:
        return fallen_refusal(fight.combatants[self.targets[0]]) or super().refusal(fight)

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        stroke = self.stroke(fight)
        explain_time(self.attacker, stroke.weapon, stroke.timing, chance)
        question_range(fight, self.attacker, stroke, chance)
        band = band_between(fight, self.attacker, stroke.target)
        if "distance" in self.model_fields_set and self.distance.band != band:
            template = "distance ignored: they stand at {apart}, and only a move changes that"
            chance.ignore("Distance", template, shows=(), apart=band_name(band))
        attacker = take_up(fight, self.attacker, stroke.weapon, chance)
        when = When(fight.time + stroke.timing.counts)
        text = f"attacks {stroke.target} with the {stroke.weapon}"
        entry = AgendaEntry(when, clock.ATTACK, text, tuple(stroke), Source(self.attacker, stroke.weapon))
        return declare(fight, attacker, entry, chance)


def require_another(who: str, target: str) -> None:
    if who == target:
        raise InvalidInput(f"{who} is both attacker and target. Name someone else.")


def fallen_refusal(target: Fighter) -> str | None:
    return f"{target.name} is already out of the fight. Choose another target." if is_out(target) else None
