"""GURPS as the core sees it."""

from collections.abc import Iterable, Mapping, Sequence

from fracas.core.actions import Action, Readied
from fracas.core.chance import Chance
from fracas.core.combatant import EMPTY_HANDED, IN_HAND, Condition, Point
from fracas.core.conditions import with_lasting_conditions
from fracas.core.display import Gauge, Shape, Sketch, StatGroup, Track, WeaponCard
from fracas.core.effects import Harm, SetValue
from fracas.core.frozen import Tally
from fracas.core.game import CostlyRule, VictimProjection
from fracas.core.plain_roll import PlainRoll
from fracas.core.rounds import RoundsGame
from fracas.core.spec import Data, reading_with
from fracas.core.traits import TraitStatus, TraitUse
from fracas.core.wording import counted
from fracas.games.gurps import state
from fracas.games.gurps.actions.care import Heal
from fracas.games.gurps.actions.cast import Cast
from fracas.games.gurps.actions.gear import Ready, Reload
from fracas.games.gurps.actions.gm import AddWall, EndArea, RemoveWall, SetWind
from fracas.games.gurps.actions.maneuver import (
    Aim,
    AllOutDefense,
    Concentrate,
    DoNothing,
    Evaluate,
    Feint,
    Wait,
)
from fracas.games.gurps.actions.move_area import MoveArea
from fracas.games.gurps.actions.movement import Move, Step
from fracas.games.gurps.actions.posture import ChangePosture, LieDown, StandUp
from fracas.games.gurps.actions.success_roll import SuccessRoll
from fracas.games.gurps.actions.turn import Response, is_granted, spend_time, waiting_for
from fracas.games.gurps.actions.use import UseTrait
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.injury import death_risk, harm_without_attack
from fracas.games.gurps.attack.odds_notes import CRITICAL_TABLES, odds_notes
from fracas.games.gurps.attack.readiness import USES
from fracas.games.gurps.attack.spells import with_casting_done
from fracas.games.gurps.catalogue import catalogue_item
from fracas.games.gurps.limbs import LEG, drop_weapon, has_lost, has_no_hand
from fracas.games.gurps.maneuvers import AIM
from fracas.games.gurps.map.placing import placed
from fracas.games.gurps.plain_roll import plain_roll
from fracas.games.gurps.quick import Quick
from fracas.games.gurps.setting import Setting
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.shortcuts.projection import harm_read_by_attacker, standard_places, victim_projection
from fracas.games.gurps.shortcuts.reduced_victim import reduce_victim
from fracas.games.gurps.stat_block import stat_block
from fracas.games.gurps.state import FP, HP, GurpsCombatant, GurpsFight
from fracas.games.gurps.status import attack_outline, counters, sketch, status
from fracas.games.gurps.tactics.approach import approach, prepare_simulation, turn_is_spent
from fracas.games.gurps.tactics.weapons import attack_options
from fracas.games.gurps.time.initiative import join_order, turn_order
from fracas.games.gurps.time.lingering import DUE
from fracas.games.gurps.time.scheduled import end_turn, start_turn
from fracas.games.gurps.traits.hooks import REGISTRY
from fracas.games.gurps.traits.statuses import trait_statuses
from fracas.games.gurps.traits.survival import LASTING_INJURY
from fracas.games.gurps.weapons.card import weapon_card
from fracas.games.gurps.weapons.refit import refit


