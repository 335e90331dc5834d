"""From a declaration to a shot: who is in the line of fire, the pool, and the weapon as it is used."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Source
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet
from fracas.core.data_traits.options import offer
from fracas.core.data_traits.schema import Recipient
from fracas.core.data_traits.vocabulary import ATTACK, REACTION
from fracas.core.fight import Fight
from fracas.games.starwars.attack import explain
from fracas.games.starwars.attack.circumstances import NO_CIRCUMSTANCES, Circumstances
from fracas.games.starwars.attack.declaration import Declaration
from fracas.games.starwars.attack.modes import presses_point
from fracas.games.starwars.attack.pool import (
    MOST_AIM,
    TargetView,
    base_difficulty,
    defense,
    difficulty_to_hit,
    target_dice,
    weapon_dice_in_attack,
)
from fracas.games.starwars.attack.shot import Shot, Strike, Target, one_shot, one_strike
from fracas.games.starwars.attack.two_weapons import added_difficulty
from fracas.games.starwars.checks import HiddenChange, assemble, attack_situation, dice_changes
from fracas.games.starwars.crew import platform_of, vehicle_of, yet_to_act
from fracas.games.starwars.dice import DiceChange, Pool
from fracas.games.starwars.plain_roll import read_plain_pool
from fracas.games.starwars.ranges import engaged_with, reach, scale_of
from fracas.games.starwars.setting import Rules
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import BRAWL
from fracas.games.starwars.spending.plans import (
    DEFAULT,
    SUPPRESSING_FIRE,
    usual_plan,
    with_second_weapon,
)
from fracas.games.starwars.state import AIM, DESTROYED, Fighter, base_damage, defeated, rank, shields, wear
from fracas.games.starwars.terms import ENGAGED, Scale, Zone
from fracas.games.starwars.traits.aiming import CallEm, PropheticAim, SniperShot
from fracas.games.starwars.traits.attacking import PressurePoint
from fracas.games.starwars.traits.crew import Evading, advantage_over
from fracas.games.starwars.traits.hooks import TRIUMPH_ONLY, Situation
from fracas.games.starwars.traits.modifiers import (
    Addition,
    OnHit,
    amount_of,
    critical_price,
    groups_for_check,
    groups_in_use,
    inflictions,
    own_additions,
    protective_additions,
)
from fracas.games.starwars.traits.talents import MasterGrenadier, PowerfulBlast
from fracas.games.starwars.traits.vocabulary import range_word, when_last_acted
from fracas.games.starwars.weapons.model import Weapon
from fracas.games.starwars.weapons.readiness import weapon_of

_FROM_FORCE_DICE = ("success", "triumph")


class AttackScene(NamedTuple):
    """All of a fight that goes into a shot."""

    attacker: Fighter
    weapon: Weapon
    view: TargetView
    """The first target."""
    others: tuple[TargetView, ...]
    """The other targets."""
    caught: tuple[Fighter, ...]
    """Those whom a blast would catch, besides the first target."""
    rules: Rules
    now: int
    waiting: tuple[str, ...]
    """Those who have not yet had a turn in this round."""
    used: TraitSet | None = None
    """The traits that the attacker has chosen to use."""
    reactions: TraitSet | None = None
    """The same for the first target."""
    vehicle: Fighter | None = None
    """The vehicle whose weapon it is, if the attacker is one of its crew."""
    circumstances: Circumstances = NO_CIRCUMSTANCES

    @property
    def holder(self) -> Fighter:
        """The weapon's owner, whose size and scale count."""
        return self.vehicle or self.attacker


def scene_of(attack: Declaration, weapon: Weapon, fight: Fight[Sheet]) -> AttackScene:
    combatants, targets = fight.combatants, attack.targets
    attacker, view = combatants[attack.attacker], _view_of(attack, weapon, fight, targets[0])
    vehicle = vehicle_of(fight, attacker) if attacker.conditions else None
    if vehicle and weapon not in vehicle.sheet.weapons:
        vehicle = None
    if vehicle and advantage_over(vehicle, targets[0]) and "zone" not in attack.model_fields_set:
        view = view._replace(zone=min(Zone, key=partial(shields, view.target)))
    return AttackScene(
        attacker,
        weapon,
        view,
        tuple([_view_of(attack, weapon, fight, name) for name in targets[1:]]) if len(targets) > 1 else (),
        tuple([combatants[name] for name in _caught(attack, fight, view)]) if weapon.has_blast else (),
        fight.setting.rules,
        fight.time,
        yet_to_act(fight) if view.target.sheet.vehicle else fight.turn.waiting,
        None,
        None,
        vehicle,
    )


