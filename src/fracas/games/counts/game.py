"""How the Count game plugs into the core."""

from collections.abc import Iterable, Mapping, Sequence

from fracas.core.actions import Action, Cost, Readied
from fracas.core.agenda import Due, run_until, soonest
from fracas.core.chance import Chance
from fracas.core.combatant import Phase, When
from fracas.core.conditions import with_lasting_conditions
from fracas.core.display import Gauge, Listing, StatGroup, Track, WeaponCard
from fracas.core.effects import Harm
from fracas.core.errors import Message
from fracas.core.fight import Distances
from fracas.core.game import Game
from fracas.core.plain_roll import PlainRoll
from fracas.core.spec import Data, reading_with
from fracas.core.traits import Status, TraitStatus, TraitUse
from fracas.games.counts.actions.attacks import DeclareAttack
from fracas.games.counts.actions.gm import Advance, EasePain, RecordMettle
from fracas.games.counts.actions.movement import Move
from fracas.games.counts.actions.other import Abandon, Declare, Wait
from fracas.games.counts.actions.overrides import after_override, without_entries_about
from fracas.games.counts.actions.shooting import Aim, Loose, Ready
from fracas.games.counts.actions.use import UseProperty
from fracas.games.counts.attack.action import CountsAttack
from fracas.games.counts.attack.aim import may_be_charged
from fracas.games.counts.attack.choices import choices_listing
from fracas.games.counts.attack.mettle import is_out, take_pain
from fracas.games.counts.distance import Distance, band_between, band_name
from fracas.games.counts.held_shots import HOLDS_A_SHOT, SHOT_COUNTERS, held_shot, without_shot
from fracas.games.counts.lots import Lot
from fracas.games.counts.plain_roll import ROLL_EXAMPLE, plain_roll
from fracas.games.counts.quick import Quick
from fracas.games.counts.setting import CountsFight, CountsSetting, house_rules
from fracas.games.counts.sheet import PAIN, CountsCombatant, CountsSheet, wielded
from fracas.games.counts.stat_block import protection, stat_block
from fracas.games.counts.state import WAIT, declaration
from fracas.games.counts.tactics.plan import approach, attack_options
from fracas.games.counts.time.clock import run_clock, undeclared_names
from fracas.games.counts.time.scheduled import resolve_count
from fracas.games.counts.traits.hooks import REGISTRY
from fracas.games.counts.weapons.card import weapon_card
from fracas.games.counts.weapons.refit import refit