class Gurps(RoundsGame[Sheet]):
    id = "gurps"
    title = "GURPS 4e"
    tracks = (Track(HP, "HP", "HP"), Track(FP, "FP", "FP", "loses"))
    questions = (
        *("attack", "scatter", "dive", "defense", "dodge", "parry", "block", "damage", "resist"),
        *("fragments", "location", "fragment"),
        *("knockdown", "death", "consciousness", "recovery", "initiative", "use"),
        *("critical", "feint", "will", "balance", "duration", "check"),
        *("ignition", "self-control", "bombardment", "spell"),
    )
    open_rolls = (
        "attack",
        "dodge",
        "parry",
        "block",
        "feint",
        "spell",
        "resist",
        "knockdown",
        "death",
        "consciousness",
    )
    registry = REGISTRY
    roll_example = "14"

    sheet = Sheet
    setting = Setting
    attack = Attack
    actions = (
        *(Attack, Aim, Move, Step, StandUp, LieDown, Ready, Reload, UseTrait),
        *(Evaluate, Feint, AllOutDefense, Wait, Concentrate, ChangePosture, DoNothing, SuccessRoll),
        *(Cast, MoveArea),
        *(Heal, AddWall, RemoveWall, SetWind, EndArea),
    )
    rest_actions = care_actions = (Heal.id,)
    rest_summary = "Fracas has no rule for how fast HP and FP return. Say how many each character gets back."
    due = DUE
    quick = Quick
    catalogue_item = staticmethod(catalogue_item)  # type: ignore[assignment]

    def trait_statuses(self, combatant: GurpsCombatant) -> Iterable[TraitStatus]:
        return trait_statuses(combatant.sheet)

    def set_up_combatant(self, combatant: GurpsCombatant) -> GurpsCombatant:
        sheet = combatant.sheet
        entered = combatant._replace(at=sheet.at).after(Harm(HP, sheet.injury))
        defeat = death_risk(entered).result
        return entered._replace(conditions=(Condition(defeat),) if defeat else ())

    def set_up_scene(self, fight: GurpsFight, attack: Attack) -> GurpsFight:
        """Everyone has a place. The attacker has the scenario's weapon in hand, and has aimed it."""
        fight = placed(fight)
        attacker = fight.combatants[attack.attacker]
        profile = state.armed_with(attacker, attack.weapon)
        if profile and not state.is_ready(attacker, profile):
            attacker = attacker.wielding(profile.name)
        if attack.aim and attack.targets:
            attacker = attacker.after(SetValue(AIM + attack.targets[0], attack.aim))
        return fight.put(attacker)

    def prepare_single_attack(self, fight: GurpsFight, attack: Attack) -> GurpsFight:
        attacker = fight.combatants[attack.attacker]
        if (profile := state.armed_with(attacker, attack.weapon)) and profile.weapon.spell:
            fight = fight.put(with_casting_done(attacker, profile, attack.energy))
        return super().prepare_single_attack(fight, attack)

    def snap_to_map(self, fight: GurpsFight) -> GurpsFight:
        return placed(fight)

    def join(self, fight: GurpsFight, who: str, chance: Chance) -> GurpsFight:
        return placed(join_order(fight, who))

    def carry_over(self, combatant: GurpsCombatant) -> GurpsCombatant:
        kept = {
            key: n
            for key, n in combatant.values.items()
            if (key == IN_HAND and n != EMPTY_HANDED) or key.startswith((state.FIRED, state.BROKEN, USES))
        }
        lasting = SetValue(LASTING_INJURY, min(combatant.values[LASTING_INJURY], combatant.harm[HP]))
        survivor = with_lasting_conditions(combatant)._replace(values=Tally(kept)).after(lasting)
        weapon = state.held(survivor)
        if has_no_hand(survivor) or (weapon and state.BROKEN + weapon.handling.item in kept):
            survivor = drop_weapon(survivor)
        return (
            survivor.after(state.FALL)._replace(marks=survivor.marks) if has_lost(survivor, LEG) else survivor
        )

    def defeated(self, combatant: GurpsCombatant) -> bool:
        return state.defeated(combatant)

    def initiative(self, fight: GurpsFight, chance: Chance) -> Sequence[str]:
        return turn_order(fight, chance)

    def start_turn(self, combatant: GurpsCombatant, fight: GurpsFight, chance: Chance) -> GurpsCombatant:
        return start_turn(combatant, fight.time, chance)

    def end_turn(self, combatant: GurpsCombatant, fight: GurpsFight, chance: Chance) -> GurpsCombatant:
        return end_turn(combatant, fight.time, chance)

    def out_of_turn(self, fight: GurpsFight, action: Action) -> str | None:
        reason = super().out_of_turn(fight, action)
        return None if reason is None or is_granted(fight, action) else reason

    def spend_time(self, fight: GurpsFight, action: Action) -> GurpsFight:
        return spend_time(fight, action)

    def readied(self, fight: GurpsFight, combatant: GurpsCombatant) -> Readied | None:
        if (wait := waiting_for(combatant)) is None:
            return None
        return Readied(Attack.id if wait[0] is Response.ALL_OUT_ATTACK else wait[0].value, "is waiting")

    def harm(self, fight: GurpsFight, who: str, track: str, amount: int, chance: Chance) -> GurpsFight:
        return fight.put(harm_without_attack(fight.combatants[who], track, amount, chance))

    def prepare_simulation(self, fight: GurpsFight) -> GurpsFight:
        return prepare_simulation(fight)

    def turn_is_spent(self, fight: GurpsFight) -> bool:
        return turn_is_spent(fight)

    def reduce_victim(self, combatant: GurpsCombatant) -> GurpsCombatant:
        return reduce_victim(combatant)

    def victim_projection(self, fight: GurpsFight, attack: Attack) -> VictimProjection | None:
        return victim_projection(fight, attack)

    def harm_read_by_attacker(self, attacker: GurpsCombatant, attack: Attack) -> Tally:
        return harm_read_by_attacker(attacker, attack)

    def standard_places(self, fight: GurpsFight, attack: Attack) -> Mapping[str, Point]:
        return standard_places(fight, attack)

    def costly_rule(self, fight: GurpsFight, attack: Attack) -> CostlyRule | None:
        return CRITICAL_TABLES if attack.uses_critical_tables(fight) else None

    def odds_notes(self, fight: GurpsFight, attack: Attack, repeat: int) -> Iterable[str]:
        return odds_notes(attack.declared(fight), repeat)

    def attack_options(self, fight: GurpsFight, who: str, target: str) -> Iterable[Attack]:
        return attack_options(fight, who, target)

    def approach(self, fight: GurpsFight, attack: Attack) -> Action | None:
        return approach(fight, attack)

    def gauges(self, combatant: GurpsCombatant) -> Sequence[Gauge]:
        sheet, harm = combatant.sheet, combatant.harm
        return Gauge(HP, harm[HP], sheet.hp), Gauge(FP, harm[FP], sheet.full_fp)

    def status(self, fight: GurpsFight, combatant: GurpsCombatant) -> Sequence[str]:
        return list(status(combatant))

    def stat_block(self, fight: GurpsFight, combatant: GurpsCombatant) -> Sequence[StatGroup]:
        return list(stat_block(combatant))

    def counters(self, combatant: GurpsCombatant) -> Mapping[str, str]:
        return dict(counters(combatant))

    def distance_text(self, fight: GurpsFight, one: str, other: str) -> str:
        places = (state.position(fight.combatants[name]) for name in (one, other))
        return counted(fight.setting.ground.yards(*places), "yard")

    def sketch(self, fight: GurpsFight) -> Sketch:
        return sketch(fight)

    def shape(self, fight: GurpsFight, attack: Attack, landing: Point | None) -> Shape | None:
        return attack_outline(fight, attack, landing)

    def weapon_card(self, weapon: str | Data, wielder: Sheet | None = None) -> WeaponCard:
        with reading_with(self.registry):
            return weapon_card(weapon, wielder)

    def refit(self, weapon: str | Data, traits: Sequence[TraitUse]) -> Data:
        with reading_with(self.registry):
            return refit(weapon, traits)

    def plain_roll(self, text: str) -> PlainRoll[int]:
        return plain_roll(text)
