"""Which weapon or power a simulated fighter prefers against a foe, and in what manner it attacks."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from fracas.core.chance import Chance
from fracas.core.fight import Fight
from fracas.games.starwars.actions.attack import Attack
from fracas.games.starwars.attack.action import sniper_reach
from fracas.games.starwars.attack.declaration import times_fired
from fracas.games.starwars.attack.modes import presses_point
from fracas.games.starwars.attack.two_weapons import why_not_paired
from fracas.games.starwars.checks import SILENT, rolled_with
from fracas.games.starwars.crew import platform_of
from fracas.games.starwars.ranges import engaged_with, reach, scale_of
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import RANGED_LIGHT, Skill
from fracas.games.starwars.state import Fighter, base_damage, characteristic, is_held, rank
from fracas.games.starwars.tactics.force import PowerAttack, power_attacks
from fracas.games.starwars.terms import MEDIUM, PLANETARY_POINT, Scale
from fracas.games.starwars.traits.hooks import Talent
from fracas.games.starwars.traits.vocabulary import SECOND_SKILL
from fracas.games.starwars.weapons import readiness
from fracas.games.starwars.weapons.model import Weapon

Manner = tuple[tuple[str, Any], ...]
"""Fields of an attack, and their values."""

_USUAL_SUCCESSES = 2
_BY_BANDS_SHORT = (1.0, 0.8, 0.5, 0.25)
"""What a weapon is worth as the foe stands more bands beyond its reach."""
_IN_HAND = 1.5
"""Another weapon must be this much better to be worth drawing."""
_DICE_FOR_AUTO_FIRE = 4
_WORTH_AN_ACTION = 0.5


def attack_options(fight: Fight[Sheet], who: str, target: str) -> tuple[Attack, ...]:
    """The most promising come first, and a Blast that would catch its own side comes last.

    An attack on one who is aboard a vehicle goes to the vehicle.
    """
    holder, victim = platform_of(fight, who), platform_of(fight, target)
    distance = int(fight.distance(holder.name, victim.name))
    attacks = SILENT.call(usable_attacks, who, holder, victim.name, victim.sheet, distance)
    if (blasts := holder.sheet.blast_weapons) and _is_beside_side(fight, victim.name, holder.side):
        return tuple(sorted(attacks, key=lambda each: each.weapon in blasts))
    return attacks


def _is_beside_side(fight: Fight[Sheet], who: str, side: str) -> bool:
    return any(fight.combatants[name].side == side for name in engaged_with(fight, who))


def usable_attacks(
    who: str, holder: Fighter, target: str, victim: Sheet, distance: int, chance: Chance
) -> tuple[Attack, ...]:
    """`holder` is the attacker, or the vehicle that it is aboard."""
    sheet = holder.sheet
    choices: list[Weapon | PowerAttack] = [
        weapon
        for weapon in sheet.weapons
        if weapon.track(victim, stun=False) and not readiness.why_unusable(holder, weapon)
    ]
    if not sheet.vehicle and (not choices or presses_point(sheet.unarmed, sheet)):
        choices.append(sheet.unarmed)
    choices += power_attacks(holder, victim, distance) if sheet.powers else ()
    if len(choices) > 1:
        choices.sort(key=lambda each: _rank(holder, each, victim, distance))
    manners = [manner for each in choices for manner in _manners(holder, each, distance)]
    # One of a crew with nothing to fire must still be asked what else it does.
    return tuple([_attack(who, target, each) for each in manners or [()] * (who != holder.name)])


def _rank(holder: Fighter, choice: Weapon | PowerAttack, victim: Sheet, distance: int) -> tuple[float, ...]:
    """Those that are recharging or have fired go last."""
    if isinstance(choice, PowerAttack):
        return 0, 0, -_power_worth(holder, choice, victim) * _nearness(distance, choice.reach)
    farthest = sniper_reach(choice, holder.sheet, stun=False)
    worth = weapon_worth(holder, choice, victim) * _nearness(distance, farthest)
    worth *= _IN_HAND if is_held(holder, choice) or not readiness.must_draw(holder, choice) else 1
    # Grenades that the sheet does not count are not thrown without end.
    thrown = choice.magazine == 1 and choice.ammo is None and choice.used_with.name == RANGED_LIGHT
    if thrown and readiness.must_reload(holder, choice):
        worth /= 100
    return readiness.ready_in_round(holder, choice) or 0, times_fired(holder, choice.name), -worth


def _nearness(distance: int, farthest: int) -> float:
    return _BY_BANDS_SHORT[min(max(0, distance - farthest), len(_BY_BANDS_SHORT) - 1)]


def weapon_worth(holder: Fighter, weapon: Weapon, victim: Sheet) -> float:
    """A rough guess at the harm of one attack, in personal points."""
    damage = base_damage(holder, weapon)
    factor = PLANETARY_POINT if scale_of(weapon, holder.sheet) is Scale.PLANETARY else 1
    if presses_point(weapon, holder.sheet) and not victim.vehicle:
        return _accuracy(holder, weapon.used_with) * (damage + _USUAL_SUCCESSES + rank(holder, "Medicine"))
    ignored = 0 if victim.proof_against_piercing else weapon.soak_ignored
    return _accuracy(holder, weapon.used_with) * _past_soak(
        (damage + _USUAL_SUCCESSES) * factor, ignored, victim
    )


def can_hurt(holder: Fighter, weapon: Weapon, victim: Sheet) -> bool:
    return weapon_worth(holder, weapon, victim) >= _WORTH_AN_ACTION


def _power_worth(user: Fighter, power: PowerAttack, victim: Sheet) -> float:
    if not power.rolls_attack:
        return power.chance * power.damage
    harm = _past_soak(power.damage + _USUAL_SUCCESSES, 0, victim)
    return power.chance * _accuracy(user, Skill("Discipline")) * harm


def _past_soak(damage: int, ignored: int, victim: Sheet) -> float:
    """A hit that falls short is worth a little, and less the farther it falls short."""
    soak = victim.armor_rating * PLANETARY_POINT if victim.vehicle else victim.total_soak
    passed = damage - max(0, soak - ignored)
    short = (PLANETARY_POINT if victim.vehicle else 1) - passed
    return passed if short <= 0 else 0.5 / (1 + short)


def _dice(fighter: Fighter, skill: Skill) -> list[int]:
    """How many dice it rolls, and how many of them are Proficiency dice."""
    return sorted(
        (characteristic(fighter, rolled_with(fighter, skill)), rank(fighter, skill.name)), reverse=True
    )


def _accuracy(fighter: Fighter, skill: Skill) -> float:
    dice, proficiency = _dice(fighter, skill)
    return (dice + proficiency / 3) / (dice + proficiency / 3 + 2)


def _manners(holder: Fighter, choice: Weapon | PowerAttack, distance: int) -> Iterator[Manner]:
    """Each way to use it, with the one that its talents and skill favor first."""
    if isinstance(choice, PowerAttack):
        yield choice.fields
        return
    sheet, weapon = holder.sheet, choice
    plain: Manner = (("weapon", weapon.name), ("spare_friends", True))
    if reach(weapon, sheet, False) < distance <= sniper_reach(weapon, sheet, False):
        yield *plain, ("sniper_shot", True)
    modes = sorted(weapon.modes - {"auto_fire"} if weapon.always_auto_fires else weapon.modes)
    skilled = "auto_fire" in modes and _dice(holder, weapon.used_with)[0] >= _DICE_FOR_AUTO_FIRE
    favored = (
        "auto_fire" if skilled and distance <= MEDIUM else "stun" if presses_point(weapon, sheet) else None
    )
    if second := _second_weapon(holder, weapon):
        yield *plain, ("second_weapon", second.name)
    if favored:
        yield *plain, (favored, True)
    yield plain
    yield from ((*plain, (mode, True)) for mode in modes if mode != favored)


def _second_weapon(holder: Fighter, weapon: Weapon) -> Weapon | None:
    """A like weapon in the other hand, or any like weapon for one who has a talent for two."""
    sheet = holder.sheet
    if len(sheet.weapons) < 2 or weapon.is_used_up:
        return None
    trained = any(_is_for_two_weapons(each, weapon.used_with.name) for each in sheet.applied_talents)
    for other in sheet.weapons:
        alike = other.used_with == weapon.used_with and reach(other, sheet, False) >= reach(
            weapon, sheet, False
        )
        wanted = trained or other.name == sheet.off_hand_item
        ready = not other.is_used_up and not readiness.why_not_ready(holder.wielding(other.name), other)
        if alike and wanted and ready and not why_not_paired(holder, weapon, other):
            return other
    return None


def _is_for_two_weapons(talent: Talent, skill: str) -> bool:
    """Whether its `when` asks for a second weapon of that skill."""
    wanted = talent.definition and talent.definition.when.get(SECOND_SKILL)
    return bool(wanted and wanted.holds(skill) and not wanted.holds(None))


_BLANK = Attack(attacker="")


@lru_cache(maxsize=4096)
def _attack(who: str, target: str, manner: Manner) -> Attack:
    # A copy is several times quicker to make than a new attack, which is checked.
    return _BLANK.model_copy(update={"attacker": who, "targets": (target,), **dict(manner)})
