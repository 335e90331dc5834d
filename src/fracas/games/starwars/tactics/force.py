"""How a simulated fighter uses the Force."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fracas.core.actions import Action
from fracas.core.fight import Fight
from fracas.games.starwars.force.action import UseForce
from fracas.games.starwars.force.commit import commitment
from fracas.games.starwars.force.effects import (
    MEDICINE,
    POWER_USES,
    STRENGTH,
    bind_wounds,
    heal_or_harm_wounds,
    hurled_damage,
    influence_strain,
    unleashed_damage,
)
from fracas.games.starwars.force.points import free_dice
from fracas.games.starwars.force.upgrades import Commitment, Power
from fracas.games.starwars.force_dice import ForceDice
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.traits.force import DarkSider, EssentialKill, MakashiFinish
from fracas.games.starwars.traits.group_talents import MarkedForDeath

_DICE_KEPT_FREE = 2
_LARGEST_HURLED = 2
"""A simulated fighter assumes that nothing larger than a speeder bike lies about."""


class PowerAttack(NamedTuple):
    fields: tuple[tuple[str, Any], ...]
    reach: int
    chance: float
    """The chance that its own color of pips pays for it."""
    damage: int
    rolls_attack: bool
    """Whether it needs a Discipline check, and is soaked."""


def power_reach(sheet: Sheet, name: str) -> int:
    use = POWER_USES[name]
    return use.reach + sheet.upgrades_of(use.power).range


def power_attacks(user: Fighter, victim: Sheet, distance: int) -> Iterator[PowerAttack]:
    """The powers that harm a foe, and that its free dice could pay for."""
    sheet = user.sheet
    for name, points, damage, fields in _harmful_uses(user):
        use = POWER_USES[name]
        barred = victim.vehicle or (use.living_only and victim.droid)
        if barred or not sheet.has_use(use.power, name):
            continue
        farthest = power_reach(sheet, name)
        points += use.price + (use.range_price_for(sheet) if use.reach < min(distance, farthest) else 0)
        if chance := chance_of_points(user, points):
            yield PowerAttack((("power", name), *fields), farthest, chance, damage, use.is_attack)


def _harmful_uses(user: Fighter) -> Iterator[tuple[str, int, int, tuple[tuple[str, Any], ...]]]:
    """Each use's name, the points that it needs beyond the basic price, its damage and its fields."""
    strength = {power: user.sheet.upgrades_of(power).strength for power in Power}
    yield "hurl", 0, hurled_damage(0), ()
    for size in range(1, _LARGEST_HURLED + 1) if strength[Power.MOVE] else ():
        yield "hurl", -(-size // strength[Power.MOVE]), hurled_damage(size), (("silhouette", size),)
    added = strength[Power.UNLEASH]
    yield "unleash", 0, unleashed_damage(user, added), (("extras", (STRENGTH,)),) if added else ()
    added, medicine = strength[Power.HARM], user.sheet.has_use(Power.HARM, MEDICINE)
    extras = tuple(name for name, has in ((STRENGTH, added), (MEDICINE, medicine)) if has)
    yield "harm", 0, heal_or_harm_wounds(user, added, medicine), (("extras", extras),)
    yield "influence", 0, influence_strain(strength[Power.INFLUENCE]), ()
    if wounds := bind_wounds(POWER_USES["bind"].price, from_dark=bool(user.sheet.ranks_in(DarkSider))):
        yield "bind", 0, wounds, ()


def chance_of_points(user: Fighter, points: int) -> float:
    weights, dark = ForceDice(free_dice(user)).distribution().weights, user.sheet.ranks_in(DarkSider)
    enough = sum(ways for pips, ways in weights.items() if (pips.dark if dark else pips.light) >= points)
    return enough / sum(weights.values())


def helpful_powers(fighter: Fighter, badly_hurt: bool) -> Iterator[Action]:
    """What it would use on itself: Heal when badly hurt, and otherwise Protect with an action to spare."""
    name = "heal" if badly_hurt else "protect"
    use = POWER_USES[name]
    if fighter.sheet.has_use(use.power, name) and chance_of_points(fighter, use.price) >= 1 / 3:
        yield UseForce(who=fighter.name, power=name, targets=(fighter.name,))


def with_dice_committed(fight: Fight[Sheet]) -> Fight[Sheet]:
    """One whose sheet does not say enters a fight with dice committed, as a player's character would."""
    for fighter in fight.combatants.values():
        sheet = fighter.sheet
        if sheet.powers and "committed" not in sheet.model_fields_set:
            spare = max(0, free_dice(fighter) - _DICE_KEPT_FREE * _rolls_force_dice(sheet))
            fight = fight.put(fighter.after(*map(commitment, _commitments(fighter)[:spare])))
    return fight


def _rolls_force_dice(sheet: Sheet) -> bool:
    hurls = sheet.has_use(Power.MOVE, "hurl") and sheet.upgrades_of(Power.MOVE).strength
    powers = not sheet.powers.isdisjoint((Power.UNLEASH, Power.HARM, Power.HEAL))
    return bool(hurls or powers or any(map(sheet.ranks_in, (EssentialKill, MakashiFinish, MarkedForDeath))))


def _commitments(fighter: Fighter) -> list[Commitment]:
    weapon = fighter.weapon()
    body = (
        [Commitment.BRAWN]
        if weapon is None or weapon.close_combat
        else [Commitment.AGILITY, Commitment.BRAWN]
    )
    wanted = (Commitment.DEFENSE, Commitment.ATTACK, *body)
    return [each for each in wanted if fighter.sheet.has_use(each.power, each)]
