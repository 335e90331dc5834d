"""The actions that attack: in one go, or by readying, aiming and loosing a shot."""

from typing import Self

from fracas.core.actions import Attack, Cost, Deed, WeaponName, Who
from fracas.core.chance import Chance
from fracas.core.combatant import Entry, Source, When
from fracas.core.errors import IllegalAction, InvalidInput
from fracas.core.outcome import Outcome
from fracas.core.spec import Amount, Modifier, Rank, Spec
from fracas.games.counts import clock
from fracas.games.counts.attack import lone_attack, lone_shot, unleash
from fracas.games.counts.blow import blow_of
from fracas.games.counts.declaring import declare, turn_to
from fracas.games.counts.defense import maneuver_refusal
from fracas.games.counts.distance import Distance, band_between, band_name
from fracas.games.counts.mettle import is_out
from fracas.games.counts.reach import reach_refusal
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import Fighter, Maneuver, wielded, wielding
from fracas.games.counts.shots import broken_off, held_shot, without_shot
from fracas.games.counts.timing import Timing, timing_refusal
from fracas.games.counts.weapons import Effort, Weapon
from fracas.games.counts.working import explain_time

_DEFENDERS_FIELDS = ("defense", "shield_applies", "circumstance")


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
    referee_fields = (*_DEFENDERS_FIELDS, "distance")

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
            raise InvalidInput("an attack has one target in this game. Name just one.", "targets")
        _require_another(attack.attacker, attack.targets[0])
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
            or reach_refusal(fight, self.attacker, weapon, stroke.target, stroke.timing.counts)
        )

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        stroke = self.stroke(fight)
        explain_time(self.attacker, stroke.weapon, stroke.timing, chance)
        outcome = unleash(fight, blow_of(fight, self.attacker, stroke), lone_attack)
        return outcome._replace(facts=(("counts", stroke.timing.counts),))


class DeclaredStrike(Strike):
    """Declare an attack, which resolves when its Counts have passed."""

    def refusal(self, fight: CountsFight) -> str | None:
        return _down(fight.combatants[self.targets[0]]) or super().refusal(fight)

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        stroke = self.stroke(fight)
        explain_time(self.attacker, stroke.weapon, stroke.timing, chance)
        band = band_between(fight, self.attacker, stroke.target)
        if "distance" in self.model_fields_set and self.distance.band != band:
            template = "distance ignored: they stand at {apart}, and only a move changes that"
            chance.ignore("Distance", template, shows=(), apart=band_name(band))
        attacker = _take_up(fight, self.attacker, stroke.weapon, chance)
        when, text = (
            When(fight.time + stroke.timing.counts),
            f"attacks {stroke.target} with the {stroke.weapon}",
        )
        entry = Entry(when, clock.ATTACK, text, tuple(stroke), Source(self.attacker, stroke.weapon))
        return declare(fight, attacker, entry, chance)


class Ready(Deed):
    """Load and draw a ranged weapon, to hold the shot until you loose it."""

    id = "ready"

    weapon: WeaponName | None = None
    """By default the one in hand if it is ranged, or else the first that is."""
    effort: Effort | None = None
    """By default the top of the weapon's range."""
    shift: Modifier = 0
    """-1 to Rush: a Count sooner, at 1 less Offense."""

    def completed(self, fight: CountsFight) -> Self:
        fighter = fight.combatants[self.who]
        weapons = [wielded(fighter, self.weapon), *(() if self.weapon else fighter.sheet.weapons)]
        ranged = next((weapon for weapon in weapons if weapon.ranged), None)
        if ranged is None:
            raise InvalidInput(
                f"only a ranged weapon is readied, and the {weapons[0].name} is not. Use attack."
            )
        return self.model_copy(update={"weapon": ranged.name})

    def refusal(self, fight: CountsFight) -> str | None:
        fighter = fight.combatants[self.who]
        weapon = wielded(fighter, self.weapon)
        return timing_refusal(self._timing(weapon), weapon, fighter.sheet.prowess)

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        weapon = wielded(fight.combatants[self.who], self.weapon)
        timing = self._timing(weapon)
        explain_time(self.who, weapon.name, timing, chance)
        when, text = When(fight.time + timing.counts), f"readies the {weapon.name}"
        entry = Entry(when, clock.READY, text, (timing.effort, timing.shift))
        return declare(fight, _take_up(fight, self.who, weapon.name, chance), entry, chance)

    def _timing(self, weapon: Weapon) -> Timing:
        return Timing(self.effort or weapon.efforts[-1], self.shift)


