"""The qualities that Advantage or a Triumph sets off."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from fracas.core.combatant import AgendaEntry, Condition, Phase, When
from fracas.core.effects import AddValue, Effect, Inflict, Mark, Schedule
from fracas.core.traits import ANY_RANK
from fracas.core.wording import counted
from fracas.games.starwars.dice import DiceChange
from fracas.games.starwars.fire import BURNING, CHEMICAL, Ignite, new_fire
from fracas.games.starwars.saved import GuidedShot
from fracas.games.starwars.state import WEAR, Give, Moment, Strain
from fracas.games.starwars.traits.hooks import UNLIMITED, USUAL_PRICE, ActiveQuality, Offer

if TYPE_CHECKING:
    from fracas.games.starwars.attack.shot import Shot, Strike, Target

MISSILE = "missile"


class AutoFire(ActiveQuality):
    """With `auto_fire` the check is one die harder, and each 2 Advantage buys a hit on any named target."""

    name = "Auto-fire"
    mode = "auto_fire"
    extra_hit = spreads = True
    left_to_gm = "Who is the first target, where one is harder to hit and another has more defense."

    def on_attack(self, auto_fire: bool) -> DiceChange | None:
        return DiceChange(self.name, difficulty=1) if auto_fire else None

    def offer(self, shot: Shot) -> Offer | None:
        return Offer(USUAL_PRICE, "an extra hit", UNLIMITED) if shot.auto_fire else None


class AutoFireOnly(AutoFire):
    """Auto-fire that cannot be turned off."""

    name = "Auto-fire (Only)"
    forces_mode = True
    conflicts = ("Auto-fire",)


class Linked(ActiveQuality):
    """Each 2 Advantage buys another hit on the same target, up to its rating."""

    name = "Linked"
    legal_ranks = ANY_RANK
    extra_hit = True

    def offer(self, shot: Shot) -> Offer:
        return Offer(USUAL_PRICE, "an extra hit", self.rating)


class Blast(ActiveQuality):
    """For 2 Advantage, all who are engaged with the target take its rating plus the successes.

    On a miss, for 3 Advantage, they and the target take its rating.
    """

    name = "Blast"
    legal_ranks = ANY_RANK
    left_to_gm = "Whether a small room puts more people in the blast: name them as enclosed."

    def offer(self, shot: Shot) -> Offer | None:
        return self._offer(shot, USUAL_PRICE, "all around the target")

    def offer_on_miss(self, shot: Shot) -> Offer | None:
        return self._offer(shot, 3, "the target and all around")

    def _offer(self, shot: Shot, price: int, whom: str) -> Offer | None:
        if shot.holds_blast:
            return None
        return Offer(price - shot.strike.blast_discount, f"Blast {self.rating} catches {whom}")

    def blast_damage(self) -> int:
        return self.rating


class Burn(ActiveQuality):
    """For 2 Advantage, the target takes the base damage again as its turn starts, for a round per rank."""

    name = "Burn"
    legal_ranks = ANY_RANK
    left_to_gm = "The ground that a victim rolls on, and whether there is water to jump into."

    def offer(self, shot: Shot) -> Offer:
        return Offer(USUAL_PRICE, f"the target burns for {counted(self.rating, 'round')}")

    def burn_rounds(self) -> int:
        return self.rating

    def on_trigger(self, strike: Strike, target: Target, moment: Moment) -> Iterable[Effect]:
        first, last = (When(moment.next_turn + later, Phase.TURN_START) for later in (0, self.rating - 1))
        detail = CHEMICAL if strike.weapon.chemical else ""
        burning = Condition(BURNING, last, strike.burn(target), detail)
        yield Ignite(new_fire(burning, target.track, first, strike.source))


class Guided(ActiveQuality):
    """On a miss, for 3 Advantage, it attacks again as the round ends, with its rating in Ability dice."""

    name = "Guided"
    legal_ranks = ANY_RANK
    spoofable = True
    left_to_gm = "What can spoof it, and how much defense that gives."

    def offer_on_miss(self, shot: Shot) -> Offer:
        return Offer(3, "the shot comes round again as the round ends")

    def on_trigger(self, strike: Strike, target: Target, moment: Moment) -> Iterable[Effect]:
        when = When(moment.now + strike.is_later_pass)
        declared = strike.plan, strike.stun, strike.zone, strike.spares_friends, strike.damage_bonus
        data = GuidedShot(self.rating, *declared, strike.critical_bonus + target.critical_bonus).encode()
        yield Inflict(Condition("tracked", when))
        yield Schedule(AgendaEntry(when, MISSILE, f"{strike.weapon.name} comes round", data, strike.source))


class Knockdown(ActiveQuality):
    """For 2 Advantage, and 1 more per point of silhouette above 1, the target falls prone."""

    name = "Knockdown"

    def offer(self, shot: Shot) -> Offer | None:
        sheet = shot.targets[0].sheet
        if sheet.vehicle:
            return None
        return Offer(USUAL_PRICE + max(0, sheet.silhouette - 1), "the target falls prone")

    def on_trigger(self, strike: Strike, target: Target, moment: Moment) -> Iterable[Effect]:
        yield Give(Condition("prone"), moment)


class Stun(ActiveQuality):
    """For 2 Advantage, the target suffers its rating in strain, which soak does not lessen."""

    name = "Stun"
    ambiguous_without_rating = '"Stun 2", "Stun Damage" or "Stun Setting"'
    legal_ranks = ANY_RANK

    def offer(self, shot: Shot) -> Offer | None:
        if shot.targets[0].sheet.vehicle:
            return None
        return Offer(USUAL_PRICE, f"the target suffers {self.rating} strain")

    def on_trigger(self, strike: Strike, target: Target, moment: Moment) -> Iterable[Effect]:
        yield Strain(target.sheet.involuntary_strain(self.rating))


class DroidStun(Stun):
    """Stun that works only on a droid."""

    name = "Stun (Droid only)"
    spellings = ("Stun Droid", "Stun (Droids only)")
    conflicts = ("Stun",)
    ambiguous_without_rating = ""

    def offer(self, shot: Shot) -> Offer | None:
        return super().offer(shot) if shot.targets[0].sheet.droid else None


class Sunder(ActiveQuality):
    """Each Advantage damages an item of the target's by a step: minor, moderate, major, destroyed."""

    name = "Sunder"
    breaks_items = True

    def offer(self, shot: Shot) -> Offer | None:
        if not shot.item_steps:
            return None
        return Offer(1, f"the target's {shot.strike.item} is damaged a step", shot.item_steps)

    def on_trigger(self, strike: Strike, target: Target, moment: Moment) -> Iterable[Effect]:
        yield AddValue(WEAR + strike.item)
        yield Mark("sundered")
