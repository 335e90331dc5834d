"""Star Wars, as the core sees it."""

from collections.abc import Iterable, Mapping, Sequence

from fracas.core.actions import Action
from fracas.core.chance import Chance
from fracas.core.combatant import IN_HAND, Condition, Phase, When
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.display import Gauge, WeaponCard
from fracas.core.effects import Harm, SetValue
from fracas.core.fight import Fight
from fracas.core.frozen import Tally
from fracas.core.plain_roll import PlainRoll
from fracas.core.rounds import RoundsGame
from fracas.core.spec import Data, reading_with
from fracas.core.traits import TraitStatus, TraitUse
from fracas.games.starwars import ranges, shortcuts, state, status
from fracas.games.starwars.actions.care import BreakFree, Escape, JumpInWater, PutOut
from fracas.games.starwars.actions.check import SkillCheck
from fracas.games.starwars.actions.destiny import RollDestiny, SpendDestiny
from fracas.games.starwars.actions.gear import Draw, PrepareWeapon, Reload, Spoof
from fracas.games.starwars.actions.gm import HealCombatant, Repair, Restock
from fracas.games.starwars.actions.healing import Medicine, Recover, RepairPatch, Rest, Stimpack
from fracas.games.starwars.actions.movement import Aim, DropProne, Move, Stand, TakeCover
from fracas.games.starwars.actions.out_of_turn import Fear, OpposedCheck
from fracas.games.starwars.actions.stances import Assist, GuardedStance
from fracas.games.starwars.actions.use import Use
from fracas.games.starwars.actions.use_on_group import end_until_next_turn, is_granted
from fracas.games.starwars.attack.action import Attack
from fracas.games.starwars.attack.damage import harmed_without_attack
from fracas.games.starwars.attack.pool import MOST_AIM
from fracas.games.starwars.fear import fear_at_the_start
from fracas.games.starwars.force.action import UseForce
from fracas.games.starwars.force.commit import Commit, Release, commitment
from fracas.games.starwars.plain_roll import PlainResult, plain_roll
from fracas.games.starwars.quick import Quick
from fracas.games.starwars.setting import Setting
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter, Moment
from fracas.games.starwars.tactics import approach
from fracas.games.starwars.terms import (
    ENGAGED,
    FARTHEST,
    SHORT,
    STRAIN,
    SYSTEM,
    TRACKS,
    WEAR_STEPS,
    Scale,
    band_text,
)
from fracas.games.starwars.time.initiative import buy_successes, claimants, initiative
from fracas.games.starwars.time.next_fight import carried_over
from fracas.games.starwars.time.scheduled import DUE
from fracas.games.starwars.traits.hooks import REGISTRY
from fracas.games.starwars.weapons import readiness
from fracas.games.starwars.weapons.card import refitted, weapon_card

_TURN_OVER = (SetValue(state.MANEUVERS, 0), SetValue(state.FREE_MANEUVERS, 0), SetValue(state.ASSISTED, 0))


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
    )
    due = DUE
    quick = Quick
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
        combatant = combatant._replace(harm=harm, values=values)
        return combatant.after(*starting, *map(commitment, sheet.committed))._replace(marks=frozenset())

    def set_up_scene(self, fight: Fight[Sheet], attack: Attack) -> Fight[Sheet]:
        attacker = fight.combatants[attack.attacker]
        if attack.range:
            distance = attack.range.distance(attacker.sheet.scale)
        elif attacker.sheet.vehicle and not attacker.sheet.weapons:
            distance = SHORT
        else:
            weapon = readiness.weapon_of(attacker, attack.weapon)
            reach = ranges.reach(weapon, attacker.sheet, stun=False)
            distance = ENGAGED if weapon.close_combat else min(SHORT, reach)
        # An opening Aim has already been taken, so its weapon is in hand.
        ready = attacker.wielding(attack.weapon) if attack.aim and attack.weapon else attacker
        fight = fight.put(ready.after(SetValue(state.AIM, min(attack.aim, MOST_AIM))))
        fight = ranges.arranged(fight, distance)
        stated = {name for pair in fight.distances.pairs if attacker.name in pair for name in pair}
        placed = [name for name in attack.targets if name not in stated]
        return fight.spaced(attacker.name, [*placed, *attack.targets[: bool(attack.range)]], distance)

    def prepare_single_attack(self, fight: Fight[Sheet], attack: Attack) -> Fight[Sheet]:
        attacker = fight.combatants[attack.attacker]
        weapon = readiness.weapon_of(attacker, attack.weapon)
        prepared = SetValue(state.PREPARED + weapon.name, weapon.preparations)
        # A lone attack brings its own `aim`, which must not count twice.
        ready = attacker.wielding(weapon.name).after(prepared, SetValue(state.AIM, 0))
        return super().prepare_single_attack(fight.put(ready), attack)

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
        fight, bought = buy_successes(fight, chance)
        fight = fight._replace(order=tuple(initiative(fight, chance, bought)))
        # Fear comes after initiative, because it hinders only actions.
        return self.advance(fear_at_the_start(fight, chance), chance)

    def before_turn(self, fight: Fight[Sheet], chance: Chance) -> Fight[Sheet]:
        fighter = fight.combatants[fight.turn.who or ""]
        return end_until_next_turn(fight, fighter) if fighter.sheet.gives_until_next_turn else fight

    def end_turn(self, combatant: Fighter, fight: Fight[Sheet], chance: Chance) -> Fighter:
        values = combatant.values
        if state.MANEUVERS in values or state.FREE_MANEUVERS in values or state.ASSISTED in values:
            return combatant.after(*_TURN_OVER)
        return combatant

    def out_of_turn(self, fight: Fight[Sheet], action: Action) -> str | None:
        if fight.turn.acted and isinstance(action, Attack) and action.free_attack(fight):
            fight = fight._replace(turn=fight.turn._replace(acted=False))
        reason = super().out_of_turn(fight, action)
        return None if reason and is_granted(fight, action) else reason

    # For odds and tactics

    def reduce_victim(self, combatant: Fighter) -> Fighter:
        return shortcuts.reduce_victim(combatant)

    attack_options = staticmethod(approach.attack_options)
    turn_is_spent = staticmethod(approach.turn_is_spent)
    approach = staticmethod(approach.approach)

    # For people

    def gauges(self, combatant: Fighter) -> Sequence[Gauge]:
        tracks = combatant.sheet.thresholds
        return [Gauge(track, combatant.harm[track], state.threshold(combatant, track)) for track in tracks]

    def status(self, fight: Fight[Sheet], combatant: Fighter) -> Sequence[str]:
        return list(status.status(combatant))

    def shared_points(self, fight: Fight[Sheet]) -> Mapping[str, Mapping[str, int]]:
        pool = fight.setting.destiny
        return {"destiny": pool.model_dump()} if pool else {}

    def public_status(self, combatant: Fighter) -> Sequence[str]:
        return list(status.public_status(combatant))

    def distance_text(self, fight: Fight[Sheet], one: str, other: str) -> str:
        vehicles = fight.combatants[one].sheet.vehicle and fight.combatants[other].sheet.vehicle
        return str(
            band_text(int(fight.distance(one, other)), Scale.PLANETARY if vehicles else Scale.PERSONAL)
        )

    def counters(self, combatant: Fighter) -> Mapping[str, str]:
        return dict(status.counters(combatant.sheet))

    def weapon_names(self, combatant: Fighter) -> list[str]:
        return readiness.weapon_names(combatant)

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
