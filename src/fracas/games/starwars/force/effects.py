"""What each use of a power does once its Force points are paid."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Cure, Inflict
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.spec import Rank
from fracas.core.wording import added_up
from fracas.games.starwars import ranges
from fracas.games.starwars.actions.check import opposition, roll_check
from fracas.games.starwars.attack.action import WeaponAttack
from fracas.games.starwars.attack.damage import HURLED
from fracas.games.starwars.attack.shot import Shot
from fracas.games.starwars.checks import AVERAGE
from fracas.games.starwars.dice import DiceChange
from fracas.games.starwars.fear import fear_on_engaging
from fracas.games.starwars.force.upgrades import Power
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import Skill
from fracas.games.starwars.state import AIM, DROP, Fighter, HealWounds, characteristic, rank
from fracas.games.starwars.terms import ENGAGED, SHORT, STRAIN, WOUNDS, Characteristic
from fracas.games.starwars.traits.active import AutoFire
from fracas.games.starwars.traits.force import Protected
from fracas.games.starwars.traits.hooks import USUAL_PRICE, ActiveQuality, Offer
from fracas.games.starwars.turn import lose_aim
from fracas.games.starwars.weapons.model import Weapon

STRENGTH, MEDICINE, ANY = "strength", "medicine", "any"
_DISCIPLINE = Skill("Discipline")
_UNLEASH = "Unleash"


class Activation(NamedTuple):
    """One use of a power that has been paid for."""

    user: Fighter
    targets: tuple[str, ...]
    extras: tuple[str, ...]
    """The optional upgrades that the points bought."""
    strength: int
    """The user's ranks in the power's Strength upgrade."""
    points: int
    from_dark: bool
    silhouette: int
    objects: int
    attack: WeaponAttack
    """It holds the choices for the power's check."""

    @property
    def added(self) -> int:
        return self.strength if STRENGTH in self.extras else 0


class _OneHitPerObject(AutoFire):
    def offer(self, shot: Shot) -> Offer:
        return Offer(USUAL_PRICE, "a hit with another object", self.rating)


class _Hurled(Weapon):
    objects: Rank = 1

    @cached_property
    def actives(self) -> dict[str, ActiveQuality]:
        return {AutoFire.purchase: _OneHitPerObject(self.objects - 1)} if self.objects > 1 else {}


@lru_cache(maxsize=64)
def _weapon(
    name: str, damage: int, critical: int | None, qualities: tuple[str, ...], objects: int | None = None
) -> Weapon:
    """Weapons compare by identity, so equal figures must give one object."""
    table = {
        "name": name,
        "skill": "Discipline",
        "damage": damage,
        "critical": critical,
        "qualities": qualities,
    }
    return _Hurled.read(table | {"objects": objects}) if objects else Weapon.read(table)


def _attack(fight: Fight[Sheet], it: Activation, weapon: Weapon, difficulty: int, chance: Chance) -> Outcome:
    stated = it.attack.difficulty
    attack = it.attack.model_copy(update={"difficulty": difficulty if stated is None else stated})
    return attack.resolve_with(weapon, fight, chance, hits_each_target=not weapon.always_auto_fires)


def hurled_damage(silhouette: int) -> int:
    return 10 * silhouette or 5


def unleashed_damage(user: Fighter, strength: int) -> int:
    return characteristic(user, Characteristic.WILLPOWER) + strength


def heal_or_harm_wounds(user: Fighter, strength: int, with_medicine: bool) -> int:
    medicine = rank(user, "Medicine") if with_medicine else 0
    return characteristic(user, Characteristic.INTELLECT) + medicine + strength


def bind_wounds(points: int, from_dark: bool) -> int:
    return points if from_dark else 0


def influence_strain(strength: int) -> int:
    return 2 if strength else 1


def _hurl(fight: Fight[Sheet], it: Activation, chance: Chance) -> Outcome:
    qualities = ("Auto-fire (Only)",) if it.objects > 1 else ()
    weapon = _weapon(HURLED, hurled_damage(it.silhouette), None, qualities, it.objects)
    return _attack(fight, it, weapon, it.silhouette, chance)


def _unleash(fight: Fight[Sheet], it: Activation, chance: Chance) -> Outcome:
    qualities = tuple(f"{name} 2" for name in ("ensnare", "burn") if name in it.extras)
    damage = unleashed_damage(it.user, it.added)
    weapon = _weapon(_UNLEASH, damage, 1 if "critical" in it.extras else 4, qualities)
    return _attack(fight, it, weapon, AVERAGE, chance)


def _disarm(fight: Fight[Sheet], it: Activation, chance: Chance) -> Outcome:
    for target in it.targets:
        chance.say("{target} is disarmed.", target=target)
        fight = fight.apply(target, DROP)
    return Outcome(fight, True)


def _leap(fight: Fight[Sheet], it: Activation, chance: Chance) -> Outcome:
    who = it.user.name
    chance.say("{who} engages {target}.", who=who, target=it.targets[0])
    fight = fight.apply(who, Cure("cover"))
    return Outcome(fear_on_engaging(ranges.moved(fight, who, it.targets[0], ENGAGED), who, chance), True)


def _influence(fight: Fight[Sheet], it: Activation, chance: Chance) -> Outcome:
    for target in it.targets:
        strain = fight.combatants[target].sheet.involuntary_strain(influence_strain(it.strength))
        fight = fight.game.harm(fight, target, STRAIN, strain, chance)
    return Outcome(fight, True)