def _view_of(attack: Declaration, weapon: Weapon, fight: Fight[Sheet], target: str) -> TargetView:
    ally = None if weapon.close_combat else _ally_beside(attack.attacker, fight, target)
    return TargetView(
        fight.combatants[target], attack.distance(fight, target), attack.cover, attack.zone, ally
    )


def situation_of(attack: Declaration, scene: AttackScene, view: TargetView) -> Situation:
    attacker, weapon, target = scene.attacker, scene.weapon, view.target
    return attack_situation(
        attacker,
        weapon,
        target,
        range_word(view.distance, scene.holder.sheet.scale),
        attack.stun,
        when_last_acted(target.name, scene.now, scene.waiting),
        attack.auto_fire or weapon.always_auto_fires,
        attack.second_weapon and weapon_of(attacker, attack.second_weapon).used_with.name,
    )


def choose_traits(attack: Declaration, scene: AttackScene, chance: Chance) -> AttackScene:
    """The attacker, and then the first target, may use traits and pay for them."""
    situation = situation_of(attack, scene, scene.view)
    own = (group.data for group in groups_for_check(scene.attacker, scene.weapon))
    attacker, used = offer(ATTACK, scene.attacker, situation, scene.now, chance, *own)
    target, reactions = scene.view.target, None
    if not defeated(target):
        theirs = (group.data for group in groups_in_use(target))
        target, reactions = offer(REACTION, target, situation, scene.now, chance, *theirs)
    return scene._replace(
        attacker=attacker, view=scene.view._replace(target=target), used=used, reactions=reactions
    )


class TraitEffects(NamedTuple):
    """What both sides' traits and conditions do to the attack on one target."""

    view: TargetView
    own: list[Addition]
    protection: list[Addition]
    on_hit: list[OnHit]


def trait_effects(attack: Declaration, scene: AttackScene, view: TargetView) -> TraitEffects:
    situation, used = situation_of(attack, scene, view), scene.used or NO_TRAITS
    reactions = scene.reactions if view is scene.view else None
    own = [*own_additions(scene.attacker, situation, used), *scene.circumstances.own]
    protection = protective_additions(view.target, situation, reactions or NO_TRAITS)
    if view is scene.view:
        protection += scene.circumstances.protection
    if attack.stun and presses_point(scene.weapon, scene.attacker.sheet):
        own.append(Addition("first_hit_damage", rank(scene.attacker, "Medicine"), PressurePoint.name))
    if scene.vehicle:
        # The gunner's additions have those of the weapon already.
        own += own_additions(scene.vehicle, situation._replace(weapon=None))
        if advantage_over(scene.vehicle, view.target.name):
            own, protection = ([it for it in each if it.why != Evading.title()] for each in (own, protection))
    return TraitEffects(view, own, protection, inflictions(scene.attacker, situation, used))


def aim(attack: Declaration, scene: AttackScene, chance: Chance) -> tuple[Pool, Shot]:
    first = trait_effects(attack, scene, scene.view)
    return _pool(attack, scene, first, chance), shot_in(attack, scene, first, chance)


