"""A weapon as a scenario gives it."""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, ModelWrapValidatorHandler, model_validator

from fracas.core import limits
from fracas.core.errors import InvalidInput, Message
from fracas.core.names import clean_text, name_key, truncate
from fracas.core.spec import Amount, Length, LenientEnum, Modifier, Name, Rank, Record, Spec, reading_with
from fracas.core.trait_registry import TraitRegistry
from fracas.games.gurps.traits.hooks import REGISTRY, Enhancement, GurpsCondition
from fracas.games.gurps.traits.listed import ListedTrait, read_trait
from fracas.games.gurps.weapons.damage_line import PHYSICAL, divisor_text, parse_damage, read_divisor
from fracas.games.gurps.weapons.field_traits import BOMBARDMENT_SKILLS, FEWEST_CYCLES, USUAL_DURATION
from fracas.games.gurps.weapons.figures import could_be_thousands, has_odd_comma, read_duration, read_range
from fracas.games.gurps.weapons.statline import RESISTANCE, SECOND_ATTACK_KEYS, read_line

_CONDITION_NAMES = {
    **dict.fromkeys(("stun", "stunning"), "stunned"),
    "unconsciousness": "unconscious",
    "daze": "dazed",
    "paralysis": "paralyzed",
    "euphoria": "euphoric",
    "nausea": "nauseated",
    "blindness": "blinded",
    "deafness": "deafened",
}
"""The conditions that the book names with a noun."""
PARRY_LETTERS = {"U": "Unbalanced", "F": "Fencing"}
LEAST_PARRY_SCORE = 4
"""No weapon in the book adds this much, so such a figure is probably a finished Parry."""


class Resistance(NamedTuple):
    modifier: int
    armor_divisor: Fraction

    def __str__(self) -> str:
        return f"HT{self.modifier:+}".removesuffix("+0") + divisor_text(self.armor_divisor)


def parse_resistance(text: str) -> Resistance:
    found = RESISTANCE.fullmatch(clean_text(text))
    if not found:
        raise InvalidInput(f'"{truncate(text)}" is not a resistance roll. Write it as "HT-2" or "HT-3(0.5)".')
    modifier = int((found["modifier"] or "0").replace(" ", ""))
    limits.RANK.check(abs(modifier))
    return Resistance(modifier, read_divisor(found["divisor"]))


def _reach(value: object) -> object:
    """The longest of the book's `C,1` or `1-3*`."""
    if isinstance(value, str) and re.fullmatch(
        r"(c|\d{1,6})\*?([ ,-]+\d{1,6}\*?)*", clean_text(value).lower()
    ):
        return max(map(int, re.findall(r"\d+", clean_text(value))), default=0)
    return value


def _parry(value: object) -> object:
    """The book's `0U`, `-1` or `No`."""
    if value is False or (isinstance(value, str) and name_key(value) in ("no", "false")):
        return "no"
    return value.strip().rstrip("UFuf") if isinstance(value, str) else value


def _with_parry_trait(table: dict[str, Any]) -> dict[str, Any]:
    marked, traits = re.search(r"\d([UF])", str(table.get("parry")).upper()), table.get("traits", ())
    traits = [traits] if isinstance(traits, str) else traits
    if not (marked and isinstance(traits, list | tuple)):
        return table
    name = PARRY_LETTERS[marked[1]]
    return table if name in traits else table | {"traits": [*traits, name]}


def _condition(effect: str) -> str:
    registry = REGISTRY.in_force()
    if registry.homebrew and (known := registry.find(GurpsCondition, effect)):
        return known.name
    identifier = re.sub(r"[\W_]+", "_", clean_text(effect).lower()).strip("_")
    if not identifier:
        raise InvalidInput('name the effect with a word, such as "coughing".')
    return _CONDITION_NAMES.get(identifier, identifier)


def _offer_afflictions(schema: dict[str, Any]) -> None:
    conditions = REGISTRY.in_force().of(GurpsCondition)
    others = (name for name, each in conditions.items() if each.is_affliction and name != "stunned")
    schema["examples"] = ["stunned", *others]


def _range(value: object) -> object:
    return read_range(value.replace(",", "") if isinstance(value, str) and has_odd_comma(value) else value)


