"""What a simulated fighter does besides attacking: healing, talents, cover, aim and Destiny points."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from fracas.core.actions import Action, refusal
from fracas.core.data_traits.options import at_each_rank, is_planned, unavailable
from fracas.core.data_traits.vocabulary import ATTACK
from fracas.core.fight import Fight
from fracas.games.starwars import destiny
from fracas.games.starwars.actions.attack import Attack
from fracas.games.starwars.actions.healing import Medicine, RepairPatch, Stimpack
from fracas.games.starwars.actions.movement import Move, TakeCover
from fracas.games.starwars.actions.use import Use
from fracas.games.starwars.actions.use_on_group import candidates
from fracas.games.starwars.attack.aim import scene_of, situation_of
from fracas.games.starwars.checks import rolled_with
from fracas.games.starwars.crew import platform_of
from fracas.games.starwars.ranges import engaged_with
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.spending.plans import DEFAULT
from fracas.games.starwars.state import (
    AIM,
    DOSES,
    TREATED,
    Fighter,
    characteristic,
    harm_left,
    rank,
    threshold,
)
from fracas.games.starwars.tactics.force import helpful_powers
from fracas.games.starwars.tactics.orders import can_attack_at_once, maneuver_for_strain, ordered_actions
from fracas.games.starwars.tactics.weapons import attack_options, can_hurt
from fracas.games.starwars.terms import SHORT, STRAIN, WOUNDS
from fracas.games.starwars.traits.destiny_talents import DestinyDamage
from fracas.games.starwars.traits.group_talents import (
    AuraOfCommand,
    BodyGuard,
    FieldCommander,
    GroupTalent,
    InspiringRhetoric,
    MarkedForDeath,
    OverwhelmingFire,
    ScathingTirade,
)
from fracas.games.starwars.traits.modifiers import groups_for_check
from fracas.games.starwars.traits.stances import Stance
from fracas.games.starwars.traits.talents import Substitution
from fracas.games.starwars.traits.vocabulary import strain_to_spare
from fracas.games.starwars.turn import MANEUVER_STRAIN, can_maneuver_freely, has_free_maneuver

_MOST_DOSES = 3
"""A fourth stimpack heals only 2 wounds."""
_LEAST_HEALED = 3
_MEDIC = 2
"""With this many ranks in Medicine, a fighter treats its allies."""
_ORDERS_TO_ATTACK = (OverwhelmingFire, AuraOfCommand)
_RECOVERING = (DEFAULT, "recover strain*")


def first_legal(fight: Fight[Sheet], actions: Iterable[Action]) -> Action | None:
    return next((each for each in actions if not refusal(fight, each)), None)


def healing(fight: Fight[Sheet], attack: Attack, fighter: Fighter) -> Iterator[Action]:
    """It heals itself past half of its threshold, and brings round an engaged ally who is barely down."""
    who, free = fighter.name, has_free_maneuver(fighter)
    wounds, limit = fighter.harm[WOUNDS], fighter.sheet.thresholds.get(WOUNDS, 0)
    badly_hurt = 4 * wounds > 3 * limit
    if free or (badly_hurt and strain_to_spare(fighter) >= MANEUVER_STRAIN):
        if 2 * wounds > limit and not fighter.sheet.minion and fighter.values[DOSES] < _MOST_DOSES:
            yield (RepairPatch if fighter.sheet.droid else Stimpack)(who=who)
        for ally in map(fight.combatants.__getitem__, engaged_with(fight, who)):
            friend = ally.side == fighter.side and not (ally.sheet.vehicle or ally.sheet.minion)
            if friend and 0 < -harm_left(ally, WOUNDS) <= _LEAST_HEALED and ally.values[DOSES] < _MOST_DOSES:
                yield (RepairPatch if ally.sheet.droid else Stimpack)(who=who, patient=ally.name)
    if badly_hurt and fighter.sheet.powers:
        yield from helpful_powers(fighter, badly_hurt=True)
    if rank(fighter, "Medicine") >= _MEDIC:
        yield from _treatment(fight, attack, fighter)


def _treatment(fight: Fight[Sheet], attack: Attack, medic: Fighter) -> Iterator[Action]:
    """A medic goes to a nearby ally who is barely down, or to a hurt one if its own attack is harmless."""
    harmless = is_harmless(fight, attack)
    for ally in fight.combatants.values():
        sheet = ally.sheet
        if ally is medic or ally.side != medic.side or sheet.vehicle or sheet.droid or ally.values[TREATED]:
            continue
        left, apart = harm_left(ally, WOUNDS), fight.distance(medic.name, ally.name)
        needy = -_LEAST_HEALED <= left < 0 or (harmless and 0 <= left < threshold(ally, WOUNDS) / 2)
        if needy and apart <= SHORT and not (sheet.minion or ally.has("dead")):
            yield Medicine(who=medic.name, patient=ally.name)
            if apart and has_free_maneuver(medic):
                yield Move(who=medic.name, toward=ally.name)


def before_attacking(fight: Fight[Sheet], attack: Attack, fighter: Fighter) -> Action:
    """The next step of one who could make the attack now. In the end it is the attack."""
    sheet = fighter.sheet
    free = can_maneuver_freely(fighter) and not attack.sniper_shot
    if sheet.uses:
        free = free and not _attack_takes_maneuver(fight, attack, fighter)
        if action := first_legal(fight, _talents(fight, attack, fighter, free)):
            return action
    if attack.power:
        return attack
    if free and not sheet.minion and not fighter.has("cover") and _wants_cover(fight, attack, fighter):
        return _take_cover(fighter.name)
    aims = free and not attack.pool and AIM not in fighter.values
    spends = fight.setting.destiny is not None and _spends_destiny(fight, attack, fighter)
    return _finished(attack, aims, spends, STRAIN in fighter.harm)


@lru_cache(maxsize=4096)
def _finished(attack: Attack, aims: bool, spends_destiny: bool, has_strain: bool) -> Attack:
    """The Aim is declared with the attack, which ends the turn. A separate action would be slower."""
    changes: dict[str, object] = {"aim": 1} if aims else {}
    changes |= {"destiny": True} if spends_destiny else {}
    changes |= {"spend": _RECOVERING} if has_strain and attack.spend is None else {}
    return attack.model_copy(update=changes) if changes else attack


@lru_cache(maxsize=1024)
def _take_cover(who: str) -> TakeCover:
    return TakeCover(who=who)


def _wants_cover(fight: Fight[Sheet], attack: Attack, fighter: Fighter) -> bool:
    """Cover helps one with no ranged defense, who trades shots with a foe and is engaged with nobody."""
    sheet, theirs = fighter.sheet, fight.combatants[attack.targets[0]].weapon()
    if sheet.vehicle or sheet.ranged_defense or (sheet.armor and sheet.armor.protection.defense):
        return False
    shooting = theirs and not theirs.close_combat and not attack.weapon_in(fight).close_combat
    return (
        bool(shooting)
        and not engaged_with(fight, fighter.name)
        and platform_of(fight, fighter.name) is fighter
    )


def _spends_destiny(fight: Fight[Sheet], attack: Attack, fighter: Fighter) -> bool:
    """It spends while its side holds at least half of the pool, unless a talent has a better use for it."""
    if fighter.sheet.minion or fighter.sheet.ranks_in(DestinyDamage) or attack.pool:
        return False
    pool, own = fight.setting.destiny, destiny.points(fight, fighter.name)
    return "destiny" not in attack.model_fields_set and own > 0 and 2 * own >= pool.light + pool.dark


def _attack_takes_maneuver(fight: Fight[Sheet], attack: Attack, fighter: Fighter) -> bool:
    """Whether the plan pays a maneuver for a talent such as True Aim."""
    if attack.power or ATTACK not in fighter.sheet.uses:
        return False
    scene = scene_of(attack, attack.weapon_in(fight), fight)
    situation, groups = situation_of(attack, scene, scene.view), groups_for_check(fighter, scene.weapon)
    offered = (trait for group in groups for trait in group.data.options(ATTACK, fighter, situation))
    costly = (
        each for trait in offered if "maneuver" in trait.definition.cost for each in at_each_rank(trait)
    )
    return any(is_planned(each, fighter) and not unavailable(each, fighter) for each in costly)


def _talents(fight: Fight[Sheet], attack: Attack, fighter: Fighter, free: bool) -> Iterator[Action]:
    """The talents that it would use before the attack, or in its place. Some may be illegal."""
    who, target, sheet = fighter.name, attack.targets[0], fighter.sheet
    if sheet.uses.isdisjoint(("incidental", "maneuver", "action")):
        return
    leads = sheet.ranks_in(GroupTalent)
    if leads:
        yield from ordered_actions(fight, target)
    use = Use.planned(fight, who, target)
    if use and (free or Use.usable(fighter)[use.trait].definition.use != "maneuver"):
        yield use
    if free and leads:
        yield from _on_groups(fight, fighter, "maneuver", target)
    for talent in sheet.applied_talents:
        if isinstance(talent, Substitution) and not attack.power:
            usual = characteristic(fighter, rolled_with(fighter, attack.weapon_in(fight).used_with))
            if characteristic(fighter, talent.characteristic) > usual:
                yield Use(who=who, trait=talent.name)
        elif isinstance(talent, Stance) and free and _wants_stance(fight, fighter, talent):
            yield Use(who=who, trait=talent.name, rank=min(strain_to_spare(fighter), talent.ranks))
    if leads:
        yield from _on_groups(fight, fighter, "action", target, only_urgent=not is_harmless(fight, attack))


def _wants_stance(fight: Fight[Sheet], fighter: Fighter, stance: Stance) -> bool:
    suits = stance.against_close_combat == bool(engaged_with(fight, fighter.name))
    return suits and fighter.harm[WOUNDS] > 0 and strain_to_spare(fighter) > 0


def is_harmless(fight: Fight[Sheet], attack: Attack) -> bool:
    target = fight.combatants[attack.targets[0]].sheet
    return not attack.power and not can_hurt(attack.holder(fight), attack.weapon_in(fight), target)


def with_spare_action(fight: Fight[Sheet], attack: Attack, fighter: Fighter) -> Iterator[Action]:
    """What it would do with an action that cannot go to the attack. Some may be illegal."""
    if fighter.sheet.powers:
        yield from (each for each in attack_options(fight, fighter.name, attack.targets[0]) if each.power)
    if fighter.sheet.uses:
        yield from _on_groups(fight, fighter, "action", attack.targets[0])


def _on_groups(
    fight: Fight[Sheet], owner: Fighter, use: str, foe: str, only_urgent: bool = False
) -> Iterator[Action]:
    """Its talents for those nearby that take a maneuver, or an action. Orders to attack come first."""
    talents = [each for each in owner.sheet.applied_talents if isinstance(each, GroupTalent)]
    for talent in sorted(talents, key=lambda each: not isinstance(each, _ORDERS_TO_ATTACK)):
        definition, spare = talent.definition, strain_to_spare(owner)
        if not definition or definition.use != use or (definition.cost and spare <= 0):
            continue
        if isinstance(talent, _ORDERS_TO_ATTACK):
            ready = (
                each for each in candidates(fight, owner, talent) if can_attack_at_once(fight, each, foe)
            )
            yield from (Use(who=owner.name, trait=talent.name, target=each) for each in ready)
        elif _is_worth_using(fight, owner, talent, only_urgent):
            target = foe if isinstance(talent, MarkedForDeath) else None
            rank = min(spare, talent.ranks) if isinstance(talent, BodyGuard) else None
            yield Use(who=owner.name, trait=talent.name, target=target, rank=rank)


def _is_worth_using(fight: Fight[Sheet], owner: Fighter, talent: GroupTalent, only_urgent: bool) -> bool:
    """With `only_urgent`, it must be worth more than the attack that it would replace."""
    if not isinstance(talent, InspiringRhetoric | FieldCommander | ScathingTirade):
        return not only_urgent
    affected = [fight.combatants[name] for name in candidates(fight, owner, talent)]
    if isinstance(talent, InspiringRhetoric):
        return any(_is_worn_down(each, 4 if only_urgent else 2) for each in affected)
    if isinstance(talent, ScathingTirade):
        return not only_urgent or len(affected) > 2
    wanted = [maneuver_for_strain(fight, each) for each in affected[: talent.most(owner, successes=1)]]
    return sum(isinstance(each, Move) for each in wanted) > 1 if only_urgent else any(wanted)


def _is_worn_down(fighter: Fighter, parts: int) -> bool:
    """Whether it has less than one of that many parts of its strain threshold left."""
    return STRAIN in fighter.harm and parts * harm_left(fighter, STRAIN) < threshold(fighter, STRAIN)