def _pool(attack: Declaration, scene: AttackScene, first: TraitEffects, chance: Chance) -> Pool:
    attacker, weapon, view = scene.attacker, scene.weapon, scene.view
    holder = scene.holder
    changes = list(
        weapon_dice_in_attack(attacker, holder, weapon, attack.auto_fire or weapon.always_auto_fires)
    )
    if attack.pool is not None:
        chance.ruling("Pool", "given whole, so no skill, range, defense or quality adds dice", shows=())
        advantage = sum(change.advantage for change in changes) + amount_of("advantage", first.own)
        symbols = dice_changes(each for each in scene.circumstances.own if each.modifier in _FROM_FORCE_DICE)
        return read_plain_pool(attack.pool).pool.changed(symbols)._replace(advantage=advantage)
    if attack.difficulty is None:
        base = base_difficulty(holder, weapon, view)
    else:
        base = DiceChange("Set difficulty", difficulty=attack.difficulty)
    aimed = DiceChange(
        "Aim", boost=min(attack.aim + attacker.values[AIM] + amount_of("aim", first.own), MOST_AIM)
    )
    if attack.called_shot:
        chance.ruling("Called shot", "the game master says what a hit on that spot does", shows=())
        setback = 0 if attacker.sheet.ranks_in(CallEm) else 1 if aimed.boost == MOST_AIM else 2
        aimed = DiceChange("Called shot", setback=setback)
    second = weapon_of(attacker, attack.second_weapon) if attack.second_weapon else None
    second_skill = second.used_with if second else None
    if second:
        changes.append(added_difficulty(attacker, weapon, second, view, attack.difficulty is None))
    declared = DiceChange(
        "Declared",
        *(attack.boost, attack.setback, attack.extra_difficulty),
        *(attack.upgrade, attack.upgrade_difficulty, attack.downgrade, attack.downgrade_difficulty),
    )
    changes = [base, *changes, *target_dice(holder, weapon, view, first.protection), aimed, declared]
    if attack.sniper_shot:
        bands = max(0, view.distance - reach(weapon, holder.sheet, attack.stun))
        changes.append(DiceChange(SniperShot.name, upgrade_difficulty=bands))
    if ignored := amount_of("ignored_defense", first.own):
        points = min(ignored, defense(weapon, view, first.protection))
        changes.append(HiddenChange("Defense ignored", setback=-points))
    pool = assemble(attacker, weapon.used_with, changes, first.own, chance, second_skill)
    if chance.explaining:
        explain.explain_defense(view.target, weapon, chance)
    return pool


def shot_in(attack: Declaration, scene: AttackScene, first: TraitEffects, chance: Chance) -> Shot:
    strike, view = _strike(attack, scene, first), scene.view

    def target(effects: TraitEffects, is_aimed_at: bool = True) -> Target:
        found = Target.of(effects.view.target, strike, effects.own, effects.protection, effects.on_hit)
        if chance.explaining:
            own = [each for each in effects.own if effects is first or each not in first.own]
            # A bystander's defense never counts, and a critical's own working names what changes its roll.
            protection = [each for each in effects.protection if is_aimed_at or each.modifier == "soak"]
            explain.explain_additions(strike, found, own, protection, chance)
        return found

    def bystander(fighter: Fighter) -> Target:
        return target(trait_effects(attack, scene, view._replace(target=fighter)), is_aimed_at=False)

    targets = (target(first), *[target(trait_effects(attack, scene, each)) for each in scene.others])
    aimed = attack.aim or scene.attacker.values[AIM] or amount_of("aim", first.own)
    ally = None if aimed and scene.attacker.sheet.ranks_in(PropheticAim) else view.ally
    answered = scene.circumstances.may_be_answered
    return one_shot(
        strike,
        targets,
        tuple(map(bystander, scene.caught)),
        ally and bystander(ally),
        attack.auto_fire or scene.weapon.always_auto_fires,
        attack.spare_friends and any(each.side == scene.attacker.side for each in scene.caught),
        _sunder_steps(view.target, strike.item) if strike.item else 0,
        tuple(map(attack.targets.index, attack.place)),
        attack.threat,
        answered or any(each.hits_back for each in targets),
        _second_weapon(attack, scene, first) if attack.second_weapon else None,
        answered,
    )


def _second_weapon(attack: Declaration, scene: AttackScene, primary: TraitEffects) -> Shot:
    scene = scene._replace(weapon=weapon_of(scene.attacker, attack.second_weapon))
    effects = trait_effects(attack, scene, scene.view)
    # What adds to one hit counts here only if it did not fit the primary weapon's hit.
    unused = list((Counter(effects.own) - Counter(primary.own)).elements())
    strike = _strike(attack, scene, effects).revised(first_hit_bonus=amount_of("first_hit_damage", unused))
    target = Target.of(scene.view.target, strike, effects.own, effects.protection, effects.on_hit)
    steps = _sunder_steps(scene.view.target, strike.item) if strike.item else 0
    return one_shot(strike, (target,), holds_blast=True, item_steps=steps)


