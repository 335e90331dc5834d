"""What a roll's symbols can buy, and what a plan buys with them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from fracas.core.data_traits.schema import Recipient
from fracas.core.frozen import FrozenMap, interned
from fracas.core.wording import as_words, counted
from fracas.games.starwars.attack.shot import Shot
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.spending.general import ADVANTAGE_OFFERS, THREAT_OFFERS, own_option
from fracas.games.starwars.spending.plans import CRITICAL, SECOND, SECOND_WEAPON, SUPPRESSING_FIRE
from fracas.games.starwars.traits.hooks import UNLIMITED, USUAL_PRICE, Offer
from fracas.games.starwars.traits.modifiers import OnHit

Bought = tuple[str, ...]


class Budget(NamedTuple):
    """Advantage and Triumphs, or Threat and Despairs."""

    points: int
    wilds: int

    def affords(self, prices: Sequence[int]) -> bool:
        """A wild, which is a Triumph or a Despair, covers one of the dearest. The points cover the rest."""
        return sum(sorted(prices, reverse=True)[self.wilds :] if self.wilds else prices) <= self.points


class CriticalTarget(NamedTuple):
    """What a target offers to a critical."""

    first_hit_passes: bool
    later_hits_pass: bool
    rolls: bool
    """Whether its criticals are rolled. A minion's are not, so there is nothing for more to add to."""


@dataclass(frozen=True, eq=False, slots=True)
class PriceList:
    """Equal ones are one object, which many weapons share."""

    offers: FrozenMap[str, Offer]
    """Those of the weapon."""
    general: FrozenMap[str, Offer] = ADVANTAGE_OFFERS
    targets: tuple[CriticalTarget, ...] = ()
    """One for each target, on a hit."""
    extra_hits: tuple[tuple[str, bool], ...] = ()
    """Each purchase that is another hit, and whether it may go to another target."""
    placing: tuple[int, ...] = ()

    def offer(self, name: str) -> Offer | None:
        return self.offers.get(name) or self.general.get(name) or own_option(name)

    def prices(self, bought: Sequence[str]) -> list[int]:
        return [offer.price for name in bought if (offer := self.offer(name))]

    def hits(self, bought: Sequence[str]) -> list[int]:
        """Which target each hit lands on. Unless they are placed, extra hits go round the others and back."""
        hits = [0] if self.targets else []
        for name, spreads in self.extra_hits:
            count = bought.count(name)
            if spreads and len(self.targets) > 1:
                placed = self.placing[:count]
                hits += [*placed, *((n + 1) % len(self.targets) for n in range(len(placed), count))]
            else:
                hits += [0] * count
        return hits

    def wounding(self, bought: Sequence[str]) -> list[int]:
        """The same for the hits that get past soak, and so can carry a critical."""
        hits = self.hits(bought)
        wounding = []
        for number, target in enumerate(hits):
            its = self.targets[target]
            if its.first_hit_passes if hits.index(target) == number else its.later_hits_pass:
                wounding.append(target)
        return wounding

    def most(self, name: str, bought: Sequence[str]) -> int:
        """How many times it may be bought in all, beside those others."""
        offer = self.offer(name)
        if name.startswith(SECOND) and name != SECOND_WEAPON and SECOND_WEAPON not in bought:
            return 0
        if offer and name == CRITICAL:
            wounding = self.wounding(bought)
            return UNLIMITED if any(self.targets[target].rolls for target in wounding) else len(wounding)
        return offer.most if offer else 0

    def allows(self, name: str, bought: Sequence[str], budget: Budget) -> bool:
        return bought.count(name) < self.most(name, bought) and budget.affords(self.prices([*bought, name]))

    def describe(self, bought: Sequence[str], damage: int = 0) -> str:
        """`damage` is that of an extra hit, before soak, where it is worth saying."""
        parts = []
        for name, count in Counter(bought).items():
            if offer := self.offer(name):
                amount = f" of {damage} damage" if damage and name in dict(self.extra_hits) else ""
                parts.append(offer.does + amount + (f" (x{count})" if count > 1 else ""))
        return "; ".join(parts) or "leave it to the table"