def _doubtful_figures(table: Mapping[str, Any]) -> Iterator[str]:
    """A warning for each figure that could mean two things, which says how it is read."""
    cone = table.get("cone")
    for figure in (table.get("area"), *(cone.values() if isinstance(cone, Mapping) else ())):
        if isinstance(figure, str) and could_be_thousands(figure):
            yield f'"{figure}" is read as {float(figure):g}. If {figure.replace(".", "")} is meant, say so.'
    for figure in map(table.get, ("half_damage", "min_range", "max_range")):
        if isinstance(figure, str) and has_odd_comma(figure):
            yield f'"{figure}" is read as {_range(figure)}. For a fraction, use a point and not a comma.'


def _switch(usual: object, read: Callable[[object], object] = lambda value: value) -> BeforeValidator:
    """For a field that also takes true, which means its usual value, and false."""
    return BeforeValidator(lambda value: usual if value is True else None if value is False else read(value))


def _bombardment(skill: int) -> int:
    if skill not in BOMBARDMENT_SKILLS:
        raise InvalidInput(f"Bombardment has no skill {skill}. Give 8, 10, 12 or 14.")
    return skill


def _second_attack(line: object) -> object:
    example = 'Write it as "2d tox" or "HT-2, effect coughing".'
    if not isinstance(line, str) or not line.strip():
        raise InvalidInput(f"give its damage or its roll to resist. {example}")
    table = read_line(line)
    if others := sorted(table.keys() - SECOND_ATTACK_KEYS):
        raise InvalidInput(f'it cannot have a "{others[0]}" of its own. {example}')
    if not table.keys() & {"damage", "resist"}:
        raise InvalidInput(f"it has no damage and no roll to resist. {example}")
    Weapon.read(table)
    return clean_text(line).replace(";", ",")


class WallKind(LenientEnum):
    PERMEABLE = "permeable"
    RIGID = "rigid"


class SpellKind(LenientEnum):
    MISSILE = "missile"
    AREA = "area"


Seconds = Annotated[Amount, Field(ge=1), BeforeValidator(read_duration, json_schema_input_type=Amount | str)]
SecondAttack = Annotated[str, BeforeValidator(_second_attack)]
Range = Annotated[float | str, BeforeValidator(_range)]
AtLeastOne = Annotated[Rank, Field(ge=1)]


class ConeSize(Spec):
    range: Annotated[Length, Field(gt=0)] | None = None
    """How far it reaches, in yards. By default the weapon's `max_range`."""
    width: Annotated[Length, Field(gt=0)] | None = None
    """How wide it is at that range. Left out, it spreads a yard per yard."""