def _strike(attack: Declaration, scene: AttackScene, first: TraitEffects) -> Strike:
    attacker, weapon, target = scene.attacker, scene.weapon, scene.view.target
    on_hit = tuple(
        [each for each in first.on_hit if each.price is not None or each.on is not Recipient.TARGET]
    )
    for_sale = tuple([each.purchase for each in on_hit if each.price is not None])
    suppressing, critical = scene.circumstances.suppressing_fire, weapon.modded.critical
    plan = usual_plan(weapon, for_sale) + (SUPPRESSING_FIRE,) * bool(suppressing)
    if attack.second_weapon:
        plan = with_second_weapon(plan, weapon, weapon_of(attacker, attack.second_weapon))
    if attack.spend is not None:
        plan = tuple([name for entry in attack.spend for name in (plan if entry == DEFAULT else (entry,))])
    return one_strike(
        Source(attacker.name, weapon.name),
        weapon,
        scene.rules,
        plan=plan,
        base=base_damage(attacker, weapon),
        planetary=scale_of(weapon, scene.holder.sheet) is Scale.PLANETARY,
        critical_price=critical_price(critical, first.own) if critical else TRIUMPH_ONLY,
        on_hit=on_hit,
        stun=attack.stun,
        zone=scene.view.zone,
        first_hit_bonus=amount_of("first_hit_damage", first.own),
        damage_bonus=attack.damage_bonus,
        critical_bonus=attack.critical_bonus,
        blast_bonus=attacker.sheet.ranks_in(PowerfulBlast),
        blast_discount=min(1, attacker.sheet.ranks_in(MasterGrenadier)),
        item=(attack.sunder or _usual_item(target)) if weapon.sunders else "",
        only_target="" if scene.others else target.name,
        spares_friends=attack.spare_friends,
        ignores_soak=attack.stun and presses_point(weapon, attacker.sheet),
        suppressing_fire=suppressing,
    )


def harder_targets(attack: Declaration, scene: AttackScene) -> dict[str, list[int]]:
    """The targets who are harder to hit than the first in some respect, and by how much in each."""
    first, *others = (
        difficulty_to_hit(scene.holder, scene.weapon, view, trait_effects(attack, scene, view).protection)
        for view in (scene.view, *scene.others)
    )
    margins = ([theirs - its for theirs, its in zip(other, first, strict=True)] for other in others)
    return {name: each for name, each in zip(attack.targets[1:], margins, strict=True) if max(each) > 0}


def _ally_beside(attacker: str, fight: Fight[Sheet], target: str) -> Fighter | None:
    for name in engaged_with(fight, target):
        other = fight.combatants[name]
        is_ally = other.side == fight.combatants[attacker].side and not defeated(other)
        if is_ally and other is not platform_of(fight, attacker):
            return other
    return None


def _caught(attack: Declaration, fight: Fight[Sheet], view: TargetView) -> tuple[str, ...]:
    """Everyone around the first target, who is the attacker or its vehicle too if that is engaged."""
    first, own = view.target.name, platform_of(fight, attack.attacker).name
    names = [name for name in engaged_with(fight, first) if name != own]
    names += [own] if view.distance == ENGAGED else []
    return tuple(name for name in dict.fromkeys([*names, *attack.enclosed]) if name != first)


def _usual_item(target: Fighter) -> str:
    """What it holds, or else the first thing that it carries, passing over what is already destroyed.

    Brawl weapons are passed over too, because nearly all of them are claws or teeth.
    """
    held, sheet = target.weapon(), target.sheet
    natural = {each.name for each in sheet.weapons if each.used_with.name == BRAWL}
    items = (held.name, *sheet.items) if held else sheet.items
    return next((item for item in items if item not in natural and wear(target, item) < DESTROYED), "")


def _sunder_steps(target: Fighter, item: str) -> int:
    own = (each for each in target.sheet.equipment if each.name == item and each is not target.sheet.armor)
    if any(quality.stops_sunder for each in own for quality in each.traits):
        return 0
    return DESTROYED - wear(target, item)
