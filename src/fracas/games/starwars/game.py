"""Star Wars, as the core sees it."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

from fracas.core.actions import Action
from fracas.core.agenda import run_until
from fracas.core.chance import Chance
from fracas.core.combatant import IN_HAND, Condition, Phase, When
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.display import Gauge, StatGroup, WeaponCard
from fracas.core.effects import Harm, SetValue
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.frozen import Tally
from fracas.core.plain_roll import PlainRoll
from fracas.core.rounds import RoundsGame
from fracas.core.spec import Data, reading_with
from fracas.core.traits import TraitStatus, TraitUse
from fracas.games.starwars import crew, ranges, shortcuts, state, status
from fracas.games.starwars.actions.attack import Attack
from fracas.games.starwars.actions.care import BreakFree, Escape, JumpInWater, PutOut
from fracas.games.starwars.actions.check import SkillCheck
from fracas.games.starwars.actions.crew import (
    AngleDeflectors,
    BoostShields,
    DamageControl,
    LeaveSeat,
    TakeSeat,
)
from fracas.games.starwars.actions.destiny import RollDestiny, SpendDestiny
from fracas.games.starwars.actions.gear import Draw, PrepareWeapon, Reload, Spoof
from fracas.games.starwars.actions.gm import HealCombatant, Repair, Restock
from fracas.games.starwars.actions.healing import Medicine, Recover, RepairPatch, Rest, Stimpack
from fracas.games.starwars.actions.movement import Aim, DropProne, Move, Stand, TakeCover
from fracas.games.starwars.actions.out_of_turn import Fear, OpposedCheck
from fracas.games.starwars.actions.piloting import (
    Accelerate,
    Decelerate,
    EvasiveManeuvers,
    Fly,
    GainTheAdvantage,
    PunchIt,
    StayOnTarget,
)
from fracas.games.starwars.actions.stances import Assist, GuardedStance
from fracas.games.starwars.actions.use import Use
from fracas.games.starwars.actions.use_on_group import is_granted
from fracas.games.starwars.attack.damage import harmed_without_attack
from fracas.games.starwars.attack.pool import MOST_AIM
from fracas.games.starwars.checks import SILENT
from fracas.games.starwars.fear import fear_at_the_start
from fracas.games.starwars.force.action import UseForce
from fracas.games.starwars.force.commit import Commit, Release, with_starting_commitments
from fracas.games.starwars.force.effects import POWER_USES
from fracas.games.starwars.icons import ICONS
from fracas.games.starwars.plain_roll import PlainResult, plain_roll
from fracas.games.starwars.quick import Quick
from fracas.games.starwars.setting import Setting
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.stat_block import stat_block
from fracas.games.starwars.state import Fighter, Moment
from fracas.games.starwars.tactics import approach
from fracas.games.starwars.tactics.force import with_dice_committed
from fracas.games.starwars.tactics.weapons import attack_options
from fracas.games.starwars.terms import (
    ENGAGED,
    FARTHEST,
    SHORT,
    STRAIN,
    SYSTEM,
    TRACKS,
    WEAR_STEPS,
    Scale,
    Seat,
    band_text,
)
from fracas.games.starwars.time.granted_conditions import end_as_turn_ends, end_as_turn_starts
from fracas.games.starwars.time.initiative import buy_successes, claimants, initiative
from fracas.games.starwars.time.next_fight import carried_over
from fracas.games.starwars.time.scheduled import DUE
from fracas.games.starwars.traits.hooks import REGISTRY
from fracas.games.starwars.weapons import readiness
from fracas.games.starwars.weapons.card import refitted, weapon_card
from fracas.games.starwars.weapons.catalogue import catalogue_item

_ABOARD, _COMMITTED = attrgetter("aboard"), attrgetter("committed")
_ENDED_BY_TURN = frozenset((state.MANEUVERS, state.FREE_MANEUVERS, state.ASSISTED))


def _with_pilots_turn(fight: Fight[Sheet], fighter: Fighter, phase: Phase, chance: Chance) -> Fight[Sheet]:
    """What is due in a vehicle's turn happens in its pilot's."""
    vehicle = fighter.has(Seat.PILOT) and crew.vehicle_of(fight, fighter)
    return run_until(fight, When(fight.time, phase), chance, only=vehicle.name) if vehicle else fight


class StarWars(RoundsGame[Sheet]):
    id = "starwars"
    title = "Star Wars"
    tracks = TRACKS
    questions = (
        *("attack", "critical", "characteristic", "check", "initiative", "tie"),
        *("spend", "leftover", "threat", "place", "parry", "use", "turn", "whom", "gain"),
        *("destiny", "force", "pips", "enhance", "fear"),
    )
    listed_choices = ("spend",)
    bands = {band_text(rung, Scale.PERSONAL): rung for rung in range(FARTHEST + 1)} | {"close": SHORT}
    open_rolls = ("attack", "check", "critical", "force", "fear")
    icons = ICONS
    registry = REGISTRY
    sheet = Sheet
    setting = Setting
    attack = Attack
    actions = (
        Attack,
        *(Move, Aim, Draw, Reload, PrepareWeapon, Stand, DropProne, TakeCover, JumpInWater),
        *(BreakFree, PutOut, Escape, Spoof, SkillCheck, Use, HealCombatant, Repair, Restock),
        *(GuardedStance, Assist, Stimpack, RepairPatch, Medicine, Recover, Rest, Fear, OpposedCheck),
        *(RollDestiny, SpendDestiny, UseForce, Commit, Release),
        *(Fly, Accelerate, Decelerate, PunchIt, EvasiveManeuvers, StayOnTarget, GainTheAdvantage),
        *(DamageControl, BoostShields, AngleDeflectors, TakeSeat, LeaveSeat),
    )
    rest_actions = (Recover.id, Rest.id)
    care_actions = (HealCombatant.id, Repair.id, Restock.id)
    rest_summary = (
        "Each character makes the recovery check for strain, once after each fight. "
        "A night then heals 1 wound, and starts a new day for stimpacks. "
        "Other strain and critical injuries are left to the game master."
    )
    due = DUE
    quick = Quick
    catalogue_item = staticmethod(catalogue_item)  # type: ignore[assignment]
    roll_example = "yygppw"

    # Setting the scene

    def set_up_combatant(self, combatant: Fighter) -> Fighter:
        sheet = combatant.sheet
        harm = Tally()
        for track in TRACKS:
            onto = self.track_for(combatant, track.id)
            harm = harm.set(onto, harm[onto] + getattr(sheet, track.id))
        values = Tally().set(state.CRITICALS, sheet.criticals).set(IN_HAND, sheet.first_in_hand)
        for weapon in sheet.weapons:
            values = values.set(state.WEAR + weapon.name, WEAR_STEPS.index(weapon.wear))
        starting = (GiveCondition(Condition(name), When(1, Phase.TURN_START)) for name in sheet.conditions)
        combatant = crew.in_starting_seat(combatant._replace(harm=harm, values=values))
        return with_starting_commitments(combatant.after(*starting))._replace(marks=frozenset())

    def set_up_scene(self, fight: Fight[Sheet], attack: Attack) -> Fight[Sheet]:
        crew.check_seats(fight)
        attacker, sheet = fight.combatants[attack.attacker], attack.holder(fight).sheet
        if attack.range:
            distance = attack.range.distance(sheet.scale)
        elif attack.power:
            distance = POWER_USES[attack.power].reach
        elif sheet.vehicle and not sheet.weapons:
            distance = SHORT
        else:
            weapon = attack.weapon_in(fight)
            distance = ENGAGED if weapon.close_combat else min(SHORT, ranges.reach(weapon, sheet, stun=False))
        # An opening Aim has already been taken, so its weapon is in hand.
        ready = attacker.wielding(attack.weapon) if attack.aim and attack.weapon else attacker
        fight = fight.put(ready.after(SetValue(state.AIM, min(attack.aim, MOST_AIM))))
        fight, place = ranges.arranged(fight, distance), crew.platform_of(fight, attacker.name).name
        stated = {name for pair in fight.distances.pairs if place in pair for name in pair}
        placed = [name for name in attack.targets if name not in stated]
        fight = fight.spaced(place, [*placed, *attack.targets[: bool(attack.range)]], distance)
        return crew.update_crews(fight, SILENT).unmarked()

    def prepare_single_attack(self, fight: Fight[Sheet], attack: Attack) -> Fight[Sheet]:
        holder, weapon = attack.holder(fight), attack.weapon_in(fight)
        prepared = SetValue(state.PREPARED + weapon.name, weapon.preparations)
        # A lone attack brings its own `aim`, which must not count twice.
        fight = fight.put(holder.wielding(weapon.name).after(prepared))
        return super().prepare_single_attack(fight.apply(attack.attacker, SetValue(state.AIM, 0)), attack)

    def carry_over(self, combatant: Fighter) -> Fighter:
        return carried_over(combatant)

    # Those that the simulator calls on every turn are bound directly, which saves it a call.
    defeated = staticmethod(state.defeated)

    def track_for(self, combatant: Fighter, track: str) -> str:
        return combatant.sheet.strain_track if track in (STRAIN, SYSTEM) else combatant.sheet.wound_track

    def harm(self, fight: Fight[Sheet], who: str, track: str, amount: int, chance: Chance) -> Fight[Sheet]:
        if amount <= 0:
            return super().harm(fight, who, track, amount, chance)
        victim = fight.combatants[who]
        moment = Moment(fight.time, fight.start_of_turn(who).time)
        return fight.put(
            harmed_without_attack(victim, [Harm(self.track_for(victim, track), amount)], moment, chance)
        )

    # The order of play

    initiative = staticmethod(initiative)
    claimants = staticmethod(claimants)

    def begin(self, fight: Fight[Sheet], chance: Chance) -> Fight[Sheet]:
        rested = (each for each in fight.combatants.values() if state.RECOVERED in each.values)
        fight = fight.put(*(each.after(SetValue(state.RECOVERED, 0)) for each in rested))
        # A survivor brings no seat and no committed die from the last fight.
        if fight.any_sheet(_ABOARD):
            fight = fight.put(*map(crew.in_starting_seat, fight.combatants.values()))
        if fight.any_sheet(_COMMITTED):
            fight = fight.put(*map(with_starting_commitments, fight.combatants.values()))
        fight, bought = buy_successes(crew.update_crews(fight, chance), chance)
        fight = fight._replace(order=tuple(initiative(fight, chance, bought)))
        # Fear comes after initiative, because it hinders only actions.
        return self.advance(fear_at_the_start(fight, chance), chance)

    def advance(self, fight: Fight[Sheet], chance: Chance) -> Fight[Sheet]:
        # A vehicle with a crew is not in the order. At a table, the game master may have changed anything.
        may_have_crews = chance.explaining or len(fight.order) < len(fight.combatants)
        if fighter := fight.combatants.get(fight.turn.who or ""):
            sheet = fighter.sheet
            if may_have_crews or sheet.uses or sheet.powers:
                fight = end_as_turn_ends(fight, fighter.name)
            if may_have_crews:
                fight = _with_pilots_turn(fight, fighter, Phase.TURN_END, chance)
        return super().advance(crew.update_crews(fight, chance) if may_have_crews else fight, chance)

    def before_turn(self, fight: Fight[Sheet], chance: Chance) -> Fight[Sheet]:
        fighter = fight.combatants[fight.turn.who or ""]
        if fighter.sheet.uses or (fighter.conditions and crew.vehicle_of(fight, fighter)):
            return _with_pilots_turn(
                end_as_turn_starts(fight, fighter.name), fighter, Phase.TURN_START, chance
            )
        return fight

    def join(self, fight: Fight[Sheet], who: str, chance: Chance) -> Fight[Sheet]:
        newcomer = fight.combatants[who]
        if newcomer.sheet.aboard and not crew.vehicle_of(fight, newcomer):
            raise InvalidInput(
                f'there is no vehicle "{newcomer.sheet.aboard}". Add it first.', field="aboard"
            )
        return crew.update_crews(super().join(fight, who, chance), chance)

    def end_turn(self, combatant: Fighter, fight: Fight[Sheet], chance: Chance) -> Fighter:
        values = combatant.values
        if _ENDED_BY_TURN.isdisjoint(values):
            return combatant
        for key in _ENDED_BY_TURN.intersection(values):
            values = values.without(key)
        return combatant.with_tallies(combatant.harm, values)

    def takes_turns(self, combatant: Fighter) -> bool:
        return not combatant.has(crew.CREWED)

    def out_of_turn(self, fight: Fight[Sheet], action: Action) -> str | None:
        if fight.turn.acted and isinstance(action, Attack) and action.free_attack(fight):
            fight = fight._replace(turn=fight.turn._replace(acted=False))
        reason = super().out_of_turn(fight, action)
        if reason and action.actor and not self.takes_turns(fight.combatants[action.actor]):
            return f"{action.actor} has a crew, who act for it in their own turns."
        return None if reason and is_granted(fight, action) else reason

    # For odds and tactics

    def reduce_victim(self, combatant: Fighter) -> Fighter:
        return shortcuts.reduce_unless_crewed(combatant)

    def advance_to_attacker(self, fight: Fight[Sheet], attack: Attack, chance: Chance) -> Fight[Sheet]:
        rule = RoundsGame[Sheet].advance_to_attacker
        return chance.stage(rule, self, fight, attack, forget=shortcuts.reduce_victims)

    attack_options = staticmethod(attack_options)
    prepare_simulation = staticmethod(with_dice_committed)
    turn_is_spent = staticmethod(approach.turn_is_spent)
    approach = staticmethod(approach.approach)

    # For people

    def gauges(self, combatant: Fighter) -> Sequence[Gauge]:
        tracks = combatant.sheet.thresholds
        return [Gauge(track, combatant.harm[track], state.threshold(combatant, track)) for track in tracks]

    def status(self, fight: Fight[Sheet], combatant: Fighter) -> Sequence[str]:
        return list(status.status(combatant))

    def stat_block(self, fight: Fight[Sheet], combatant: Fighter) -> Sequence[StatGroup]:
        return list(stat_block(combatant))

    def shared_points(self, fight: Fight[Sheet]) -> Mapping[str, Mapping[str, int]]:
        pool = fight.setting.destiny
        return {"destiny": pool.model_dump()} if pool else {}

    def public_status(self, combatant: Fighter) -> Sequence[str]:
        return list(status.public_status(combatant))

    def distance_text(self, fight: Fight[Sheet], one: str, other: str) -> str:
        vehicles = all(crew.platform_of(fight, each).sheet.vehicle for each in (one, other))
        return str(
            band_text(int(fight.distance(one, other)), Scale.PLANETARY if vehicles else Scale.PERSONAL)
        )

    def counters(self, combatant: Fighter) -> Mapping[str, str]:
        return dict(status.counters(combatant.sheet))

    def weapon_names(self, combatant: Fighter) -> list[str]:
        return readiness.weapon_names(combatant)

    def weapons_within_reach(self, fight: Fight[Sheet], who: str) -> list[str]:
        vehicle = crew.vehicle_of(fight, fight.combatants[who])
        mounted = vehicle.sheet.weapons_by_name if vehicle else ()
        return list(dict.fromkeys([*mounted, *super().weapons_within_reach(fight, who)]))

    def weapon_card(self, weapon: str | Data, wielder: Sheet | None = None) -> WeaponCard:
        with reading_with(self.registry):
            return weapon_card(weapon, wielder)

    def refit(self, weapon: str | Data, traits: Sequence[TraitUse]) -> str | Data:
        with reading_with(self.registry):
            return refitted(weapon, traits)

    def trait_statuses(self, combatant: Fighter) -> Iterable[TraitStatus]:
        return status.trait_statuses(combatant)

    def plain_roll(self, text: str) -> PlainRoll[PlainResult]:
        return plain_roll(text)
