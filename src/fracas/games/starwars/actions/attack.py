"""The attack as users give it: with a weapon, or with a Force power that is aimed at a foe."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Self

from pydantic import Field

from fracas.core.actions import Choices, PricedOption
from fracas.core.chance import Chance
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.spec import Data, Name, Rank
from fracas.games.starwars.attack import form
from fracas.games.starwars.attack.action import WeaponAttack
from fracas.games.starwars.force.action import UseForce
from fracas.games.starwars.force.effects import POWER_USES
from fracas.games.starwars.sheet import Sheet

_OF_A_POWER = ("silhouette", "objects", "extras", "opposite_pips")
_OF_ANY_POWER = {"attacker", "targets", "range", "destiny", "power", *_OF_A_POWER}
_OF_A_WEAPON = {"weapon", "auto_fire", "stun", "second_weapon", "sniper_shot", "pool"}


class Attack(WeaponAttack):
    """Attack with a weapon."""

    weapon_fields = (*WeaponAttack.weapon_fields, "power", *_OF_A_POWER)
    rare_fields = form.RARE_FIELDS

    power: Name | None = None
    """A Force power to use in place of a weapon, such as "hurl", "unleash" or "bind"."""
    silhouette: Rank = 0
    """The size of what is hurled."""
    objects: Annotated[Rank, Field(ge=1)] = 1
    """How many objects are hurled."""
    extras: tuple[Name, ...] = ()
    """What the power buys with spare Force points, in order."""
    opposite_pips: bool = False
    """Plan to use dark pips where they help, or for a dark sider light ones."""

    __hash__ = WeaponAttack.__hash__

    @classmethod
    def choices(cls, fight: Fight[Sheet], field: str, given: Data) -> Choices | None:
        if field == "power":
            return Choices(tuple(name for name, use in POWER_USES.items() if not use.on_friends), False)
        return super().choices(fight, field, given)

    def completed(self, fight: Fight[Sheet]) -> Self:
        given = self.model_dump(exclude_defaults=True).keys()
        if not self.power:
            if stray := next((each for each in _OF_A_POWER if each in given), None):
                raise InvalidInput("is for a Force power. Name one in `power`, or leave it out.", field=stray)
            return super().completed(fight)
        use = self._as_force_action().completed(fight)
        if POWER_USES[use.power].on_friends:
            raise InvalidInput(
                f"{use.power} is no attack. In a fight, use the action `force`.", field="power"
            )
        unread = given & _OF_A_WEAPON if POWER_USES[use.power].is_attack else given - _OF_ANY_POWER
        if unread:
            raise InvalidInput(f"does nothing with {use.power}. Leave it out.", field=min(unread))
        return self.model_copy(update={"power": use.power, "targets": use.targets, "extras": use.extras})

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        if self.power:
            return self._as_force_action().refusal(self._at_its_range(fight))
        return WeaponAttack.refusal(self, fight)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        if not self.power:
            return WeaponAttack.resolve(self, fight, chance)
        outcome = self._as_force_action().resolve_as(self, self._at_its_range(fight), chance)
        return outcome._replace(fight=outcome.fight.with_distances(fight.distances))

    def source_name(self, fight: Fight[Sheet]) -> str:
        return POWER_USES[self.power].weapon if self.power else super().source_name(fight)

    def _as_force_action(self) -> UseForce:
        fields = {name: getattr(self, name) for name in ("targets", "destiny", "power", *_OF_A_POWER)}
        return UseForce.model_construct(who=self.attacker, **fields)

    def _at_its_range(self, fight: Fight[Sheet]) -> Fight[Sheet]:
        if not self.range:
            return fight
        return fight.spaced(self.attacker, self.targets[:1], self.distance(fight, self.targets[0]))

    # For the table's form

    def field_relevance(self, fight: Fight[Sheet]) -> Mapping[str, object]:
        # The table has the action `force` for powers.
        return form.field_relevance(self, fight) | dict.fromkeys(("power", *_OF_A_POWER), False)

    def priced_options(self, fight: Fight[Sheet]) -> Iterator[PricedOption]:
        return form.priced_options(self, fight)

    def takes_several_targets(self, fight: Fight[Sheet]) -> bool:
        return bool(self.auto_fire or self.power or self.weapon_in(fight).always_auto_fires)
