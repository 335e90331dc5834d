"""What Fracas does with each trait of a character and its weapons."""

from collections.abc import Iterator

from fracas.core.traits import Status, TraitStatus
from fracas.games.besm.attribute_lines import TraitEntry
from fracas.games.besm.sheet import BesmSheet
from fracas.games.besm.traits.details import tests_its_detail, why_never_applies
from fracas.games.besm.traits.hooks import WeaponTrait
from fracas.games.besm.weapons.design import printed


def trait_statuses(sheet: BesmSheet) -> Iterator[TraitStatus]:
    for entry in sheet.entries:
        yield _entry_status(entry, sheet)
    for weapon in sheet.weapons:
        for trait in weapon.design.traits:
            yield _status(trait, sheet)
        if reason := next(filter(None, (trait.never_usable(sheet) for trait in weapon.traits)), None):
            yield TraitStatus(weapon.name, Status.REMINDER, f"{sheet.name} cannot use it: {reason}.")


def _entry_status(entry: TraitEntry, sheet: BesmSheet) -> TraitStatus:
    written, _, trait = entry
    if trait is None or trait.status not in (Status.APPLIED, Status.PARTIAL):
        return TraitStatus.of(written, type(trait) if trait else None)
    if reason := trait.why_never_applies(sheet) or why_never_applies(trait, sheet):
        return TraitStatus(written, Status.REMINDER, reason)
    if trait.part_of and getattr(sheet, trait.part_of) is not None:
        return TraitStatus(written, Status.INCLUDED, f"The sheet's `{trait.part_of}` is taken to include it.")
    rest = trait.not_applied if tests_its_detail(trait) else trait.left_out()
    return TraitStatus(written, Status.PARTIAL if rest else Status.APPLIED, rest)


def _status(trait: WeaponTrait, sheet: BesmSheet) -> TraitStatus:
    written, kind = trait.written or printed(trait), type(trait)
    if not trait.left_to_gm or kind in sheet.known_traits.homebrew:
        return TraitStatus.of(written, kind)
    status = Status.PARTIAL if trait.status is Status.APPLIED else trait.status
    return TraitStatus(written, status, f"The game master rules on {trait.left_to_gm}.")
