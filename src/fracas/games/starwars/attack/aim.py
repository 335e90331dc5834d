"""From a declaration to a shot: who is in the line of fire, the pool, and the weapon as it is used."""

from functools import lru_cache
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Source
from fracas.core.fight import Fight
from fracas.games.starwars.attack import explain
from fracas.games.starwars.attack import pool as pools
from fracas.games.starwars.attack.declaration import Declaration
from fracas.games.starwars.attack.pool import TargetView
from fracas.games.starwars.attack.shot import Shot, Strike, Target, one_shot, one_strike
from fracas.games.starwars.checks import SILENT, assemble
from fracas.games.starwars.dice import DiceChange, Pool
from fracas.games.starwars.ranges import engaged_with, scale_of
from fracas.games.starwars.setting import Rules
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.shortcuts import bearing, exposure
from fracas.games.starwars.spending.plans import usual_plan
from fracas.games.starwars.state import AIM, DESTROYED, Fighter, characteristic, defeated, wear
from fracas.games.starwars.terms import ENGAGED, Characteristic, Scale, band_of
from fracas.games.starwars.weapons.model import Weapon


class AttackScene(NamedTuple):
    """All of a fight that goes into a shot. It recurs far more often than the fight does."""

    attacker: Fighter
    weapon: Weapon
    view: TargetView
    """Of the first target."""
    others: tuple[Fighter, ...]
    """The other targets."""
    caught: tuple[Fighter, ...]
    """Those whom a blast would catch, besides the first target."""
    rules: Rules


def scene_of(attack: Declaration, weapon: Weapon, fight: Fight[Sheet]) -> AttackScene:
    combatants, targets = fight.combatants, attack.targets
    view = view_of(attack, weapon, fight, targets[0])
    caught = _caught(attack, fight, view) if weapon.has_blast else ()
    return AttackScene(
        bearing(combatants[attack.attacker]),
        weapon,
        view,
        tuple([exposure(combatants[name]) for name in targets[1:]]) if len(targets) > 1 else (),
        tuple([exposure(combatants[name]) for name in caught]) if caught else (),
        fight.setting.rules,
    )


def view_of(attack: Declaration, weapon: Weapon, fight: Fight[Sheet], target: str) -> TargetView:
    ally = None if weapon.close_combat else _ally_beside(attack.attacker, fight, target)
    return TargetView(
        exposure(fight.combatants[target]), attack.distance(fight, target), attack.cover, attack.zone, ally
    )


def _ally_beside(attacker: str, fight: Fight[Sheet], target: str) -> Fighter | None:
    for name in engaged_with(fight, target):
        other = fight.combatants[name]
        if name != attacker and other.side == fight.combatants[attacker].side and not defeated(other):
            return exposure(other)
    return None


def _caught(attack: Declaration, fight: Fight[Sheet], view: TargetView) -> tuple[str, ...]:
    """Everyone around the first target, who is the attacker too if it is engaged."""
    first = view.target.name
    names = [name for name in engaged_with(fight, first) if name != attack.attacker]
    names += [attack.attacker] if view.distance == ENGAGED else []
    return tuple(name for name in dict.fromkeys([*names, *attack.enclosed]) if name != first)


def aimed(attack: Declaration, scene: AttackScene, chance: Chance) -> tuple[Pool, Shot]:
    return _pool(attack, scene.attacker, scene.weapon, scene.view, chance), shot_in(scene, attack)


@lru_cache(maxsize=4096)
def aimed_quietly(attack: Declaration, scene: AttackScene) -> tuple[Pool, Shot]:
    """With nobody to explain it to, what was worked out before will do."""
    return aimed(attack, scene, SILENT)


def _pool(attack: Declaration, attacker: Fighter, weapon: Weapon, view: TargetView, chance: Chance) -> Pool:
    changes = list(pools.wielding(attacker, weapon, attack.auto_fire or weapon.always_auto_fires))
    if attack.pool is not None:
        chance.ruling("Pool", "given whole, so no skill, range, defense or quality adds dice", shows=())
        return Pool.read(attack.pool)._replace(advantage=sum(change.advantage for change in changes))
    if attack.difficulty is None:
        base = pools.base_difficulty(attacker, weapon, view)
    else:
        base = DiceChange("Set difficulty", difficulty=attack.difficulty)
    aimed = DiceChange("Aim", boost=min(attack.aim + attacker.values[AIM], pools.MOST_AIM))
    declared = DiceChange(
        "Declared",
        *(attack.boost, attack.setback, attack.extra_difficulty),
        *(attack.upgrade, attack.upgrade_difficulty, attack.downgrade, attack.downgrade_difficulty),
    )
    changes = [base, *changes, *pools.against(attacker, weapon, view), aimed, declared]
    pool = assemble(attacker, weapon.used_with, changes, chance)
    if chance.explaining:
        explain.explain_defense(view.target, weapon, chance)
    return pool


def shot_in(scene: AttackScene, attack: Declaration) -> Shot:
    strike, view = _strike(attack, scene), scene.view
    return one_shot(
        strike,
        tuple([Target.of(each, strike) for each in (view.target, *scene.others)]),
        tuple([Target.of(each, strike) for each in scene.caught]),
        view.ally and Target.of(view.ally, strike),
        attack.auto_fire or scene.weapon.always_auto_fires,
        attack.spare_friends and any(each.side == scene.attacker.side for each in scene.caught),
        _sunder_steps(view.target, strike.item) if strike.item else 0,
        tuple(map(attack.targets.index, attack.place)),
        attack.threat,
    )


def _strike(attack: Declaration, scene: AttackScene) -> Strike:
    attacker, weapon, view = scene.attacker, scene.weapon, scene.view
    talents, band = attacker.sheet.applied_talents, band_of(view.distance, attacker.sheet.scale)
    brawn = characteristic(attacker, Characteristic.BRAWN) if weapon.adds_brawn else 0
    return one_strike(
        Source(attacker.name, weapon.name),
        weapon,
        scene.rules,
        plan=usual_plan(weapon) if attack.spend is None else attack.spend,
        base=max(0, weapon.base_damage + brawn),
        planetary=scale_of(weapon, attacker.sheet) is Scale.PLANETARY,
        stun=attack.stun,
        zone=attack.zone,
        first_hit_bonus=sum(talent.first_hit_damage(weapon.used_with.name, band) for talent in talents),
        damage_bonus=attack.damage_bonus,
        critical_bonus=attack.critical_bonus + sum(talent.critical_inflicted() for talent in talents),
        item=(attack.sunder or _usual_item(view.target)) if weapon.sunders else "",
        only_target="" if scene.others else view.target.name,
        spares_friends=attack.spare_friends,
    )


def _usual_item(target: Fighter) -> str:
    """What it holds, or else the first thing that it carries, passing over what is already destroyed."""
    held = target.weapon()
    items = (held.name, *target.sheet.items) if held else target.sheet.items
    return next((item for item in items if wear(target, item) < DESTROYED), "")


def _sunder_steps(target: Fighter, item: str) -> int:
    own = (each for each in target.sheet.equipment if each.name == item and each is not target.sheet.armor)
    if any(quality.stops_sunder for each in own for quality in each.traits):
        return 0
    return DESTROYED - wear(target, item)