class Counts(Game[CountsSheet]):
    id = "counts"
    title = "The Count game"
    tracks = (Track(PAIN, "Pain", "Pain"),)
    questions = ("defense", "lots", "mettle", "use")
    open_rolls = ("lots",)
    registry = REGISTRY
    tick = "Count"
    roll_example = ROLL_EXAMPLE
    bands = {distance.value: distance.band for distance in Distance}

    sheet = CountsSheet
    setting = CountsSetting
    attack = CountsAttack
    rest_actions = ("heal",)
    rest_summary = "The rules give no rate of healing. Say how much Pain each character loses."
    care_actions = ("heal", "mettle")
    actions = (
        DeclareAttack,
        Ready,
        Aim,
        Loose,
        Move,
        Declare,
        UseProperty,
        Wait,
        Abandon,
        Advance,
        RecordMettle,
        EasePain,
    )
    quick = Quick
    after_override = staticmethod(after_override)
    without_entries_about = staticmethod(without_entries_about)

    def set_up_combatant(self, combatant: CountsCombatant) -> CountsCombatant:
        return combatant.after(Harm(PAIN, combatant.sheet.pain))

    def set_up_scene(self, fight: CountsFight, attack: CountsAttack) -> CountsFight:
        return fight._replace(distances=Distances(foes=attack.distance.band))

    def carry_over(self, combatant: CountsCombatant) -> CountsCombatant:
        return without_shot(with_lasting_conditions(combatant))

    def harm(self, fight: CountsFight, who: str, track: str, amount: int, chance: Chance) -> CountsFight:
        if amount > 0:
            return take_pain(fight, who, amount, chance)
        return super().harm(fight, who, track, amount, chance)

    def trait_statuses(self, combatant: CountsCombatant) -> Iterable[TraitStatus]:
        for weapon in combatant.sheet.weapons:
            for written, known in weapon.written_properties:
                yield TraitStatus.of(written, type(known) if known else None)
            for note in weapon.notes:
                yield TraitStatus(note, Status.REMINDER, f"It is a note on the {weapon.name}.")

    def defeated(self, combatant: CountsCombatant) -> bool:
        return is_out(combatant)

    def begin(self, fight: CountsFight, chance: Chance) -> CountsFight:
        chance.say("Count {count}. Everyone declares.", count=fight.time)
        return fight

    def advance(self, fight: CountsFight, chance: Chance) -> CountsFight:
        """Run the clock to the next resolution. With nothing on the clock, one Count passes."""
        return run_clock(fight, soonest(fight) or When(fight.time + 1), chance)

    def actors(self, fight: CountsFight) -> Sequence[str]:
        """Reach weapons declare last, since they can be set only against a charge that has been declared."""
        return sorted(undeclared_names(fight), key=lambda who: may_be_charged(fight, who))

    def advance_to_attacker(self, fight: CountsFight, attack: CountsAttack, chance: Chance) -> CountsFight:
        """Stop short of what else is due on the attack's Count, since in a fight the attack comes first."""
        count = fight.time + attack.details(fight).timing.counts
        return run_until(fight, When(count, Phase.TURN_END), chance)

    def out_of_turn(self, fight: CountsFight, action: Action) -> str | None:
        if action.cost is Cost.FREE or (who := action.actor) is None:
            return None
        if is_out(fight.combatants[who]):
            return f"{who} is out of the fight, and cannot act."
        entry = declaration(fight.combatants[who])
        if action.cost is Cost.ACTION and entry and entry.kind != WAIT:
            return Message(
                f"{who} {entry.text} until Count {entry.when.time}.",
                typed="Go on with next, or abandon that.",
                on_page="Wait for the clock, or abandon that.",
            )
        return None

    def resolve_due(self, fight: CountsFight, batch: Sequence[Due], chance: Chance) -> CountsFight:
        return resolve_count(fight, batch, chance)

    def attack_options(self, fight: CountsFight, who: str, target: str) -> Iterable[CountsAttack]:
        return attack_options(fight, who, target)

    def approach(self, fight: CountsFight, attack: CountsAttack) -> Action | None:
        return approach(fight, attack)

    def gauges(self, combatant: CountsCombatant) -> Sequence[Gauge]:
        return [Gauge(PAIN, combatant.harm[PAIN], combatant.sheet.pain_limit)]

    def status(self, fight: CountsFight, combatant: CountsCombatant) -> Sequence[str]:
        sheet, weapon = combatant.sheet, wielded(combatant)
        lines = [f"{weapon.name} (Effort {weapon.efforts_text})"]
        if shot := held_shot(combatant, fight.time):
            lines.append(HOLDS_A_SHOT + (f", Offense {shot.bonus:+d}" if shot.bonus else ""))
        lines.append(f"Protection {protection(combatant)}, Bulk {sheet.total_bulk}")
        if sheet.pain_limit:
            lines.append(f"out at {sheet.pain_limit} Pain (house rule)")
        return lines

    def stat_block(self, fight: CountsFight, combatant: CountsCombatant) -> Sequence[StatGroup]:
        with reading_with(self.registry):
            return list(stat_block(combatant))

    def readied(self, fight: CountsFight, combatant: CountsCombatant) -> Readied | None:
        return Readied(Loose.id, HOLDS_A_SHOT) if held_shot(combatant, fight.time) else None

    def counters(self, combatant: CountsCombatant) -> Mapping[str, str]:
        return SHOT_COUNTERS if any(weapon.ranged for weapon in combatant.sheet.weapons) else {}

    def distance_text(self, fight: CountsFight, one: str, other: str) -> str:
        return band_name(band_between(fight, one, other))

    def house_rules(self, fight: CountsFight) -> Sequence[str]:
        return list(house_rules(fight))

    def listings(self, fight: CountsFight, attack: CountsAttack) -> Sequence[Listing]:
        return [choices_listing(fight, attack.attacker, attack.details(fight))]

    def weapon_names(self, combatant: CountsCombatant) -> list[str]:
        return list(combatant.sheet.weapons_by_name)

    def weapon_card(self, weapon: str | Data, wielder: CountsSheet | None = None) -> WeaponCard:
        with reading_with(self.registry):
            return weapon_card(weapon)

    def refit(self, weapon: str | Data, traits: Sequence[TraitUse]) -> str | Data:
        with reading_with(self.registry):
            return refit(weapon, traits)

    def plain_roll(self, text: str) -> PlainRoll[Lot]:
        return plain_roll(text)
