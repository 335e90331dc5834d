"""Carrying those who still stand into the next fight."""

from collections.abc import Sequence

from fracas.core import limits
from fracas.core.combatant import EMPTY_HANDED, IN_HAND, Combatant
from fracas.core.effects import SetValue
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.names import match
from fracas.core.referee import on_side, spelt_as


def joined(opening: Fight, last: Fight, sides: Sequence[str]) -> tuple[Fight, list[str]]:
    """The opening scene with the survivors of `sides`, or of every side, and warnings."""
    if last.game.id != opening.game.id:
        raise InvalidInput(f"survivors of {last.game.title} cannot join a fight in {opening.game.title}.")
    known = list(dict.fromkeys(each.side for each in last.combatants.values()))
    wanted = [match("side", side, known) for side in sides] or known
    warnings = []
    for old in last.combatants.values():
        if old.side not in wanted:
            continue
        listed = opening.combatants.get(spelt_as(old.name, opening.combatants))
        if not last.game.defeated(old):
            survivor = last.game.carry_over(old)
            opening = opening.put(
                _in_place_of(listed, survivor) if listed else on_side(opening, survivor, old.side)
            )
        elif listed:
            warnings.append(f"{old.name} was defeated in the last fight, so starts this one afresh.")
    limits.COMBATANTS.check(len(opening.combatants))
    return opening, warnings


def _in_place_of(listed: Combatant, survivor: Combatant) -> Combatant:
    """The scenario gives the sheet, side and place, and the last fight gives all that it did."""
    merged = survivor._replace(name=listed.name, side=listed.side, sheet=listed.sheet, at=listed.at)
    if survivor.values[IN_HAND] == EMPTY_HANDED or (held := survivor.weapon()) is None:
        return merged
    names = [weapon.name for weapon in listed.sheet.weapons]
    return merged.after(SetValue(IN_HAND, names.index(held.name) if held.name in names else 0))
