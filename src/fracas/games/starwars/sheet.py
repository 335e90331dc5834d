"""A combatant as a scenario gives it: a character, a minion group, or a vehicle with its gunner."""

import builtins
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from fracas.core import combatant
from fracas.core.actions import Who
from fracas.core.errors import InvalidInput, Message, in_field
from fracas.core.names import match, name_key
from fracas.core.spec import Amount, LenientEnum, Modifier, Name, Rank, reading_with
from fracas.core.wording import listed
from fracas.games.starwars.force.upgrades import (
    NO_UPGRADES,
    USES,
    Commitment,
    Power,
    Upgrades,
    with_known_uses,
)
from fracas.games.starwars.skills import Skill, read_skill
from fracas.games.starwars.supplies import REPAIR_PATCH, STIMPACK, count_in_gear
from fracas.games.starwars.terms import (
    HULL,
    STRAIN,
    SYSTEM,
    WOUNDS,
    Characteristic,
    CombatantType,
    Range,
    Scale,
    Seat,
    Zone,
)
from fracas.games.starwars.traits.fear import Fearsome, Terrifying
from fracas.games.starwars.traits.force import ForcePower, ForceRating
from fracas.games.starwars.traits.hooks import (
    REGISTRY,
    KnownConditions,
    Quality,
    StarWarsCondition,
    Talent,
    TraitGroup,
)
from fracas.games.starwars.traits.reading import Suggesting, TalentEntry, applied_talents, read_talent
from fracas.games.starwars.traits.scene_talents import SceneTalent
from fracas.games.starwars.traits.talents import AdditionalLimbs, FigureTalent, Resolve, Technique
from fracas.games.starwars.weapons.gear import Gear, read_gear
from fracas.games.starwars.weapons.model import Armor, Item, SkillName, Weapon, bare_hands

STARTING_CONDITIONS = (
    "burning",
    "cover",
    "dead",
    "disoriented",
    "immobilized",
    "prone",
    "staggered",
    "tractored",
)
_USUAL_THRESHOLD = 10
USUAL_MINION_THRESHOLD = 5


class Initiative(LenientEnum):
    COOL = "cool"
    VIGILANCE = "vigilance"