class Aim(Deed):
    """Take Careful Aim with a held shot: 1 more Offense for each Count, up to your Prowess in all."""

    id = "aim"

    counts: Effort | None = None
    """By default as many as Prowess still allows. You may loose sooner, with the aim taken so far."""

    def completed(self, fight: CountsFight) -> Self:
        left = fight.combatants[self.who].sheet.prowess - _shot(fight, self.who).aim
        return self.model_copy(update={"counts": self.counts or max(left, 1)})

    def refusal(self, fight: CountsFight) -> str | None:
        fighter, shot = fight.combatants[self.who], _shot(fight, self.who)
        aimed = shot._replace(aim=shot.aim + (self.counts or 1))
        return timing_refusal(aimed, wielded(fighter), fighter.sheet.prowess)

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        counts = self.counts or 1
        entry = Entry(When(fight.time + counts), clock.AIM, "takes Careful Aim", (counts,))
        return declare(fight, fight.combatants[self.who], entry, chance)


class Loose(Defended, Deed):
    """Fire a held shot, at no Effort."""

    id = "loose"
    cost = Cost.OWN_TURN
    referee_fields = _DEFENDERS_FIELDS

    target: Who | None = None
    """By default the one already aimed at, or else the first foe who stands."""
    after: Amount | None = None
    """Hold it this many Counts more, and fire along with whatever resolves then. By default, fire now."""

    def completed(self, fight: CountsFight) -> Self:
        _shot(fight, self.who)
        target = self._target(fight)
        _require_another(self.who, target)
        return self.model_copy(update={"target": target})

    def refusal(self, fight: CountsFight) -> str | None:
        target = fight.combatants[self._target(fight)]
        if self.after is not None and _is_occupied(fight.combatants[self.who]):
            return f"{self.who} has something else on the clock. Loose now, or when that has resolved."
        return _down(target) or maneuver_refusal(target, self.defense)

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        archer = fight.combatants[self.who]
        stroke = self.against(self._target(fight), wielded(archer), _shot(fight, self.who))
        if self.after is not None:
            when, text = When(fight.time + self.after), f"looses at {stroke.target}"
            entry = Entry(when, clock.LOOSE, text, tuple(stroke), Source(self.who, stroke.weapon))
            return declare(fight, archer, entry, chance)
        chance.note("Held Shot", "{who} looses it, at no Effort", shows=(), who=self.who)
        if not _is_occupied(archer):
            archer = broken_off(archer, fight.time)
        outcome = unleash(fight.put(without_shot(archer)), blow_of(fight, self.who, stroke), lone_shot)
        return outcome._replace(facts=(("counts", 0),))

    def _target(self, fight: CountsFight) -> str:
        if self.target:
            return self.target
        aimed = clock.stroke_of(clock.declared(fight.combatants[self.who]))
        foes = [foe.name for foe in fight.foes(self.who)]
        if not foes:
            raise InvalidInput(f"no foe of {self.who} stands. Name a target.")
        return aimed.target if aimed and aimed.target in foes else foes[0]


def _shot(fight: CountsFight, who: str) -> Timing:
    shot = held_shot(fight.combatants[who], fight.time)
    if shot is None:
        raise IllegalAction(f"{who} holds no shot. Ready a ranged weapon, and let its Counts pass.")
    return shot


def _is_occupied(archer: Fighter) -> bool:
    """Whether it has something on the clock that goes on after the shot is gone."""
    entry = clock.declared(archer)
    return entry is not None and entry.kind in (clock.MOVE, clock.RECOVER)


def _take_up(fight: CountsFight, who: str, weapon: str, chance: Chance) -> Fighter:
    fighter = turn_to(fight, who, "another Action", chance)
    armed = wielding(fighter, wielded(fighter, weapon))
    if armed is not fighter:
        template = "{who} takes up the {weapon} in no time. If that should cost Counts, declare them first"
        chance.ruling("Weapon", template, shows=(), who=who, weapon=weapon)
    return armed


def _require_another(who: str, target: str) -> None:
    if who == target:
        raise InvalidInput(f"{who} is both attacker and target. Name someone else.")


def _down(target: Fighter) -> str | None:
    return f"{target.name} is already out of the fight. Choose another target." if is_out(target) else None
