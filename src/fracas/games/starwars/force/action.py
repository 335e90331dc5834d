"""The action that uses a Force power: what it costs, and whether the dice pay for it."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from fracas.core.actions import Choices, CombatantAction, Who
from fracas.core.chance import Chance
from fracas.core.combatant import Source
from fracas.core.effects import Cancel
from fracas.core.errors import InvalidInput, in_field
from fracas.core.fight import Fight
from fracas.core.names import match
from fracas.core.outcome import Outcome
from fracas.core.spec import Data, Name, Rank
from fracas.core.wording import counted
from fracas.games.starwars import destiny
from fracas.games.starwars.attack.action import WeaponAttack
from fracas.games.starwars.crew import distance_to_touch, platform_of, vehicle_of
from fracas.games.starwars.criticals.injuries import FREE_ATTACK, free_attack_on
from fracas.games.starwars.force.commit import why_no_power
from fracas.games.starwars.force.effects import POWER_USES, STRENGTH, Activation, PowerUse
from fracas.games.starwars.force.points import roll_points
from fracas.games.starwars.force.upgrades import Power
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import DESTINY_SPENT, Fighter
from fracas.games.starwars.traits.force import DarkSider
from fracas.games.starwars.turn import after_action

_HURL, _LEAP = "hurl", "leap"


class _Need(NamedTuple):
    """How far a use goes beyond the basic power in one respect."""

    upgrade: str
    amount: int
    ranks: int
    price: int

    @property
    def payments(self) -> int:
        return ceil(self.amount / max(1, self.ranks))


class UseForce(CombatantAction):
    """Use a Force power, with all the Force dice that are not committed."""

    id = "force"
    rare_fields = ("opposite_pips",)

    power: Name
    """One of hurl, disarm, leap, influence, belief, unleash, protect, bind, heal and harm."""
    targets: tuple[Who, ...] = ()
    """By default the nearest foe, or for heal and protect the user."""
    silhouette: Rank = 0
    """The size of what is hurled."""
    objects: Annotated[Rank, Field(ge=1)] = 1
    """How many objects are hurled. Several work as Auto-fire."""
    extras: tuple[Name, ...] = ()
    """What to buy with spare Force points, in order: strength, medicine, ensnare, burn, critical or any."""
    opposite_pips: bool = False
    """Plan to use dark pips where they help, or for a dark sider light ones."""
    destiny: bool = False
    """Spend a Destiny point, if there is one, to upgrade the power's Discipline check."""

    @property
    def _use(self) -> PowerUse:
        return POWER_USES[self.power]

    @classmethod
    def choices(cls, fight: Fight[Sheet], field: str, given: Data) -> Choices | None:
        owner = fight.combatants.get(str(given.get("who") or fight.turn.who))
        if field != "power" or not owner:
            return None
        return Choices(
            tuple(name for name, use in POWER_USES.items() if owner.sheet.has_use(use.power, name))
        )

    def completed(self, fight: Fight[Sheet]) -> Self:
        with in_field("power"):
            name = match("power", self.power, [*POWER_USES, Power.MOVE.value])
        name = _HURL if name == Power.MOVE else name
        use = POWER_USES[name]
        with in_field("extras"):
            extras = tuple(dict.fromkeys(match(f"extra of {name}", each, use.extras) for each in self.extras))
        if name != _HURL and (self.silhouette or self.objects > 1):
            raise InvalidInput("only hurl takes `silhouette` and `objects`. Leave them out.")
        if self.destiny and not use.rolls_check:
            raise InvalidInput(f"{name} has no check to upgrade. Leave it out.", field="destiny")
        foes = sorted(
            (foe.name for foe in fight.foes(self.who)), key=lambda foe: fight.distance(self.who, foe)
        )
        targets = tuple(dict.fromkeys(self.targets or ([self.who] if use.on_friends else foes[:1])))
        if not targets or (self.who in targets and not use.on_friends):
            raise InvalidInput(f"name someone other than {self.who}.", field="targets")
        most = self.objects if name == _HURL else len(targets) if use.magnitude_price else 1
        if len(targets) > most:
            raise InvalidInput(f"{name} has {counted(most, 'target')} here. Name fewer.", field="targets")
        return self.model_copy(update={"power": name, "targets": targets, "extras": extras})

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        user, power = fight.combatants[self.who], self._use.power
        for use in (self.power, *(each for each in self.extras if each != STRENGTH)):
            if reason := why_no_power(user, power, use):
                return reason
        if power is Power.HEAL and user.sheet.ranks_in(DarkSider):
            return f"{self.who} is a dark sider, and cannot heal."
        if power is Power.PROTECT and user.sheet.ranks_in(DarkSider) and self.targets != (self.who,):
            return f"{self.who} is a dark sider, and can protect nobody else."
        if self.power == _LEAP and (vehicle := vehicle_of(fight, user)):
            return f"{self.who} is aboard {vehicle.name}. Get out first, with `leave-seat`."
        for name in self.targets:
            if reason := self._why_not_on(fight, fight.combatants[name]):
                return reason
        lacking = [
            need.upgrade
            for need in self._needs(fight)
            if not need.ranks or (need.payments > 1 and power is not Power.MOVE)
        ]
        if STRENGTH in self.extras and not user.sheet.upgrades_of(power).strength:
            lacking.append("Strength")
        if lacking:
            return f"That needs more {lacking[0]} in {power.title()} than {self.who} has in `force_upgrades`."
        return None

    def _why_not_on(self, fight: Fight[Sheet], target: Fighter) -> str | None:
        use, name, sheet = self._use, target.name, target.sheet
        if (vehicle := platform_of(fight, name)).name not in (name, platform_of(fight, self.who).name):
            return f"{name} is aboard {vehicle.name}, and out of reach."
        if use.living_only and (sheet.droid or sheet.vehicle or target.has("dead")):
            return f"{use.power.title()} works only on the living, and {name} is not."
        if sheet.vehicle and not use.on_vehicles:
            return f"{name} is a vehicle, and {self.power} works only on a character."
        return None

    def field_relevance(self, fight: Fight[Sheet]) -> Mapping[str, object]:
        use = POWER_USES.get(self.power)
        return {
            "silhouette": self.power == _HURL,
            "objects": self.power == _HURL,
            "extras": use and use.extras,
            "destiny": use and use.rolls_check and fight.setting.destiny is not None,
        }

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        attack = WeaponAttack(attacker=self.who, targets=self.targets, destiny=self.destiny)
        return self.resolve_as(attack, fight, chance)

    def resolve_as(self, attack: WeaponAttack, fight: Fight[Sheet], chance: Chance) -> Outcome:
        """`attack` is the declaration for a power that rolls an attack."""
        use, who = self._use, self.who
        needs = list(self._needs(fight))
        price = use.price + sum(need.payments * need.price for need in needs)
        parts = "".join(f", {need.payments * need.price} for {need.upgrade}" for need in needs)
        chance.say("{who} uses {power}.", who=who, power=use.power.title())
        chance.note("Force points", "{basic} for the power{parts}", shows=who, basic=use.price, parts=parts)
        if use.power not in fight.combatants[who].sheet.force_upgrades:
            template = (
                "no `force_upgrades` are given, so {who} has every use of it, with no ranks in any upgrade"
            )
            chance.ruling(use.power.title(), template, shows=who, who=who)
        most = price + sum(use.extras[each] for each in self.extras)
        fight = destiny.with_allowance(fight, who, 1)
        fight, (points, from_dark) = roll_points(fight, who, price, most, self.opposite_pips, chance)
        if attack.destiny and fight.combatants[who].values[DESTINY_SPENT]:
            chance.ignore("Destiny", "the pips took this check's one point, so it is not upgraded", shows=())
            attack = attack.model_copy(update={"destiny": False})
        if points < price or not use.rolls_check:
            fight = destiny.flip_spent(fight, chance)
            fight = fight.put(after_action(fight.combatants[who], chance))
        if points < price:
            chance.say("The Force dice give too few points.")
            if free_attack_on(fight.combatants[self.targets[0]], who, use.weapon):
                fight = fight.apply(self.targets[0], Cancel(FREE_ATTACK))
            return Outcome(fight, False)
        bought = []
        for extra in self.extras:
            if price + use.extras[extra] <= points:
                price += use.extras[extra]
                bought.append(extra)
            else:
                chance.ignore("Force points", "too few are left for {extra}", shows=who, extra=extra)
        user = fight.combatants[who]
        activation = Activation(
            user=user,
            targets=self.targets,
            extras=tuple(bought),
            strength=user.sheet.upgrades_of(use.power).strength,
            points=price,
            from_dark=from_dark,
            silhouette=self.silhouette,
            objects=self.objects,
            attack=attack,
        )
        outcome = use.effect(fight, activation, chance)
        for name in () if use.is_attack else self.targets:
            chance.credit(
                Source(who, use.power.title()), fight.combatants[name], outcome.fight.combatants[name]
            )
        return outcome

    def _needs(self, fight: Fight[Sheet]) -> Iterator[_Need]:
        use, sheet = self._use, fight.combatants[self.who].sheet
        ranks = sheet.upgrades_of(use.power)
        farthest = max(distance_to_touch(fight, self.who, each) for each in self.targets)
        count = max(self.objects, len(self.targets))
        needs = (
            _Need("Range", farthest - use.reach, ranks.range, use.range_price_for(sheet)),
            _Need("Magnitude", count - 1, ranks.magnitude, use.magnitude_price or 0),
            _Need("Strength", self.silhouette, ranks.strength, 1),
        )
        return (need for need in needs if need.amount > 0)
