"""What Fracas does with each trait of a character and its weapons."""

from collections.abc import Iterator

from fracas.core.traits import Status, TraitStatus
from fracas.games.besm.sheet import Character
from fracas.games.besm.traits.hooks import WeaponTrait
from fracas.games.besm.weapons.design import printed


def trait_statuses(sheet: Character) -> Iterator[TraitStatus]:
    for entry in sheet.entries:
        yield TraitStatus.of(entry.written, type(entry.trait) if entry.trait else None)
    for weapon in sheet.weapons:
        for trait in weapon.design.traits:
            yield _status(trait, sheet)
        if reason := next(filter(None, (trait.never_usable(sheet) for trait in weapon.traits)), None):
            yield TraitStatus(weapon.name, Status.REMINDER, f"{sheet.name} cannot use it: {reason}.")


def _status(trait: WeaponTrait, sheet: Character) -> TraitStatus:
    written, kind = trait.written or printed(trait), type(trait)
    if not trait.left_to_gm or kind in sheet.known_traits.homebrew:
        return TraitStatus.of(written, kind)
    status = Status.PARTIAL if trait.status is Status.APPLIED else trait.status
    return TraitStatus(written, status, f"The game master rules on {trait.left_to_gm}.")