class Weapon(Record):
    """With `reach` it is a melee weapon, and without it a ranged one."""

    name: Name = "Weapon"
    skill: Rank | None = None
    """The wielder's level with it. It cannot be used without one."""
    defaults: tuple[Name, ...] = ()
    """The skills that it is used with: ["Axe/Mace", "Flail-4"]. With no `skill`, its wielder's best counts.
    """
    damage: Annotated[str, AfterValidator(lambda text: str(parse_damage(text)))] | None = None
    """As the book prints it: "4d burn", "sw+2 cut", "6dx2(2) cr ex [3d]"."""
    acc: Rank = 0
    """Accuracy, which aiming adds."""
    bulk: Annotated[Modifier, AfterValidator(lambda bulk: -abs(bulk))] = 0
    """The penalty to a shot in a Move and Attack, if it is worse than -2."""
    half_damage: Range | None = None
    """1/2D: yards, or a multiple of ST such as "x2"."""
    max_range: Range | None = None
    """Yards, miles such as "3 mi", or a multiple of ST such as "x3.5"."""
    min_range: Range | None = None
    """It cannot be aimed at anything nearer than this."""
    area: Annotated[Length, Field(gt=0)] | None = None
    """The radius of an area effect, in yards."""
    emanation: bool = False
    """Whether its area spreads from the attacker, who is spared and makes no roll."""
    cone: ConeSize | None = None
    """A cone's range and width."""
    dissipation: bool = False
    """Whether an area or a cone weakens with distance."""
    resist: Annotated[str, AfterValidator(lambda text: str(parse_resistance(text)))] | None = None
    """The roll that avoids its effect: "HT-2", or with an armor divisor "HT-3(0.5)"."""
    effect: Annotated[Name, AfterValidator(_condition), Field(json_schema_extra=_offer_afflictions)] = (
        "stunned"
    )
    """The condition of those who fail to resist."""
    resistible: bool = False
    """Whether the roll to resist avoids its damage too, as with many poisons."""
    ignores_dr: bool = False
    """Whether it passes armor and cover, as gas does."""
    persistent: Annotated[AtLeastOne | None, _switch(USUAL_DURATION, read_duration)] = None
    """The seconds for which its area stays on the map. The usual number is 10."""
    drifting: bool = False
    """Whether its persistent area moves with the wind."""
    mobile: Annotated[AtLeastOne | None, _switch(1)] = None
    """The yards that its maker can move its persistent area in a second."""
    wall: Annotated[WallKind | None, _switch(WallKind.PERMEABLE)] = None
    """Its area is a wall, 3 yards long for each yard of radius."""
    selective: bool = False
    """Whether the attacker chooses whom its area or cone spares."""
    bombardment: Annotated[Rank, AfterValidator(_bombardment)] | None = None
    """The skill with which its area or cone must hit each one inside: 8, 10, 12 or 14."""
    jet: bool = False
    """Whether it attacks as a melee weapon does, out to 10 yards."""
    cyclic: Annotated[Annotated[Rank, Field(ge=FEWEST_CYCLES)] | None, _switch(FEWEST_CYCLES)] = None
    """How many times its damage is done. The hit is the first."""
    interval: Seconds = 1
    """The seconds from one cycle to the next, or a time such as "1 hour"."""
    follow_up: SecondAttack | None = None
    """A second attack that ignores DR if this one passes it: "2d tox" or "HT-2, effect paralyzed"."""
    linked: SecondAttack | None = None
    """A second attack that shares the roll to hit, and meets DR separately."""
    side_effect: Annotated[Annotated[Name, AfterValidator(_condition)] | None, _switch("stunned")] = None
    """The condition of a victim who fails a HT roll after damage has passed DR."""
    recharge: Seconds | None = None
    """The seconds that must pass between uses, or a time such as "1 hour"."""
    uses: AtLeastOne | None = None
    """How many times a day it can attack."""
    spell: SpellKind | None = None
    """It must be cast. A missile's damage is what `cost` energy buys."""
    spell_skill: Rank | None = None
    """The caster's level with the spell. By default `skill`, with which a missile is thrown."""
    magery: AtLeastOne | None = None
    """The energy that a missile can gain in a second. By default, the caster's Magery."""
    cost: Annotated[Length, Field(gt=0)] = 1
    """The energy for each multiple of a missile's damage, or for each yard of an area spell's radius."""
    casting_time: Seconds = 1
    """The seconds that an area spell takes to cast."""
    rate_of_fire: AtLeastOne = 1
    """The shots in one attack, unless the attacker chooses another number."""
    second_rate_of_fire: AtLeastOne | None = None
    """The most shots in its other mode of fire: the 12 of RoF 3/12."""
    min_shots: AtLeastOne = 1
    """The fewest shots in one attack. A weapon that fires only on full auto needs a quarter of its RoF."""
    projectiles: AtLeastOne = 1
    """Pellets in each shot: the 9 of RoF 3x9."""
    recoil: AtLeastOne = 1
    """The margin that each further hit takes."""
    shots: Annotated[Amount, Field(ge=1)] | None = None
    """Shots between reloads. Left out, it never runs dry."""
    reload: AtLeastOne = 1
    """The seconds that it takes to reload."""
    reach: Annotated[Rank, BeforeValidator(_reach, json_schema_input_type=Rank | str)] | None = None
    """A melee weapon's longest reach in yards, or the book's "C,1"."""
    parry: Annotated[
        Modifier | Literal["no"], BeforeValidator(_parry, json_schema_input_type=Modifier | str)
    ] = 0
    """What a melee weapon adds to Parry, or "no"."""
    innate: bool = False
    """Whether it is always ready, as claws, breath and spells are."""
    item: Name | None = None
    """Weapons with the same item, such as a sword's swing and thrust, are ready together."""
    traits: tuple[Name, ...] = ()
    """Its other enhancements and limitations, each with any rank. An unknown name is a reminder."""
    price: Annotated[float, Field(ge=0, le=1e12)] | None = None
    """Its price in dollars. Only a ranking of weapons reads this and the next three fields."""
    weight: Length | None = None
    """Its weight in pounds."""
    tech_level: Rank | None = None
    """Its TL."""
    min_st: Rank | None = None
    """The ST that it needs."""
    notes: tuple[str, ...] = ()
    """Anything else worth remembering. No rule reads it."""

    _doubts: tuple[str, ...] = ()

    @model_validator(mode="wrap")
    @classmethod
    def _keep_what_reading_loses(cls, data: object, read: ModelWrapValidatorHandler[Self]) -> Self:
        """The U of `0U` and the F of `0F` become traits. Doubtful figures are kept to be warned of."""
        weapon = read(_with_parry_trait(cls.respell(data)) if isinstance(data, Mapping) else data)
        if isinstance(data, Mapping):
            table = cls.respell(data)
            weapon._doubts = tuple(_doubtful_figures(table))
            if table.get("cyclic") is True:
                weapon._doubts += (
                    f'it is taken to have {FEWEST_CYCLES} cycles. For more, write "cyclic 5".',
                )
        if weapon.traits:
            _ = weapon.listed_traits
        return weapon

    @property
    def needs_a_hand(self) -> bool:
        """Whether it is held, and so can be dropped or broken."""
        return not (self.innate or self.spell)

    @cached_property
    def known_traits(self) -> TraitRegistry:
        return self._homebrew or REGISTRY

    @cached_property
    def listed_traits(self) -> tuple[ListedTrait[Enhancement], ...]:
        return tuple(read_trait(text, Enhancement, self.known_traits) for text in self.traits)

    def _bursts(self) -> bool:
        """Whether it spreads from the spot where it lands."""
        damage = parse_damage(self.damage) if self.damage else None
        return self.area is not None or bool(damage and (damage.explosive or damage.fragments))

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if self.cone and self._bursts():
            raise InvalidInput("a cone cannot also be an area or an explosion. Keep one shape.")
        if self.emanation and self.area is None:
            raise InvalidInput(
                Message("an emanation needs a radius.", typed="Add area = 2.", on_page="Give it an area.")
            )
        if self.cone and not (self.cone.range or self.max_range):
            raise InvalidInput(
                Message(
                    "a cone needs a range.",
                    typed='Add cone = { range = 20, width = 5 }, or "cone 20x5".',
                    on_page='Give it one, as in "cone 20x5".',
                )
            )
        return self

    @property
    def duration(self) -> int | None:
        """The seconds for which its area stays. One that drifts, moves or is a wall is always persistent."""
        return self.persistent or (USUAL_DURATION if self.drifting or self.mobile or self.wall else None)

    @property
    def stuns_by_default(self) -> bool:
        """If the roll to resist avoids damage, there is no effect unless one is named."""
        return not (self.cyclic or self.resistible)

    @model_validator(mode="after")
    def _modifiers_fit(self) -> Self:
        damage = parse_damage(self.damage) if self.damage else None
        spreads = self._bursts() or self.cone is not None
        rigid, missile = self.wall is WallKind.RIGID, self.spell is SpellKind.MISSILE
        mistakes = {
            'a persistent attack or a wall needs an area. Add one, as in "area 2".': (
                self.duration and self.area is None
            ),
            'an area spell needs a radius. Add one, as in "area 2".': (
                self.spell is SpellKind.AREA and self.area is None
            ),
            "Selective Area and Bombardment need an area or a cone. Add one.": (
                (self.selective or self.bombardment) and not spreads
            ),
            "a jet has no area, cone or reach. Keep one.": self.jet and (spreads or self.reach is not None),
            "an internal explosion has one victim. Take away its area, or write ex for iex.": (
                damage and damage.internal and spreads
            ),
            "a wall cannot be an emanation. Keep one.": self.wall and self.emanation,
            "a rigid wall cannot drift or be moved. Make it permeable.": rigid
            and (self.drifting or self.mobile),
            'a rigid wall or a missile spell needs dice of damage. Add them, as in "2d cr".': (
                (rigid or missile) and not (damage and damage.dice)
            ),
            'Cyclic and Side Effect need damage. Add some, as in "1d tox".': (
                (self.cyclic or self.side_effect) and not damage
            ),
            "a missile's cost is a whole number. Round it.": missile and self.cost % 1,
        }
        if mistake := next((text for text, made in mistakes.items() if made), None):
            raise InvalidInput(mistake)
        return self

    @model_validator(mode="after")
    def _can_fire(self) -> Self:
        if self.min_shots > self.rate_of_fire:
            raise InvalidInput(
                "its fewest shots are more than its rate of fire. Change one.", field="min_shots"
            )
        if _further(self.min_range, self.max_range):
            raise InvalidInput(
                "its minimum range is beyond its maximum range. Change one.", field="min_range"
            )
        return self

    def warnings(self) -> Iterator[str]:
        yield from self._doubts
        if _further(self.half_damage, self.max_range):
            yield "its 1/2D is beyond its maximum range. 1/2D comes first, then the maximum."
        if self.reach is not None and (self.max_range or self.acc):
            yield "its reach makes it a melee weapon, so range and Acc do nothing. List the throw separately."
        if isinstance(self.parry, int) and self.parry >= LEAST_PARRY_SCORE:
            yield f"it adds {self.parry} to Parry. If that is the whole score, give it to the combatant."
        if self.damage and self.resist:
            divisors = {parse_damage(self.damage).armor_divisor, parse_resistance(self.resist).armor_divisor}
            if len(divisors - {Fraction(1)}) > 1:
                yield "it has two armor divisors. The damage's divisor is used for the roll to resist too."
        yield from self._idle_figures()
        yield from self._second_attack_warnings()
        if self.dissipation and self.cone is None and self.area is None:
            yield "dissipation does nothing without an area or a cone."
        if "effect" in self.model_fields_set and self.resist is None:
            yield 'its effect does nothing without a roll to resist, such as "HT-2".'
        if self.cone and self.cone.range and self.cone.width and self.cone.width > 2 * self.cone.range:
            yield "its cone is far wider than it is long. The range comes first, then the width."

    def _second_attack_warnings(self) -> Iterator[str]:
        for kind, line in (("follow-up", self.follow_up), ("linked attack", self.linked)):
            if line:
                with reading_with(self.known_traits):
                    second = Weapon.read(read_line(line))
                yield from (f"for its {kind}, {warning}" for warning in second.warnings())
        wounds = self.damage and parse_damage(self.damage).type in PHYSICAL
        if self.follow_up and wounds and (self.cyclic or self.resistible):
            word = "cyclic" if self.cyclic else "resistible"
            yield (
                f"its own {self.damage} is {word}, and not its follow-up. "
                f'For that, write "follow-up {self.follow_up}, {word}", with a comma.'
            )

    def _idle_figures(self) -> Iterator[str]:
        if self.resistible and self.resist is None:
            yield 'it is not resistible without a roll to resist, such as "HT-2".'
        if self.interval != 1 and not self.cyclic:
            yield 'its interval does nothing without cycles, such as "cyclic 3".'
        if not self.spell and self.model_fields_set & {"spell_skill", "magery", "cost", "casting_time"}:
            yield 'its figures for casting do nothing unless it is a "missile spell" or an "area spell".'
        if self.spell is SpellKind.MISSILE and self.spell_skill is None and self.skill is not None:
            yield f'it is both cast and thrown at skill {self.skill}. To differ, write "missile spell 15".'
        if self.jet and self.acc:
            yield "a jet has no use for Acc."


def _further(one: float | str | None, other: float | str | None) -> bool:
    """Whether one range is beyond another, where both are in yards or both are multiples of ST."""
    alike = isinstance(one, str) == isinstance(other, str)
    near, far = yards_for(one, st=1), yards_for(other, st=1)
    return bool(alike and near and far and near > far)


def table_from_line(weapon: object) -> object:
    """Anything but a stat line is left for validation to judge."""
    return read_line(weapon) if isinstance(weapon, str) else weapon


def yards_for(distance: float | str | None, st: int) -> float | None:
    """A range in the hands of someone that strong. One of 0 is none."""
    return (float(distance[1:]) * st if isinstance(distance, str) else distance) or None