GENERAL_PRICES = PriceList(FrozenMap())
THREAT_PRICES = PriceList(FrozenMap(), THREAT_OFFERS)
_one_price_list = interned(PriceList)


@lru_cache(maxsize=1024)
def price_list_for(shot: Shot, successes: int) -> PriceList:
    strike, weapon = shot.strike, shot.strike.weapon
    offers = {}
    for name, offer in _offers(shot, successes > 0).items():
        if offer:
            offers[name] = offer._replace(price=weapon.prices[name]) if name in weapon.prices else offer
    if successes <= 0:
        return _one_price_list(FrozenMap(offers))
    if shot.second_weapon:
        offers[SECOND_WEAPON] = Offer(USUAL_PRICE, f"a hit with {shot.second_weapon.strike.weapon.name}")
        offers |= _second_offers(shot.second_weapon, successes)
    offers[CRITICAL] = Offer(strike.critical_price, "a critical", UNLIMITED)
    targets = []
    bonus = strike.first_hit_bonus
    for target in shot.targets:
        damage = strike.damage(successes, target)
        targets.append(
            CriticalTarget(target.passes(damage + bonus), target.harm(damage) > 0, not target.sheet.minion)
        )
        bonus = 0
    return _one_price_list(
        FrozenMap(offers), ADVANTAGE_OFFERS, tuple(targets), weapon.extra_hits, shot.placing
    )


@lru_cache(maxsize=4096)
def follow(plan: tuple[str, ...], price_list: PriceList, budget: Budget, already: Bought = ()) -> Bought:
    """Each entry is bought once if it is legal and affordable, or with a star as often as it can be."""
    bought = list(already)
    prices = price_list.prices(bought)
    for entry in plan:
        name = entry.removesuffix("*")
        if offer := price_list.offer(name):
            left = price_list.most(name, bought) - bought.count(name)
            for _ in range(left if name != entry else min(left, 1)):
                if not budget.affords([*prices, offer.price]):
                    break
                bought.append(name)
                prices.append(offer.price)
    return tuple(bought)


def _second_offers(shot: Shot, successes: int) -> dict[str, Offer]:
    """The second weapon's critical and qualities, under names of their own. Its hit carries one critical."""
    own, target = price_list_for(shot, successes), shot.targets[0]
    offers = dict(own.offers)
    if target.harm(shot.strike.damage(successes, target) + shot.strike.first_hit_bonus):
        offers[CRITICAL] = offers[CRITICAL]._replace(most=1 if target.sheet.minion else UNLIMITED)
    else:
        del offers[CRITICAL]
    # Only the primary weapon's hit gives a condition to the attacker's own side.
    for each in shot.strike.on_hit:
        if each.on is not Recipient.TARGET:
            offers.pop(each.purchase, None)
    weapon = shot.strike.weapon.name
    return {SECOND + name: each._replace(does=f"{each.does}, with {weapon}") for name, each in offers.items()}


def _offers(shot: Shot, hit: bool) -> dict[str, Offer | None]:
    """What the weapon's qualities offer, in printed order, and then the attacker's other traits."""
    actives = shot.strike.weapon.actives.items()
    if not hit:
        strain = shot.strike.suppressing_fire
        suppress = Offer(1, f"the target suffers {strain} strain") if strain else None
        return {name: quality.offer_on_miss(shot) for name, quality in actives} | {SUPPRESSING_FIRE: suppress}
    return {name: quality.offer(shot) for name, quality in actives} | {
        each.purchase: Offer(each.price, _condition_text(each, shot.targets[0].sheet))
        for each in shot.strike.on_hit
        if each.price is not None
    }


def _condition_text(infliction: OnHit, sheet: Sheet) -> str:
    name, ends = infliction.condition.name, infliction.condition.ends
    who = {Recipient.TARGET: "the target", Recipient.OWNER: "the attacker"}.get(infliction.on, "each ally")
    words = sheet.known_conditions[name].words or f"is {as_words(name)}"
    return f"{who} {words}" + (f" for {counted(ends.time + 1, 'round')}" if ends else "")