def _belief(fight: Fight[Sheet], it: Activation, chance: Chance) -> Outcome:
    # One check serves for all the targets, so the one who resists best opposes it.
    task = max(
        (opposition(fight.combatants[each], _DISCIPLINE) for each in it.targets), key=lambda it: it[1:]
    )
    fight, result = roll_check(
        fight, it.user.name, _DISCIPLINE, [task], it.attack.destiny, chance, target=it.targets[0]
    )
    rounds = it.user.sheet.upgrades_of(Power.INFLUENCE).rounds
    for target in it.targets:
        if result.success > 0:
            fight = fight.apply(target, Inflict(Condition("influenced", fight.end_of_turn(target, rounds))))
        else:
            chance.say("{target} resists.", target=target)
    return Outcome(fight, result.success > 0)


def _wound(fight: Fight[Sheet], who: str, wounds: int, chance: Chance) -> Fight[Sheet]:
    """These wounds ignore soak, so they always spoil an aim."""
    if wounds and AIM in fight.combatants[who].values:
        fight = fight.put(lose_aim(fight.combatants[who], chance))
    return fight.game.harm(fight, who, WOUNDS, wounds, chance)


def _bind(fight: Fight[Sheet], it: Activation, chance: Chance) -> Outcome:
    for target in it.targets:
        # time/granted_conditions.py ends it with the user's turn in that round.
        fight = fight.apply(target, Inflict(Condition("immobilized", fight.end_of_round(1), 0, it.user.name)))
        if it.added:
            fight = fight.apply(
                target, Inflict(Condition("disoriented", fight.end_of_turn(target, it.added)))
            )
        if wounds := bind_wounds(it.points, it.from_dark):
            chance.note("Bind", "a dark pip was used: a wound for each Force point, with no soak", shows=())
            fight = _wound(fight, target, wounds, chance)
    return Outcome(fight, True)


def _protect(fight: Fight[Sheet], it: Activation, chance: Chance) -> Outcome:
    who, task = it.user.name, [DiceChange("Average", difficulty=AVERAGE)]
    fight, result = roll_check(fight, who, _DISCIPLINE, task, it.attack.destiny, chance)
    if result.success <= 0:
        chance.say("The Discipline check fails.")
        return Outcome(fight, False)
    willpower = characteristic(it.user, Characteristic.WILLPOWER)
    terms = added_up((willpower, "Willpower"), (result.success, "success"), (it.added, "Strength"))
    chance.note("Protect", "one hit does less by {terms}", shows=who, terms=terms)
    less, kind = willpower + result.success + it.added, ANY if ANY in it.extras else ""
    for target in it.targets:
        fight = fight.apply(target, Inflict(Condition(Protected.name, fight.end_of_round(1), less, kind)))
    return Outcome(fight, True)


def _wounds(it: Activation) -> int:
    return heal_or_harm_wounds(it.user, it.added, MEDICINE in it.extras)


def _heal(fight: Fight[Sheet], it: Activation, chance: Chance) -> Outcome:
    for target in it.targets:
        fight = fight.apply(target, HealWounds(_wounds(it)))
    return Outcome(fight, True)


def _harm(fight: Fight[Sheet], it: Activation, chance: Chance) -> Outcome:
    for target in it.targets:
        fight = _wound(fight, target, _wounds(it), chance)
    return Outcome(fight, True)


class PowerUse(NamedTuple):
    """One way to use a power as an action. Every price is in Force points."""

    power: Power
    effect: Callable[[Fight[Sheet], Activation, Chance], Outcome]
    reach: int
    price: int = 1
    range_price: int = 1
    magnitude_price: int | None = 1
    """With None, it has one target."""
    extras: Mapping[str, int] = {}
    """The optional upgrades, and their prices."""
    living_only: bool = False
    on_vehicles: bool = True
    rolls_check: bool = False
    weapon: str = ""
    """The name of the weapon that it makes, if its check is an attack."""
    on_friends: bool = False

    @property
    def is_attack(self) -> bool:
        return bool(self.weapon)

    def range_price_for(self, sheet: Sheet) -> int:
        stated = sheet.upgrades_of(self.power).range_price
        return self.range_price if stated is None else stated


_ON_WOUNDS = {STRENGTH: 1, MEDICINE: 0}
POWER_USES = {
    "hurl": PowerUse(Power.MOVE, _hurl, SHORT, rolls_check=True, weapon=HURLED),
    "disarm": PowerUse(Power.MOVE, _disarm, SHORT, on_vehicles=False),
    "leap": PowerUse(Power.ENHANCE, _leap, SHORT, magnitude_price=None),
    "influence": PowerUse(Power.INFLUENCE, _influence, ENGAGED, living_only=True),
    "belief": PowerUse(Power.INFLUENCE, _belief, ENGAGED, living_only=True, rolls_check=True),
    "unleash": PowerUse(
        Power.UNLEASH,
        _unleash,
        SHORT,
        price=2,
        range_price=2,
        extras=dict.fromkeys((STRENGTH, "ensnare", "burn", "critical"), 1),
        rolls_check=True,
        weapon=_UNLEASH,
    ),
    "protect": PowerUse(
        Power.PROTECT, _protect, ENGAGED, 2, extras={STRENGTH: 1, ANY: 1}, rolls_check=True, on_friends=True
    ),
    "bind": PowerUse(Power.BIND, _bind, SHORT, magnitude_price=2, extras={STRENGTH: 1}, on_vehicles=False),
    "heal": PowerUse(
        Power.HEAL, _heal, ENGAGED, magnitude_price=2, extras=_ON_WOUNDS, living_only=True, on_friends=True
    ),
    "harm": PowerUse(Power.HARM, _harm, ENGAGED, magnitude_price=2, extras=_ON_WOUNDS, living_only=True),
}
