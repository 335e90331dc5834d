"""BESM 4e, as the core sees it."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from fracas.core.actions import Action, Cost
from fracas.core.agenda import Due, expire_at_slot
from fracas.core.chance import Chance
from fracas.core.combatant import Condition, Phase, When
from fracas.core.conditions import with_lasting_conditions
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.data_traits.options import USE
from fracas.core.display import Gauge, StatGroup, Track, WeaponCard
from fracas.core.effects import Schedule
from fracas.core.errors import InvalidInput, Message
from fracas.core.fight import Distances, Fight
from fracas.core.frozen import Tally
from fracas.core.plain_roll import PlainRoll
from fracas.core.rounds import RoundsGame, with_action_taken
from fracas.core.spec import Data, reading_with
from fracas.core.traits import TraitStatus, TraitUse
from fracas.games.besm.actions import OTHER_ACTIONS
from fracas.games.besm.actions.overrides import after_override, require_vehicle, without_entries_about
from fracas.games.besm.attack.action import FightAttack, SingleAttack
from fracas.games.besm.attack.after_the_dice import MULLIGAN, SPEND_ENERGY
from fracas.games.besm.attack.wielding import chosen_weapon
from fracas.games.besm.catalogue import catalogue_item
from fracas.games.besm.codecs import (
    ARRIVAL,
    CONTINUING_DAMAGE,
    RECHARGE,
    RECURRENCE,
    Recurrence,
    ShotInFlight,
)
from fracas.games.besm.concealment import without_secrets
from fracas.games.besm.distances import distance, metres_text, set_distance
from fracas.games.besm.durations import DAY, HOUR, MINUTE, later, span_text
from fracas.games.besm.harm.recovery import FADE, HOURLY, recovering, regenerated
from fracas.games.besm.harm.wounds import (
    can_be_treated,
    heal_wounds,
    tags_text,
    with_homebrew_effects,
    wound,
    wound_counters,
    wounds,
)
from fracas.games.besm.plain_roll import plain_roll
from fracas.games.besm.quick import Quick
from fracas.games.besm.setting import BesmSetting
from fracas.games.besm.sheet import BesmSheet
from fracas.games.besm.shortcuts import reduce_victim
from fracas.games.besm.stat_block import combat_values, stat_block
from fracas.games.besm.state import (
    DEAD,
    ENERGY,
    FIELD_LOST,
    HEALTH,
    REROLLS_USED,
    STATS,
    SURPRISED,
    BesmCombatant,
    field_levels,
    is_down,
)
from fracas.games.besm.statuses import trait_statuses
from fracas.games.besm.tactics.turn import approach, attack_options
from fracas.games.besm.time.initiative import roll_initiative, with_reach
from fracas.games.besm.time.scheduled import DUE, end_recurrences
from fracas.games.besm.traits.delivery import TRAP_LAID
from fracas.games.besm.traits.hooks import REGISTRY, WeaponTrait, WeaponUse
from fracas.games.besm.turns import (
    ACTIONS_TAKEN,
    VALUES_OF_A_TURN,
    actions_left,
    no_action_left,
    take_action,
    with_fresh_turn,
)
from fracas.games.besm.weapons.card import weapon_card
from fracas.games.besm.weapons.model import UNARMED
from fracas.games.besm.weapons.refit import refit

_ENDS_WITH_FIGHT = {*VALUES_OF_A_TURN, FIELD_LOST, TRAP_LAID}
# Looking up an enum's member is slow in the simulator's inner loop.
_ACTION = Cost.ACTION


class Besm(RoundsGame[BesmSheet]):
    id = "besm"
    title = "BESM 4e"
    tracks = (
        Track(HEALTH, "Health", "Health"),
        *(Track(each, each.capitalize(), each.capitalize(), "loses") for each in (ENERGY, *STATS)),
    )
    questions = (
        *("attack", "defence", "initiative", "tie", "check", USE, MULLIGAN, SPEND_ENERGY),
        *("blight", "contagious", "continuing", "flare", "incapacitating", "irritant", "quake", "trap"),
    )
    open_rolls = ("attack", "defence", "check")
    registry = REGISTRY
    roll_example = "6 minor edge vs 12"

    sheet = BesmSheet
    setting = BesmSetting
    attack = SingleAttack
    actions = (FightAttack, *OTHER_ACTIONS)
    rest_actions = ("pass-time",)
    rest_summary = (
        "Each whole day heals Health equal to Body. Stun and Energy return by the hour, and poisons work."
    )
    care_actions = ("heal", "cure")
    due = DUE
    quick = Quick
    catalogue_item = staticmethod(catalogue_item)  # type: ignore[assignment]
    defeated = staticmethod(is_down)  # type: ignore[assignment]
    distance = staticmethod(distance)
    attack_options = staticmethod(attack_options)
    after_override = staticmethod(after_override)
    set_distance = staticmethod(set_distance)
    without_entries_about = staticmethod(without_entries_about)

    def set_up_combatant(self, combatant: BesmCombatant) -> BesmCombatant:
        if not combatant.sheet.full[HEALTH]:
            raise InvalidInput(
                "has no Health, and so is down from the start. Give it `body`, `soul` or `health`."
            )
        prepared = combatant.sheet.prepared_weapons()
        return combatant.after(*(effect for weapon in prepared for effect in weapon.made_ready()))

    def set_up_scene(self, fight: Fight[BesmSheet], attack: SingleAttack) -> Fight[BesmSheet]:
        for name in fight.combatants:
            require_vehicle(fight, name)
        if attack.surprise:
            surprise = GiveCondition(Condition(SURPRISED, When(1)), When(1, Phase.TURN_START))
            fight = fight.put(*(fight.combatants[who].after(surprise) for who in attack.targets)).unmarked()
        return fight._replace(distances=Distances(attack.distance or 0, fight.setting.spacing))

    def prepare_single_attack(self, fight: Fight[BesmSheet], attack: SingleAttack) -> Fight[BesmSheet]:
        fight = super().prepare_single_attack(fight, attack)
        owner = attack.use(fight).owner
        weapons = owner.sheet.weapons
        return fight.apply(owner.name, *(effect for weapon in weapons for effect in weapon.made_ready()))

    def carry_over(self, combatant: BesmCombatant) -> BesmCombatant:
        survivor = with_lasting_conditions(combatant)
        values = {k: n for k, n in combatant.values.items() if k.partition(":")[0] not in _ENDS_WITH_FIGHT}
        # The new fight has a new clock, so each entry that is kept starts its period again.
        periods = {FADE: MINUTE, RECHARGE: DAY}
        due = [
            entry._replace(when=later(1, periods.get(entry.kind) or Recurrence.decode(entry.data).period))
            for entry in combatant.due
            if entry.kind in (*periods, RECURRENCE)
        ]
        owners = [self.condition_trait(each.name)(each) for each in survivor.conditions]
        due += (
            entry._replace(when=entry.when._replace(time=1))
            for entry in combatant.due
            if entry.kind == CONTINUING_DAMAGE and any(owner.owns(entry) for owner in owners)
        )
        return survivor._replace(values=Tally(values)).after(*map(Schedule, due))

    def harm(
        self, fight: Fight[BesmSheet], who: str, track: str, amount: int, chance: Chance
    ) -> Fight[BesmSheet]:
        victim, rules = fight.combatants[who], fight.setting.rules
        if amount < 0:
            return (
                fight if victim.has(DEAD) else fight.put(heal_wounds(victim, track, -amount, can_be_treated))
            )
        victim = wound(victim, track, amount, frozenset(), rules)
        return fight.put(victim if track == HEALTH else recovering(victim, fight.time, rules, HOURLY))

    def initiative(self, fight: Fight[BesmSheet], chance: Chance) -> Sequence[str]:
        return roll_initiative(fight, chance)

    def round_order(self, fight: Fight[BesmSheet]) -> tuple[str, ...]:
        return with_reach(fight)

    def new_round(self, fight: Fight[BesmSheet], chance: Chance) -> Fight[BesmSheet]:
        fight = regenerated(super().new_round(fight, chance), 1, chance)
        if chance.explaining and fight.turn.slots != fight.order:
            template = "the longer weapon strikes first, so the order is {order}"
            chance.note("Reach", template, shows=(), order=", ".join(fight.turn.slots))
        return fight

    def before_turn(self, fight: Fight[BesmSheet], chance: Chance) -> Fight[BesmSheet]:
        fight = expire_at_slot(fight, chance)
        who = fight.turn.who
        if who and (fighter := fight.combatants[who]).sheet.reflects and actions_left(fighter) < 1:
            chance.note("Reflection", "{who} has given up this turn's action", shows=(), who=who)
            fight = with_action_taken(fight, who)
        if self.registry.replaced and who:
            return fight.put(with_homebrew_effects(fight.combatants[who], When(fight.time, Phase.TURN_START)))
        return fight

    def end_turn(self, combatant: BesmCombatant, fight: Fight[BesmSheet], chance: Chance) -> BesmCombatant:
        return with_fresh_turn(combatant) if combatant.values else combatant

    def resolve_due(self, fight: Fight[BesmSheet], batch: Sequence[Due], chance: Chance) -> Fight[BesmSheet]:
        return end_recurrences(super().resolve_due(fight, batch, chance), batch)

    def spend_time(self, fight: Fight[BesmSheet], action: Action) -> Fight[BesmSheet]:
        return take_action(fight) if action.cost is _ACTION and action.actor == fight.turn.who else fight

    def out_of_turn(self, fight: Fight[BesmSheet], action: Action) -> str | None:
        who = fight.turn.who
        if fight.turn.acted and who and action.cost is _ACTION and action.actor == who:
            fighter = fight.combatants[who]
            if not is_down(fighter):
                return Message(no_action_left(fighter), typed="Go on with next.")
        return super().out_of_turn(fight, action)

    def advance_to_attacker(
        self, fight: Fight[BesmSheet], attack: SingleAttack, chance: Chance
    ) -> Fight[BesmSheet]:
        """No time passes while Extra Actions leave the attacker something to do."""
        if fight.combatants[attack.attacker].values[ACTIONS_TAKEN] and self.approach(fight, attack):
            return fight
        return super().advance_to_attacker(fight, attack, chance)

    def reduce_victim(self, combatant: BesmCombatant) -> BesmCombatant:
        return reduce_victim(combatant)

    def actions_in_a_turn(self, combatant: BesmCombatant) -> int:
        return 1 + combatant.sheet.extra_actions

    def approach(self, fight: Fight[BesmSheet], attack: SingleAttack) -> Action | None:
        turn = fight.turn
        if turn.acted or turn.who != attack.attacker or is_down(fight.combatants[turn.who]):
            return None
        return approach(fight, attack)

    def turn_is_spent(self, fight: Fight[BesmSheet]) -> bool:
        return fight.turn.acted

    def targets_of_shots_in_flight(self, fight: Fight[BesmSheet]) -> Iterable[str]:
        entries = (entry for each in fight.combatants.values() for entry in each.due if entry.kind == ARRIVAL)
        return (name for entry in entries for name in ShotInFlight.decode(entry.data).targets)

    def gauges(self, combatant: BesmCombatant) -> Sequence[Gauge]:
        tracks = (HEALTH, ENERGY, *(stat for stat in STATS if combatant.harm[stat]))
        return [Gauge(track, combatant.harm[track], combatant.sheet.full[track]) for track in tracks]

    def status(self, fight: Fight[BesmSheet], combatant: BesmCombatant) -> Sequence[str]:
        lines = [", ".join(f"{name} {value}" for name, value in combat_values(combatant).items())]
        held = chosen_weapon(combatant, None)
        lines.append("No weapon in hand" if held.is_unarmed else f"{held.name} in hand")
        if extra := combatant.sheet.extra_actions:
            is_spent = fight.turn.who == combatant.name and fight.turn.acted
            lines.append(f"{0 if is_spent else actions_left(combatant)} of {1 + extra} actions left")
        if rerolls := combatant.sheet.rerolls:
            lines.append(f"{max(0, rerolls - combatant.values[REROLLS_USED])} of {rerolls} rerolls left")
        if levels := combatant.sheet.force_field:
            lines.append(f"Force Field {field_levels(combatant)} of {levels}")
        for weapon in combatant.sheet.weapons:
            use = WeaponUse(weapon, combatant, fight)
            if facts := list(
                filter(None, (each.card_text(use) for each in weapon.traits_with[WeaponTrait.card_text]))
            ):
                lines.append(f"{weapon.name}: {', '.join(facts)}")
        for track in combatant.harm:
            lost = "damage" if track == HEALTH else f"lost {track.capitalize()}"
            kinds = wounds(combatant, track).items()
            lines += (f"{amount} of the {lost} is {tags_text(tags)}" for tags, amount in kinds if tags)
        return lines

    def stat_block(self, fight: Fight[BesmSheet], combatant: BesmCombatant) -> Sequence[StatGroup]:
        return list(stat_block(fight, combatant))

    def without_secrets(
        self, fight: Fight[BesmSheet], combatant: BesmCombatant, friends: Collection[str]
    ) -> BesmCombatant:
        return without_secrets(fight, combatant, friends)

    def counters(self, combatant: BesmCombatant) -> Mapping[str, str]:
        sheet = combatant.sheet
        found = {FIELD_LOST: "levels knocked off its Force Field"} if sheet.force_field else {}
        if sheet.rerolls:
            found[REROLLS_USED] = "rerolls used in this session"
        for weapon in sheet.weapons:
            found.update(counter for trait in weapon.traits for counter in trait.counters(weapon))
        return found | dict(wound_counters(combatant))

    def distance_text(self, fight: Fight[BesmSheet], one: str, other: str) -> str:
        return metres_text(distance(fight, one, other))

    def time_text(self, fight: Fight[BesmSheet], when: When) -> str:
        ahead = when.time - fight.time
        return (
            f"round {when.time}, in {span_text(ahead)}"
            if ahead >= HOUR // 2
            else super().time_text(fight, when)
        )

    def weapon_names(self, combatant: BesmCombatant) -> list[str]:
        return list(dict.fromkeys((*combatant.sheet.by_name, UNARMED)))

    def weapon_card(self, weapon: str | Data, wielder: BesmSheet | None = None) -> WeaponCard:
        with reading_with(self.registry):
            return weapon_card(weapon, wielder)

    def refit(self, weapon: str | Data, traits: Sequence[TraitUse]) -> str | Data:
        with reading_with(self.registry):
            return refit(weapon, traits)

    def trait_statuses(self, combatant: BesmCombatant) -> Iterable[TraitStatus]:
        return trait_statuses(combatant.sheet)

    def plain_roll(self, text: str) -> PlainRoll[int]:
        return plain_roll(text)
