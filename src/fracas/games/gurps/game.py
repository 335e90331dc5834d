"""GURPS as the core sees it."""

from collections.abc import Mapping, Sequence

from fracas.core.actions import Action
from fracas.core.chance import Chance
from fracas.core.combatant import IN_HAND, Condition, Point
from fracas.core.display import Gauge, Shape, Sketch, Track, WeaponCard
from fracas.core.effects import Harm, SetValue
from fracas.core.frozen import Tally
from fracas.core.game import VictimProjection
from fracas.core.initiative import highest_first
from fracas.core.rounds import RoundsGame
from fracas.core.spec import Data
from fracas.core.traits import TraitUse
from fracas.core.wording import counted, listed
from fracas.games.gurps import injury, state, tactics, view
from fracas.games.gurps.attack import Attack
from fracas.games.gurps.card import weapon_card
from fracas.games.gurps.conditions import REGISTRY, trait_of
from fracas.games.gurps.glimpse import victim_projection
from fracas.games.gurps.maneuvers import Aim, LieDown, Move, Ready, Reload, StandUp, Step
from fracas.games.gurps.physique import Diffuse, HighPainThreshold, Homogeneous, Unliving
from fracas.games.gurps.placing import placed
from fracas.games.gurps.quick import Quick
from fracas.games.gurps.referee import AddWall, Heal, RemoveWall
from fracas.games.gurps.refit import WEAPON_TRAITS, refit
from fracas.games.gurps.setting import Setting
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import FP, HP, Battle, Fighter


class Gurps(RoundsGame[Sheet]):
    id = "gurps"
    title = "GURPS 4e"
    tracks = (Track(HP, "HP", "HP"), Track(FP, "FP", "FP"))
    traits = (*WEAPON_TRAITS, Unliving, Homogeneous, Diffuse, HighPainThreshold)
    questions = (
        *("attack", "scatter", "dive", "defense", "dodge", "parry", "block", "damage", "resist"),
        *("fragments", "location", "fragment"),
        *("knockdown", "death", "consciousness", "recovery", "initiative"),
    )
    registry = REGISTRY

    sheet = Sheet
    setting = Setting
    attack = Attack
    actions = (
        *(Attack, Aim, Move, Step, StandUp, LieDown, Ready, Reload),
        *(Heal, AddWall, RemoveWall),
    )
    quick = Quick

    def set_up_combatant(self, combatant: Fighter) -> Fighter:
        sheet = combatant.sheet
        dead = sheet.injury >= injury.CERTAIN_DEATH * sheet.hp
        entered = combatant._replace(at=sheet.at, conditions=(Condition(state.DEAD),) if dead else ())
        return entered.after(Harm(HP, sheet.injury))

    def set_up_scene(self, fight: Battle, attack: Attack) -> Battle:
        """Everyone has a place. The attacker has the scenario's weapon in hand, and has aimed it."""
        fight = placed(fight)
        attacker = fight.combatants[attack.attacker]
        profile = state.armed_with(attacker, attack.weapon)
        if profile and not state.is_ready(attacker, profile):
            attacker = attacker.wielding(profile.name)
        if attack.aim and attack.targets:
            attacker = attacker.after(SetValue(state.AIM + attack.targets[0], attack.aim))
        return fight.put(attacker)

    def snap_to_map(self, fight: Battle) -> Battle:
        return placed(fight)

    def join(self, fight: Battle, who: str, chance: Chance) -> Battle:
        """It takes its place by Basic Speed, after any that it ties with."""
        speed = _speed(fight.combatants[who])

        def with_newcomer(names: tuple[str, ...]) -> tuple[str, ...]:
            faster = sum(
                _speed(fight.combatants[name]) >= speed for name in names if name in fight.combatants
            )
            return *names[:faster], who, *names[faster:]

        turn = fight.turn
        if turn.who is None or _speed(fight.combatants[turn.who]) >= speed:
            turn = turn._replace(slots=with_newcomer(turn.slots), waiting=(*turn.waiting, who))
        return placed(fight._replace(order=with_newcomer(fight.order), turn=turn))

    def carry_over(self, combatant: Fighter) -> Fighter:
        lasting = (
            each._replace(ends=None) for each in combatant.conditions if trait_of(each.name).outlasts_fight
        )
        kept = {
            key: n for key, n in combatant.values.items() if key == IN_HAND or key.startswith(state.FIRED)
        }
        return combatant._replace(conditions=tuple(lasting), values=Tally(kept), due=())

    def defeated(self, combatant: Fighter) -> bool:
        return state.defeated(combatant)

    def initiative(self, fight: Battle, chance: Chance) -> Sequence[str]:
        speeds = {name: _speed(each) for name, each in fight.combatants.items()}
        order = highest_first(speeds, "initiative", chance)
        chance.note("Order", "by Basic Speed: {names}", (), names=listed(order))
        return order

    def start_turn(self, combatant: Fighter, fight: Battle, chance: Chance) -> Fighter:
        return injury.start_turn(combatant, chance)

    def end_turn(self, combatant: Fighter, fight: Battle, chance: Chance) -> Fighter:
        return injury.end_turn(combatant, chance)

    def reduce_victim(self, combatant: Fighter) -> Fighter:
        """Shock and crippling hinder only the victim's own attacks."""
        kept = tuple(each for each in combatant.conditions if trait_of(each.name).matters_to_target)
        return combatant._replace(conditions=kept, values=combatant.values.without(state.FRESH_INJURY))

    def victim_projection(self, fight: Battle, attack: Attack) -> VictimProjection:
        return victim_projection(fight, attack)

    def attack_options(self, fight: Battle, who: str, target: str) -> Sequence[Attack]:
        return tactics.attack_options(fight, who, target)

    def approach(self, fight: Battle, attack: Attack) -> Action | None:
        return tactics.approach(fight, attack)

    def gauges(self, combatant: Fighter) -> Sequence[Gauge]:
        sheet, harm = combatant.sheet, combatant.harm
        return Gauge(HP, harm[HP], sheet.hp), Gauge(FP, harm[FP], sheet.full_fp)

    def status(self, fight: Battle, combatant: Fighter) -> Sequence[str]:
        return list(view.status(combatant))

    def counters(self, combatant: Fighter) -> Mapping[str, str]:
        return dict(view.counters(combatant))

    def distance_text(self, fight: Battle, one: str, other: str) -> str:
        places = (state.spot(fight.combatants[name]) for name in (one, other))
        return counted(fight.setting.ground.yards(*places), "yard")

    def sketch(self, fight: Battle) -> Sketch:
        return view.sketch(fight)

    def shape(self, fight: Battle, attack: Attack, landing: Point | None) -> Shape | None:
        return view.shape(fight, attack, landing)

    def weapon_card(self, weapon: str | Data, wielder: Sheet | None = None) -> WeaponCard:
        return weapon_card(weapon, wielder)

    def refit(self, weapon: str | Data, traits: Sequence[TraitUse]) -> Data:
        return refit(weapon, traits)


def _speed(who: Fighter) -> tuple[float, int]:
    return who.sheet.basic_speed, who.sheet.dx
