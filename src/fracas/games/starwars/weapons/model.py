"""Weapons and armor, as a scenario gives them."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from fracas.core import limits
from fracas.core.chance import Chance
from fracas.core.errors import InvalidInput, located
from fracas.core.names import clean_text, match, name_key, truncate
from fracas.core.spec import Amount, Name, Rank, Record, reading_with
from fracas.core.trait_registry import TraitRegistry
from fracas.games.starwars import skills
from fracas.games.starwars.skills import Skill, read_skill
from fracas.games.starwars.terms import STRAIN, Characteristic, Range, Scale, Wear
from fracas.games.starwars.traits.attachments import BookAttachment
from fracas.games.starwars.traits.hooks import ActiveQuality, Protection, Quality, Talent, TraitGroup
from fracas.games.starwars.traits.reading import Suggesting, find_quality, read_qualities, split_rating
from fracas.games.starwars.weapons.attachments import (
    AttachmentEntry,
    AttachmentTable,
    FittedAttachment,
    ModText,
)
from fracas.games.starwars.weapons.mods import DiceMod, FigureMod, Figures, TalentMod, dice_trait, with_mods
from fracas.games.starwars.weapons.statline import read_stat_line

if TYPE_CHECKING:
    from fracas.games.starwars.sheet import Sheet

_NOTHING = ("", "-", "--", "none", "n/a")


def _damage(given: object) -> int | str:
    text = clean_text(str(given)).lower().replace(" ", "")
    text = "+0" if text == "brawn" else "0" if text in _NOTHING[1:] else re.sub(r"^brawn(?=[+-])", "", text)
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise InvalidInput(f'should be a number, or "+2" for Brawn plus 2, not "{truncate(given)}".')
    limits.RANK.check(abs(float(text)))
    return f"{int(text):+}" if text[0] in "+-" else int(text)


def _dash_as_none(given: object) -> object:
    return None if isinstance(given, str) and clean_text(given).lower() in _NOTHING else given


SkillName = Annotated[
    str, Field(examples=list(skills.SKILLS)), AfterValidator(lambda text: str(read_skill(text)))
]
QualityText = Annotated[str, Suggesting(Quality)]


class Item(Record):
    name: Name
    qualities: tuple[QualityText, ...] = ()
    """Each with its rating, such as "Pierce 2" or "Stun Setting"."""
    other_qualities: tuple[Name, ...] = ()
    """Qualities that Fracas may not know. Each is a reminder, unless homebrew gives it a meaning."""
    attachments: tuple[AttachmentEntry, ...] = ()
    """Each by name, with any installed mods in brackets: "Balanced Hilt (Accurate +1)"."""
    mods: tuple[ModText, ...] = ()
    """What is built into it and is not in its figures, such as "Boost +1"."""
    price: Annotated[int, Field(ge=0, le=10**12)] | None = None
    """In credits. Only a ranking of weapons reads it."""
    rarity: Rank | None = None
    """Only a ranking of weapons reads it."""
    notes: tuple[str, ...] = ()
    """Anything else worth remembering. No rule reads it."""

    @cached_property
    def traits(self) -> tuple[Quality, ...]:
        """Its qualities, as its attachments and mods leave them."""
        return self.modded.qualities

    @cached_property
    def listed_traits(self) -> tuple[Quality, ...]:
        """Its qualities as they are written."""
        return self._read_qualities[0]

    @cached_property
    def fitted(self) -> tuple[FittedAttachment, ...]:
        """Its attachments, with those that are listed among its qualities, and then its own mods."""
        tables = [
            *(
                AttachmentTable(name=each.name)
                for each in self.listed_traits
                if isinstance(each, BookAttachment)
            ),
            *self.attachments,
            *([AttachmentTable(name=self.name, base_mods=self.mods)] if self.mods else []),
        ]
        with reading_with(self._homebrew):
            return tuple(map(FittedAttachment.of, tables))

    @cached_property
    def modded(self) -> Figures:
        """The figures that the rules read."""
        figures = Figures(
            tuple(each for each in self.listed_traits if not isinstance(each, BookAttachment)),
            **{name: getattr(self, name) for name in Figures._fields[1:] if name in type(self).model_fields},
        )
        if not self.fitted:
            return figures
        with reading_with(self._homebrew):
            more, _ = read_qualities(each.name for each in self.fitted if each.has_own_rules)
        listed = set(map(type, figures.qualities))
        figures = figures._replace(
            qualities=(*figures.qualities, *(q for q in more if type(q) not in listed))
        )
        return with_mods(figures, (mod for each in self.fitted if not each.included for _, mod in each.mods))

    @cached_property
    def unknown_qualities(self) -> tuple[str, ...]:
        with reading_with(self._homebrew):
            return tuple(each for each in self.other_qualities if not find_quality(split_rating(each)[0]))

    @cached_property
    def _read_qualities(self) -> tuple[tuple[Quality, ...], tuple[str, ...]]:
        known = (each for each in self.other_qualities if each not in self.unknown_qualities)
        with reading_with(self._homebrew):
            return read_qualities([*self.qualities, *known])

    @cached_property
    def working_traits(self) -> tuple[Quality, ...]:
        """Those that do something on an item of this kind."""
        return self.traits

    @cached_property
    def talent_mods(self) -> tuple[TalentMod, ...]:
        return tuple(mod for each in self.fitted for _, mod in each.mods if isinstance(mod, TalentMod))

    def keeps(self, mod: TalentMod) -> bool:
        """Whether that talent counts only where this item is used. Otherwise its owner has it."""
        return False

    @cached_property
    def own_talents(self) -> tuple[Talent, ...]:
        return tuple(mod.talent(mod.ranks) for mod in self.talent_mods if self.keeps(mod))

    @cached_property
    def trait_group(self) -> TraitGroup:
        dice = (
            dice_trait(each.name, mod)
            for each in self.fitted
            for _, mod in each.mods
            if isinstance(mod, DiceMod)
        )
        qualities = ((each, each.rating) for each in (*self.working_traits, *dice))
        return TraitGroup.of((*qualities, *((each, each.ranks) for each in self.own_talents)))

    @cached_property
    def has_modifiers(self) -> bool:
        return bool(self.trait_group.data.traits or self.trait_group.classes)

    @cached_property
    def melee_defense(self) -> int:
        return sum(quality.melee_defense() for quality in self.traits)

    @cached_property
    def ranged_defense(self) -> int:
        return sum(quality.ranged_defense() for quality in self.traits)

    @cached_property
    def stops_piercing(self) -> Quality | None:
        return next((quality for quality in self.traits if quality.stops_piercing), None)

    @model_validator(mode="after")
    def _known_qualities(self) -> Self:
        _ = self.traits, self.trait_group
        return self

    def explain_attachments(self, owner: str, chance: Chance) -> None:
        for attachment in self.fitted:
            attachment.explain(owner, self.name, chance)

    def warnings(self) -> Iterator[str]:
        yield from self._read_qualities[1]
        for attachment in self.fitted:
            yield from attachment.warnings()
            for text, mod in attachment.mods:
                if isinstance(mod, FigureMod) and mod.figure not in type(self).model_fields:
                    yield f"{attachment.name}: {text} does nothing, since this item has no {mod.figure}."


class Armor(Item):
    name: Name = "Armor"
    soak: Rank = 0
    """Added to Brawn, unless the wearer states a total `soak`."""
    defense: Rank = 0
    """Melee and ranged."""
    encumbrance: Rank = 0

    @cached_property
    def working_traits(self) -> tuple[Quality, ...]:
        return tuple(each for each in self.traits if each.fits_armor)

    @cached_property
    def protection(self) -> Protection:
        """Its figures, with what its qualities add."""
        figures = Protection(self.modded.soak, self.modded.defense, self.modded.encumbrance or 0)
        for quality in self.traits:
            figures = quality.on_armor(figures)
        return figures

    def warnings(self) -> Iterator[str]:
        yield from super().warnings()
        yield from (f"{quality} does nothing on armor." for quality in self.traits if not quality.fits_armor)


class Weapon(Item):
    name: Name = "Weapon"
    skill: SkillName | None = None
    """Any skill. A characteristic in brackets replaces the usual one: "Lightsaber (Willpower)"."""
    characteristic: Characteristic | None = None
    """Another way to replace the skill's usual characteristic."""
    damage: Annotated[int | str, BeforeValidator(_damage)]
    """A number, or a text with a sign to add Brawn: "+2", "-1"."""
    critical: Annotated[
        Rank | None, BeforeValidator(_dash_as_none, json_schema_input_type=Rank | str | None)
    ] = None
    """The Advantage that a critical costs. With "-" or 0, only a Triumph buys one."""
    range: Annotated[Range | None, BeforeValidator(_dash_as_none)] = None
    """The farthest band that it reaches. Left out, engaged for close combat, and no limit for a shot."""
    scale: Scale | None = None
    """By default planetary on a vehicle or with a range of Close, and otherwise personal."""
    ammo: Amount | None = None
    """How many attacks there is ammunition for, reloads included. Left out, enough."""
    costs: dict[str, Rank] = Field(default_factory=dict)
    """The Advantage that an active quality costs, where this weapon differs, by the quality's name."""
    chemical: bool = False
    """Whether its Burn is a chemical one, which rolling and water do not stop."""
    wear: Wear = Wear.UNDAMAGED
    """How damaged it starts."""
    encumbrance: Rank | None = None
    """Only a ranking of weapons reads it."""
    min_silhouette: Rank | None = None
    """The smallest vehicle that can mount it. Only a ranking of weapons reads it."""

    @classmethod
    def of(cls, given: object) -> "Weapon":
        """Read a stat line or a table."""
        if isinstance(given, Weapon):
            return given
        table = read_stat_line(given) if isinstance(given, str) else given
        if not isinstance(table, Mapping):
            raise InvalidInput(f'a weapon should be a stat line or a table, not "{truncate(given)}".')
        with located(f'weapon "{truncate(table.get("name", "Weapon"))}"'):
            return cls.read(table)

    @model_validator(mode="after")
    def _known_costs(self) -> Self:
        _ = self.prices
        return self

    def keeps(self, mod: TalentMod) -> bool:
        return mod.only_changes_checks

    @cached_property
    def prices(self) -> dict[str, int]:
        return {match("active quality", key, self.actives): max(1, cost) for key, cost in self.costs.items()}

    @cached_property
    def actives(self) -> dict[str, ActiveQuality]:
        """In printed order, by their names in a spending plan."""
        return {quality.purchase: quality for quality in self.traits if isinstance(quality, ActiveQuality)}

    @cached_property
    def quality_keys(self) -> frozenset[str]:
        """The names of its qualities, in the form in which a data trait's test compares them."""
        return frozenset(name_key(each.name) for each in self.traits)

    @cached_property
    def adds_brawn(self) -> bool:
        return isinstance(self.modded.damage, str)

    @cached_property
    def base_damage(self) -> int:
        """Before any Brawn."""
        return int(self.modded.damage) + sum(quality.base_damage() for quality in self.traits)

    @cached_property
    def used_with(self) -> Skill:
        if self.modded.skill:
            name, bracketed = read_skill(self.modded.skill)
        elif self.adds_brawn or self.range is Range.ENGAGED:
            name, bracketed = skills.MELEE, None
        else:
            planetary = self.own_scale is Scale.PLANETARY
            name, bracketed = skills.GUNNERY if planetary else skills.RANGED_HEAVY, None
        return Skill(name, self.characteristic or bracketed)

    @cached_property
    def close_combat(self) -> bool:
        return self.used_with.name in skills.CLOSE_COMBAT

    @cached_property
    def shoots_engaged(self) -> bool:
        """Whether it is shot, yet reaches only Engaged. On the planetary scale that can only mean Close."""
        return self.range is Range.ENGAGED and not self.close_combat

    @cached_property
    def own_scale(self) -> Scale | None:
        return self.scale or (Scale.PLANETARY if self.range is Range.CLOSE else None)

    @cached_property
    def modes(self) -> frozenset[str]:
        return frozenset(quality.mode for quality in self.traits if quality.mode)

    @cached_property
    def always_auto_fires(self) -> bool:
        return any(quality.forces_mode for quality in self.traits)

    @cached_property
    def soak_ignored(self) -> int:
        return sum(quality.soak_ignored() for quality in self.traits)

    @cached_property
    def has_blast(self) -> bool:
        return any(quality.blast_damage() for quality in self.actives.values())

    @cached_property
    def always_stuns(self) -> bool:
        return any(quality.stuns for quality in self.traits) and "stun" not in self.modes

    @cached_property
    def sunders(self) -> bool:
        return any(quality.breaks_items for quality in self.actives.values())

    @cached_property
    def spoofable(self) -> bool:
        return any(quality.spoofable for quality in self.traits)

    @cached_property
    def extra_hits(self) -> tuple[tuple[str, bool], ...]:
        """Each purchase that is another hit, and whether it may go to another target."""
        return tuple((name, each.spreads) for name, each in self.actives.items() if each.extra_hit)

    @cached_property
    def magazine(self) -> int | None:
        return next(filter(None, (quality.magazine() for quality in self.traits)), None)

    @cached_property
    def preparations(self) -> int:
        return sum(quality.preparations() for quality in self.traits)

    @cached_property
    def is_used_up(self) -> bool:
        """Whether an attack can leave it less ready for the next."""
        spends = any(list(quality.on_fire(self, now=0)) for quality in self.traits)
        return spends or self.ammo is not None or self.preparations > 0

    def track(self, victim: "Sheet", stun: bool) -> str | None:
        """Where its damage goes. None if it cannot harm such a victim."""
        track: str | None = victim.wound_track
        for quality in self.traits:
            track = quality.track(track, victim, stun)
        return victim.strain_track if track == STRAIN else track

    @property
    def line(self) -> str:
        """As the book would print it, with the figures that its attachments give it."""
        figures = self.modded
        parts = [
            str(self.used_with).replace("(", "[").replace(")", "]"),
            f"Damage {figures.damage}",
            f"Critical {figures.critical or '-'}",
            f"Range [{figures.range.title()}]" if figures.range else "",
            f"{self.scale.title()} scale" if self.scale else "",
            ", ".join(map(str, self.traits)),
        ]
        return f"{self.name} ({'; '.join(filter(None, parts))})"

    def table(self) -> dict[str, Any]:
        """Plain data that reads back as this weapon."""
        return {"name": self.name} | self.model_dump(mode="json", exclude_defaults=True)

    def warnings(self) -> Iterator[str]:
        yield from super().warnings()
        if self.shoots_engaged and self.scale is Scale.PLANETARY:
            yield "Engaged is not a planetary range, so it counts as Close."
        if not self.modded.skill:
            yield f"it names no skill, so it uses {self.used_with}."
        elif self.used_with.name not in skills.COMBAT:
            yield f"{self.used_with.name} is not a combat skill, so its difficulty comes from the range."


UNARMED = "Unarmed"


def bare_hands(registry: TraitRegistry) -> Weapon:
    with reading_with(registry):
        return Weapon.of(f"{UNARMED} (Brawl; Damage +0; Critical 5; Disorient 1, Knockdown, Stun Setting)")