def _numbered(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """A second weapon of one name becomes "Name 2", since ammunition and damage are kept by name."""
    named: dict[str, Weapon] = {}
    repeats: dict[str, int] = {}
    for weapon in weapons:
        name = weapon.name
        while name_key(name) in named:
            repeats[weapon.name] = repeats.get(weapon.name, 1) + 1
            name = f"{weapon.name[:190]} {repeats[weapon.name]}"
        named[name_key(name)] = weapon if name == weapon.name else weapon.revised({"name": name})
    return tuple(named.values())


def _starting_condition(name: str) -> str:
    homebrew = (each.name for each in REGISTRY.in_force().homebrew if issubclass(each, StarWarsCondition))
    return match("condition", name, (*STARTING_CONDITIONS, *homebrew))


def _ranked_list(given: object) -> object:
    return [f"{name} {ranks}" for name, ranks in given.items()] if isinstance(given, Mapping) else given


WeaponEntry = Annotated[Weapon, BeforeValidator(Weapon.of, json_schema_input_type=str | Weapon)]
TalentText = Annotated[str, Suggesting(Talent)]
Talents = Annotated[
    tuple[TalentText, ...],
    BeforeValidator(_ranked_list, json_schema_input_type=tuple[TalentText, ...] | dict[str, int]),
]
StartingCondition = Annotated[
    str,
    Field(examples=list(STARTING_CONDITIONS)),
    AfterValidator(_starting_condition),
]


class Sheet(combatant.Sheet):
    weapons: Annotated[tuple[WeaponEntry, ...], AfterValidator(_numbered)] = ()
    """The first is in hand."""
    type: CombatantType = CombatantType.PC
    """Rivals and minions take strain as wounds. A vehicle with nobody `aboard` has its crew's skills."""
    brawn: Rank = 2
    agility: Rank = 2
    intellect: Rank = 2
    cunning: Rank = 2
    willpower: Rank = 2
    presence: Rank = 2
    skills: dict[SkillName, Rank] | tuple[SkillName, ...] = ()
    """Each with its rank, which minions leave out. "Lightsaber (Willpower)" changes the characteristic."""
    talents: Talents = ()
    """Talents and abilities, with their ranks: "Lethal Blows 2". An unknown one is a reminder."""
    soak: Rank | None = None
    """The total. By default Brawn plus the armor's."""
    armor: Armor | None = None
    """What it wears, with that armor's soak, defense and qualities."""
    melee_defense: Rank = 0
    """Its own. Armor's counts in its place if that is better."""
    ranged_defense: Rank = 0
    """The same against shots. A vehicle's, in every zone."""
    defense_includes_gear: bool = False
    """Whether those two already count Defensive and Deflection, as a printed profile does."""
    wound_threshold: Amount | None = None
    """Of one member, for minions. By default 10 + Brawn, or 5 for a minion."""
    strain_threshold: Amount | None = None
    """By default 10 + Willpower."""
    wounds: Amount = 0
    """Already suffered."""
    strain: Amount = 0
    """Already suffered."""
    criticals: Rank = 0
    """How many it already has."""
    count: Annotated[Rank, Field(ge=1)] = 1
    """The size of a minion group."""
    adversary: Rank = 0
    """Upgrades the difficulty of attacks on it this many times."""
    silhouette: Rank = 1
    """Its size: 1 for a person, 3 for a starfighter."""
    droid: bool = False
    """Whether Ion and the droid-only qualities affect it."""
    conditions: tuple[StartingCondition, ...] = ()
    """What it starts with, such as "prone" or "disoriented". They last until something ends them."""
    engaged_with: tuple[Who, ...] = ()
    """Who it starts engaged with. It is mutual."""
    ranges: dict[Who, Range] = Field(default_factory=dict)
    """Its opening range to each combatant for whom the attack's `range` is wrong."""
    gear: tuple[Name, ...] = ()
    """Other items, which can be sundered. One with qualities is worn: "Buckler (Deflection 2)"."""
    off_hand: Name | None = None
    """The weapon or gear in its other hand, such as a shield."""
    initiative: Initiative = Initiative.VIGILANCE
    """Cool for one who expected the fight."""
    parries: bool = True
    """Whether it uses Parry or Reflect whenever that helps."""
    stimpacks: Rank | None = None
    """How many it carries. By default, as many as its gear lists: "3 stimpacks"."""
    repair_patches: Rank | None = None
    """The same for the patches that heal a droid."""
    force_rating: Rank = 0
    """Its Force dice. The talent "Force Rating 2" says the same."""
    force_upgrades: Annotated[dict[Power, Upgrades], AfterValidator(with_known_uses)] = Field(
        default_factory=dict
    )
    """Its ranks in each power's Range, Magnitude, Strength and Duration, and the uses that it has."""
    committed: tuple[Commitment, ...] = ()
    """What its Force dice start committed to."""
    aboard: Who | None = None
    """The vehicle whose crew it is one of."""
    seat: Seat | None = None
    """Its seat there. By default it is a gunner. Only the pilot flies, and anyone may fire or repair."""
    armor_rating: Rank = 0
    """A vehicle's armor."""
    hull_threshold: Amount | None = None
    """A vehicle's hull trauma threshold. By default 10."""
    system_threshold: Amount | None = None
    """A vehicle's system strain threshold. By default 10."""
    hull: Amount = 0
    """Hull trauma already suffered."""
    system: Amount = 0
    """System strain already suffered."""
    zones: dict[Zone, Rank] = Field(default_factory=dict)
    """A vehicle's defense by zone. A zone left out has `ranged_defense`."""
    speed: Rank = 3
    """A vehicle's top speed. At 0 it cannot move."""
    starting_speed: Rank | None = None
    """The speed at which a vehicle with a crew starts. By default its top speed."""
    handling: Modifier = 0
    """Boost dice on a vehicle's Piloting checks, or if negative Setback dice."""

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if self.count > 1 and not self.minion:
            fixes = {
                "typed": 'Add type = "minion", or list each.',
                "on_page": "Make it a minion, or add each.",
            }
            raise InvalidInput(Message("only minions come in groups.", **fixes), field="count")
        if self.skills and not self.minion and not isinstance(self.skills, dict):
            typed = 'give each its rank, as in { Melee = 2 }, or add type = "minion".'
            on_page = "give each its rank, or make this a minion."
            raise InvalidInput(Message(typed=typed, on_page=on_page), field="skills")
        foreign = _PERSONAL if self.vehicle else _VEHICULAR
        if field := next((field for field in foreign if getattr(self, field)), None):
            raise InvalidInput(_wrong_type(self.type), field=field)
        if self.aboard and self.vehicle:
            raise InvalidInput("is for a character, and this is a vehicle. Drop it.", field="aboard")
        if (self.starting_speed or 0) > self.speed:
            raise InvalidInput("is above the top speed. Lower it, or raise `speed`.", field="starting_speed")
        _ = self.applied_talents, self.off_hand_item
        if lacking := next((each.power for each in self.committed if each.power not in self.powers), None):
            raise InvalidInput(f'needs "{lacking.title()}" among its talents. Add that.', field="committed")
        if unbought := next((each for each in self.committed if not self.has_use(each.power, each)), None):
            raise InvalidInput(f'needs "{unbought}" among that power\'s `uses`. Add it.', field="committed")
        if len(set(self.committed)) > self.force_dice:
            raise InvalidInput("has more dice than its Force rating. Name fewer.", field="committed")
        return self

    @cached_property
    def vehicle(self) -> bool:
        return self.type is CombatantType.VEHICLE

    @cached_property
    def minion(self) -> bool:
        return self.type is CombatantType.MINION

    @cached_property
    def scale(self) -> Scale:
        return Scale.PLANETARY if self.vehicle else Scale.PERSONAL

    @cached_property
    def weapons_by_name(self) -> dict[str, Weapon]:
        return {weapon.name: weapon for weapon in self.weapons}

    @cached_property
    def blast_weapons(self) -> frozenset[str]:
        return frozenset(weapon.name for weapon in self.weapons if weapon.has_blast)

    @cached_property
    def worn(self) -> tuple[Gear, ...]:
        with reading_with(self.known_traits):
            return tuple(map(read_gear, dict.fromkeys(self.gear)))

    @cached_property
    def equipment(self) -> tuple[Item, ...]:
        """Its weapons, armor and gear."""
        return *self.weapons, *filter(None, [self.armor]), *(gear.item for gear in self.worn)

    @cached_property
    def has_defensive_gear(self) -> bool:
        """Whether what it holds or wears can add to its stated defense."""
        return not self.defense_includes_gear and any(
            item.melee_defense or item.ranged_defense for item in self.equipment
        )

    @cached_property
    def proof_against_piercing(self) -> tuple[Item, ...]:
        """Its armor and gear that have Cortosis, which on a weapon only stops Sunder."""
        return tuple(item for item in self.equipment[len(self.weapons) :] if item.stops_piercing)

    @cached_property
    def items(self) -> tuple[str, ...]:
        """The names of all that it carries openly."""
        return *self.weapons_by_name, *self.gear

    def item_named(self, name: str) -> str:
        """The one of `items` that a name spells. Gear needs no brackets."""
        names = {gear.short_name: gear.item.name for gear in reversed(self.worn)}
        names = {item: item for item in self.items} | {
            short: whole for short, whole in names.items() if short not in self.items
        }
        return names[match("item", name, names)]

    @cached_property
    def off_hand_item(self) -> str | None:
        with in_field("off_hand"):
            return self.off_hand and self.item_named(self.off_hand)

    @cached_property
    def first_in_hand(self) -> int:
        """The index of the weapon that it starts with: the first that is not in its other hand."""
        return next((n for n, weapon in enumerate(self.weapons) if weapon.name != self.off_hand_item), 0)

    @cached_property
    def characteristics(self) -> dict[Characteristic, int]:
        return {which: getattr(self, which) for which in Characteristic}

    @cached_property
    def training(self) -> dict[str, tuple[Skill, int]]:
        """Each listed skill and its rank. A minion's rank comes from the size of its group."""
        ranks = self.skills if isinstance(self.skills, dict) else dict.fromkeys(self.skills, 0)
        return {(skill := read_skill(name)).name: (skill, rank) for name, rank in ranks.items()}

    @cached_property
    def talent_entries(self) -> tuple[TalentEntry, ...]:
        with reading_with(self.known_traits):
            return tuple(read_talent(each) for each in self.talents if each)

    @cached_property
    def applied_talents(self) -> tuple[Talent, ...]:
        """They include the talent that `adversary` stands for, and those that its items' mods give it."""
        items = (*self.weapons, *filter(None, [self.armor]))
        given = [mod for item in items for mod in item.talent_mods if not item.keeps(mod)]
        with reading_with(self.known_traits):
            return applied_talents(self.talent_entries, [read_talent(f"Adversary {self.adversary}")], given)

    @cached_property
    def force_dice(self) -> int:
        """Its Force rating, from the field or the talent."""
        return max(self.force_rating, self.ranks_in(ForceRating))

    @cached_property
    def powers(self) -> frozenset[Power]:
        talents = (each for each in self.applied_talents if isinstance(each, ForcePower))
        return frozenset(power for each in talents for power in each.powers)

    @cached_property
    def causes_fear(self) -> bool:
        return any(isinstance(each, Fearsome | Terrifying) for each in self.applied_talents)

    @cached_property
    def stimpack_count(self) -> int:
        return _stated(self.stimpacks, count_in_gear(STIMPACK, self.gear))

    @cached_property
    def repair_patch_count(self) -> int:
        return _stated(self.repair_patches, count_in_gear(REPAIR_PATCH, self.gear))

    @cached_property
    def can_heal(self) -> bool:
        means = self.stimpack_count or self.repair_patch_count or Power.HEAL in self.powers
        return not self.vehicle and bool(means or "Medicine" in self.training)

    def has_use(self, power: Power, use: str) -> bool:
        uses = self.upgrades_of(power).uses
        return power in self.powers and use in (USES[power] if uses is None else uses)

    def upgrades_of(self, power: Power) -> Upgrades:
        return self.force_upgrades.get(power, NO_UPGRADES)

    @cached_property
    def _ranks_by_talent(self) -> dict[object, int]:
        ranks = Counter[object]()
        for each in self.applied_talents:
            ranks.update(dict.fromkeys(type(each).__mro__, each.ranks))
        return ranks

    def ranks_in(self, talent: builtins.type[Talent]) -> int:
        """Its ranks in the talent of that class. Homebrew that replaces the talent leaves it with none."""
        return self._ranks_by_talent.get(talent, 0)

    def _talent_bonus(self, figure: str) -> int:
        talents = (each for each in self.applied_talents if isinstance(each, FigureTalent))
        return sum(each.bonus(self) for each in talents if each.figure == figure)

    def involuntary_strain(self, amount: int) -> int:
        """What it suffers of strain that it did not choose."""
        return min(amount, max(1, amount - self.ranks_in(Resolve)))

    @cached_property
    def free_maneuvers(self) -> int:
        return 2 if self.ranks_in(AdditionalLimbs) else 1

    @cached_property
    def lightsaber_characteristics(self) -> tuple[Characteristic, ...]:
        """Those that its talents let it use in place of Brawn."""
        return tuple(each.characteristic for each in self.applied_talents if isinstance(each, Technique))

    @cached_property
    def scene_talents(self) -> tuple[SceneTalent, ...]:
        return tuple(each for each in self.applied_talents if isinstance(each, SceneTalent))

    @cached_property
    def trait_group(self) -> TraitGroup:
        return TraitGroup.of((each, each.ranks) for each in self.applied_talents)

    @cached_property
    def weapons_with_modifiers(self) -> tuple[Weapon, ...]:
        return tuple(each for each in self.weapons if each.has_modifiers)

    @cached_property
    def worn_with_modifiers(self) -> tuple[Item, ...]:
        return tuple(each for each in self.equipment[len(self.weapons) :] if each.has_modifiers)

    @cached_property
    def all_traits(self) -> tuple[Talent | Quality, ...]:
        """Its talents, and the qualities and talents of all its equipment."""
        qualities = (each for item in self.equipment for each in item.traits)
        talents = (each for item in self.equipment for each in item.own_talents)
        return *self.applied_talents, *qualities, *talents

    @cached_property
    def uses(self) -> frozenset[str]:
        """The times at which it may choose to use a trait, such as "reaction"."""
        return frozenset(
            each.definition.use for each in self.all_traits if each.definition and each.definition.use
        )

    @cached_property
    def known_conditions(self) -> KnownConditions:
        return self.known_traits.derived(KnownConditions)

    @cached_property
    def unarmed(self) -> Weapon:
        return self.known_traits.derived(bare_hands)

    @cached_property
    def can_parry(self) -> bool:
        return any(talent.parry(close) for talent in self.applied_talents for close in (True, False))

    @cached_property
    def total_soak(self) -> int:
        if self.soak is not None:
            return self.soak
        return self.brawn + (self.armor.protection.soak if self.armor else 0) + self._talent_bonus("soak")

    @cached_property
    def wound_track(self) -> str:
        return HULL if self.vehicle else WOUNDS

    @cached_property
    def strain_track(self) -> str:
        return {CombatantType.VEHICLE: SYSTEM, CombatantType.RIVAL: WOUNDS, CombatantType.MINION: WOUNDS}.get(
            self.type, STRAIN
        )

    @cached_property
    def member_threshold(self) -> int:
        """The wound threshold of one character."""
        usual = USUAL_MINION_THRESHOLD if self.minion else _USUAL_THRESHOLD + self.brawn
        return max(self.minion, _stated(self.wound_threshold, usual + self._talent_bonus("wound_threshold")))

    @cached_property
    def thresholds(self) -> dict[str, int]:
        if self.vehicle:
            return {
                HULL: _stated(self.hull_threshold, _USUAL_THRESHOLD),
                SYSTEM: _stated(self.system_threshold, _USUAL_THRESHOLD),
            }
        usual = _USUAL_THRESHOLD + self.willpower + self._talent_bonus("strain_threshold")
        strain = _stated(self.strain_threshold, usual)
        return {WOUNDS: self.member_threshold * self.count} | (
            {STRAIN: strain} if self.strain_track == STRAIN else {}
        )

    def warnings(self) -> Iterator[str]:
        for item in (*self.weapons, *filter(None, [self.armor])):
            yield from (f"{item.name}: {warning}" for warning in item.warnings())
        for gear in self.worn:
            yield from (f"{gear.short_name}: {warning}" for warning in gear.warnings)
            if gear.armor_figures and self.soak is None and not self.vehicle:
                figures = listed(f'"{each}"' for each in gear.armor_figures)
                yield f"{gear.short_name}: {figures} is not counted. Only armor gives soak or defense."
        if (self.hull_threshold if self.vehicle else self.wound_threshold) is None:
            field = "hull_threshold" if self.vehicle else "wound_threshold"
            usual = f"is given, so it is {self.thresholds[self.wound_track] // self.count}."
            yield Message(typed=f"no {field} {usual}", on_page=f"no `{field}` {usual}")
        if self.powers and not self.force_dice:
            yield "it has a Force power but no Force rating, so it cannot use the power."
        for power in self.force_upgrades:
            if power not in self.powers:
                yield f"{power.title()} is not among its talents, so that power's upgrades do nothing."
        # It is no error, because a survivor's sheet keeps its seat when its vehicle stays behind.
        if self.seat and not self.aboard:
            yield f"it is aboard no vehicle, so its seat as {self.seat} does nothing."
        if "burning" in self.conditions:
            yield "it starts burning, but no weapon lit the fire, so the game master deals its damage."
        if self.minion and self.skills and isinstance(self.skills, dict):
            yield "a minion group's ranks come from its size, so the ranks given are ignored."


_PERSONAL = ("soak", "armor", "wounds", "strain", "wound_threshold", "strain_threshold", "off_hand")
_VEHICULAR = ("armor_rating", "hull_threshold", "system_threshold", "hull", "system", "zones")


def _wrong_type(kind: CombatantType) -> Message:
    problem = f"is not for a {kind}."
    if kind is CombatantType.VEHICLE:
        return Message(f"{problem} Use `armor_rating`, `hull` and `system`, or drop it.")
    return Message(
        problem, typed='Add type = "vehicle", or drop it.', on_page="Make it a vehicle, or clear this."
    )


def _stated(given: int | None, usual: int) -> int:
    return usual if given is None else given
