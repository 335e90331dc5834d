"""Traits that change the attack and defence rolls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from fracas.core.actions import PricedOption
from fracas.core.chance import Chance
from fracas.core.combatant import EMPTY_HANDED, IN_HAND, AgendaEntry, Condition
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.effects import Effect, Schedule, SetValue
from fracas.core.traits import ANY_RANK
from fracas.games.besm.blow import Blow, Manoeuvre, Shot
from fracas.games.besm.codecs import HOMING_RETURN, ReturningShot, encode_shot
from fracas.games.besm.dice import MAJOR, MINOR, counted_edge, edge_text
from fracas.games.besm.durations import later
from fracas.games.besm.state import DISARMED, JAMMED, PRONE, TRACKED, BesmCombatant
from fracas.games.besm.traits.costs import Ammo
from fracas.games.besm.traits.hooks import (
    AttackChoices,
    Enhancement,
    FiringMode,
    Limiter,
    WeaponTrait,
    WeaponUse,
    ranks,
)

if TYPE_CHECKING:
    from fracas.games.besm.weapons.design import Design
    from fracas.games.besm.weapons.model import Weapon


class Accurate(Enhancement):
    """A minor edge on the attack roll, or at 2 a major edge."""

    name = "Accurate"
    legal_ranks = ranks(1, 2)
    usual_on_items = True

    def accuracy(self) -> int:
        return self.ranks


class Unreliable(Limiter):
    """A natural 2, 2-3 or 2-4 on the kept dice cancels the attack and jams the weapon."""

    name = "Unreliable"
    legal_ranks = ranks(1, 3)

    def jams_on(self) -> int:
        return 1 + self.ranks

    def on_jam(self, use: WeaponUse) -> Iterator[Effect]:
        yield GiveCondition(
            Condition(JAMMED, detail=use.weapon.name), use.fight.start_of_turn(use.owner.name)
        )


class Spreading(Enhancement):
    """The defence has a major obstacle, and each rank can catch one more target nearby."""

    name = "Spreading"
    legal_ranks = ANY_RANK

    def extra_targets(self) -> float:
        return self.ranks

    def defence_edge(self) -> int:
        return -MAJOR


class Autofire(Enhancement):
    """A second hit at a margin of 4, and one more for every 3 beyond. It can spray as Spreading 1
    instead, or with Ammo fire single shots."""

    name = "Autofire"
    legal_ranks = ranks(3)
    allows = ("spray", "single_shot")

    def in_mode(self, mode: FiringMode) -> Iterable[WeaponTrait]:
        return {FiringMode.USUAL: (self,), FiringMode.SPRAY: (Spreading(1),), FiringMode.SINGLE_SHOT: ()}[
            mode
        ]

    def refusal(self, use: WeaponUse, attack: AttackChoices) -> str | None:
        if attack.single_shot and not use.weapon.design.has(Ammo):
            return f"{use.weapon.name} cannot fire single shots: only Autofire with the Ammo limiter can."
        return None

    def priced_options(self, weapon: Weapon) -> Iterator[PricedOption]:
        yield PricedOption("spray", True, "Spray", "a second target, in place of extra hits")
        if weapon.design.has(Ammo):
            yield PricedOption("single_shot", True, "Single shot", "saves Ammo, with no extra hits")

    def extra_hits(self, margin: int) -> int:
        return (margin - 1) // 3 if margin > 0 else 0


class Flexible(Enhancement):
    """Can trip or disarm in place of damage: at a major obstacle, at 2 a minor one, at 3 none."""

    name = "Flexible"
    legal_ranks = ranks(1, 3)
    allows = ("manoeuvre",)

    @property
    def edge(self) -> int:
        return self.ranks - 3

    def priced_options(self, weapon: Weapon) -> Iterator[PricedOption]:
        price = f"no damage, and a {edge_text(self.edge)}" if self.edge else "no damage"
        return (PricedOption("manoeuvre", each.value, each.capitalize(), price) for each in Manoeuvre)

    def attack_edge(self, attack: AttackChoices, target: BesmCombatant, chance: Chance) -> int:
        return counted_edge(self.name, self.edge, "the attack", chance) if attack.manoeuvre else 0

    def in_place_of_damage(
        self, blow: Blow, victim: BesmCombatant, chance: Chance
    ) -> Sequence[Effect] | None:
        return tuple(_trip_or_disarm(victim, blow, chance)) if blow.delivery.manoeuvre else None


def _trip_or_disarm(victim: BesmCombatant, blow: Blow, chance: Chance) -> Iterator[Effect]:
    who = victim.name
    if blow.delivery.manoeuvre == Manoeuvre.TRIP:
        chance.note("Trip", "{who} is pulled down, in place of damage", shows=(), who=who)
        yield blow.give(who, Condition(PRONE))
    elif held := victim.weapon():
        chance.note("Disarm", "{who} drops {weapon}, in place of damage", shows=(), who=who, weapon=held.name)
        yield blow.give(who, Condition(DISARMED, detail=held.name))
        yield SetValue(IN_HAND, EMPTY_HANDED)
    else:
        chance.ignore("Disarm", "{who} holds no weapon", shows=(), who=who)


class Homing(Enhancement):
    """A minor edge, or at 2 a major one. A miss by no more than its rank comes back once, next round.
    Undetectable defeats it and Sensory Block hinders it."""

    name = "Homing"
    legal_ranks = ranks(1, 2)
    detail_hint = "the sense that it tracks by"
    reads = ("sensory_block_obstacle",)

    def warnings(self, design: Design) -> Iterator[str]:
        if not self.detail:
            yield 'Homing should name the sense that it tracks by, as in "Homing: radar".'

    def attack_edge(self, attack: AttackChoices, target: BesmCombatant, chance: Chance) -> int:
        if target.sheet.hides_from(self.detail):
            chance.ignore(self.name, "it cannot sense {who}", shows=target.name, who=target.name)
            return 0
        edge = counted_edge(self.name, self.ranks, "the attack", chance)
        if not target.sheet.blocks(self.detail):
            return edge
        template = "the game master says how much it hinders"
        chance.ruling("Sensory Block", template, shows=target.name)
        block = -attack.sensory_block_obstacle
        return edge + counted_edge("Sensory Block", block, "the attack", chance, shows=target.name)

    def near_miss(self, target: BesmCombatant) -> int:
        return 0 if target.sheet.hides_from(self.detail) else self.ranks

    def on_near_miss(self, shot: Shot, target: str, chance: Chance) -> Iterator[Effect]:
        blow = shot.blow.against(target)
        when = later(blow.time, 1)
        chance.note(self.name, "a near miss: it turns, to try once more next round", shows=())
        yield blow.give(target, Condition(TRACKED, when))
        data = ReturningShot(blow.source.who, encode_shot(shot._replace(blow=blow))).encode()
        yield Schedule(AgendaEntry(when, HOMING_RETURN, f"{blow.weapon.name} returns", data))

    def immunity(self, blow: Blow, victim: BesmCombatant) -> str | None:
        hidden = blow.rules.undetectable_is_immune and victim.sheet.hides_from(self.detail)
        return f"{victim.name} is Undetectable to {self.detail}" if hidden else None


class Inconspicuous(Enhancement):
    """Other sides are not told who made the attack. A target who knows of the danger defends at a minor
    obstacle."""

    name = "Inconspicuous"
    conceals_attacker = True
    legal_ranks = ranks(3)
    left_to_gm = "whether it gains surprise"

    def defence_edge(self) -> int:
        return -MINOR


class Indirect(Enhancement):
    """Can be lobbed, at a minor obstacle, at a hidden target that someone has located."""

    name = "Indirect"
    needs = ("Range",)
    allows = ("indirect",)
    reads = ("located",)

    def priced_options(self, weapon: Weapon) -> Iterator[PricedOption]:
        yield PricedOption("indirect", True, "Lob it", f"a {edge_text(-MINOR)}")

    def bars_superstrength(self) -> bool:
        return True

    def refusal(self, use: WeaponUse, attack: AttackChoices) -> str | None:
        if attack.indirect and not attack.located:
            return "Indirect fire needs the target located, by a sensor or a spotter."
        return None

    def attack_edge(self, attack: AttackChoices, target: BesmCombatant, chance: Chance) -> int:
        if attack.indirect:
            return counted_edge(self.name, -MINOR, "the attack", chance)
        chance.ignore(self.name, "fired directly, so there is no obstacle", shows=())
        return 0


class Potent(Enhancement):
    """+1 a rank on a Stat or Skill roll made with the weapon, never on the attack."""

    name = "Potent"
    legal_ranks = ranks(1, 6)
    strict_ranks = False
    left_to_gm = "which Stat and Skill rolls it helps"

    def check_bonus(self) -> int:
        return self.ranks
