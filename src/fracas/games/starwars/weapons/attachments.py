"""An attachment on an item: "Augmented Spin Barrel (Accurate +1)", or a table."""

import re
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from fracas.core.chance import Chance
from fracas.core.names import clean_text, nearest
from fracas.core.spec import Name, Spec
from fracas.core.traits import Status, TraitStatus
from fracas.games.starwars.traits.attachments import BookAttachment
from fracas.games.starwars.traits.hooks import Attachment, Quality
from fracas.games.starwars.traits.reading import find_quality, known_qualities
from fracas.games.starwars.weapons.mods import FigureMod, Mod, QualityMod, check_spelling, read_mod


def _checked(text: str) -> str:
    check_spelling(text)
    return text


ModText = Annotated[str, AfterValidator(_checked)]


class AttachmentTable(Spec):
    name: Name
    """One of the books' attachments or of the homebrew brings its base mods."""
    base_mods: tuple[ModText, ...] | None = None
    """What it does by itself, in place of what the books say."""
    mods: tuple[ModText, ...] = ()
    """The mods that are installed, such as "Damage +1"."""
    included: bool = False
    """Whether the item's figures and qualities have it already. Its dice and talents still count."""


def _trait_named(name: str) -> type[Quality] | None:
    """A homebrew attachment may have a rank after its name."""
    return find_quality(name) or find_quality(name.rstrip("0123456789"))


def _as_table(given: object) -> object:
    if not isinstance(given, str):
        return given
    found = re.fullmatch(r"(.+?) ?\((.+)\)\.?", clean_text(given))
    if not found or _trait_named(given):
        return {"name": given}
    return {"name": found[1], "mods": [each for each in re.split(r" ?[,;] ?", found[2]) if each]}


AttachmentEntry = Annotated[
    AttachmentTable, BeforeValidator(_as_table, json_schema_input_type=str | AttachmentTable)
]


class FittedAttachment(NamedTuple):
    """An attachment, or an item's own mods, as the rules read it."""

    name: str
    mods: tuple[tuple[str, Mod], ...]
    """Those that Fracas applies, each with its text."""
    prose: tuple[str, ...]
    included: bool = False
    trait: type[Quality] | None = None
    """The trait of its name, if it takes its base mods or its rules from one."""
    unknown: bool = False
    """Whether nothing says what it does by itself."""

    @staticmethod
    def of(table: AttachmentTable) -> "FittedAttachment":
        trait = _trait_named(table.name)
        base = table.base_mods
        if trait and issubclass(trait, BookAttachment):
            base, trait = (trait.base_mods, trait) if base is None else (base, None)
        elif trait and issubclass(trait, Attachment):
            base = ()
        elif trait and base is not None:
            trait = None
        read = [(text, read_mod(text)) for text in (*(base or ()), *table.mods)]
        return FittedAttachment(
            table.name,
            tuple((text, mod) for text, mod in read if mod),
            tuple(text for text, mod in read if not mod),
            table.included,
            trait,
            unknown=not (trait or table.mods) and base is None,
        )

    @property
    def has_own_rules(self) -> bool:
        """Whether it is homebrew or a quality, which works as if it were listed among the qualities."""
        return bool(self.trait and not issubclass(self.trait, BookAttachment))

    @property
    def changes(self) -> list[tuple[str, Mod]]:
        """The mods that change the item's figures or qualities."""
        return [(text, mod) for text, mod in self.mods if isinstance(mod, FigureMod | QualityMod)]

    def status(self, in_totals: bool) -> TraitStatus:
        """`in_totals` says that its owner's stated figures have all of its changes."""
        if self.unknown:
            return TraitStatus(self.name, Status.REMINDER)
        if self.has_own_rules and not self.prose:
            return TraitStatus.of(self.name, self.trait)
        works = self.mods or self.has_own_rules
        if self.prose:
            note = " ".join(f"{text.rstrip('.')}." for text in self.prose)
            return TraitStatus(self.name, Status.PARTIAL if works else Status.REMINDER, note)
        if not works:
            return TraitStatus(self.name, Status.INCLUDED if self.included else Status.NO_EFFECT)
        counted = (self.included or in_totals) and len(self.changes) == len(self.mods)
        return TraitStatus(self.name, Status.INCLUDED if counted else Status.APPLIED)

    def warnings(self) -> Iterator[str]:
        if self.unknown:
            names = [each.name for each in known_qualities() if issubclass(each, Attachment)]
            meant = nearest(self.name, names)
            fix = f'Did you mean "{meant}"?' if meant else f'Give its mods, as in "{self.name} (Damage +1)".'
            yield f'the attachment "{self.name}" is unknown, and does nothing. {fix}'

    def explain(self, owner: str, item: str, chance: Chance) -> None:
        """Its dice and talents are not named here, since they are explained where they count."""
        if changes := ", ".join(text for text, _ in self.changes):
            template = "{item}: {changes}" + ", which its figures already have" * self.included
            chance.note(self.name, template, shows=owner, item=item, changes=changes)
