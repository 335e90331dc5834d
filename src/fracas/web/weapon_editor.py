"""A weapon, edited as a stat line or as fields."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any

from fracas.core.errors import FracasError
from fracas.core.game import Game
from fracas.core.spec import Data
from fracas.service.pages.homebrew import read_weapon
from fracas.service.pages.mistakes import mistake_of
from fracas.web.forms.control import Control
from fracas.web.forms.editors import TableEditor
from fracas.web.forms.field_types import weapon_table
from fracas.web.messages import worded
from fracas.web.parts import box, button, heading_case, icon_button, remove_button, toast


class WeaponEditor:
    _fields: TableEditor | Control

    def __init__(self, game: Game, weapon: str | Data, on_change: Callable[[str | Data], Any]) -> None:
        self._game = game
        self._on_change = on_change
        self._table = weapon_table(game)
        self._frame = box("form stack tight")
        self.show(weapon)

    def show(self, weapon: str | Data) -> None:
        """Without calling `on_change`."""
        self.weapon = weapon
        with self._frame.clear():
            if isinstance(weapon, Mapping) and self._table:
                table: TableEditor = TableEditor(self._table, weapon, lambda: self._put(dict(table.values)))
                table.draw()
                self._fields = table
                button(
                    "Edit as a stat line", partial(self._convert, as_line), icon="short_text", kind="quiet"
                )
            else:
                line = weapon if isinstance(weapon, str) else as_line(self._game, weapon)
                hint = "Type or paste it as the book prints it"
                self._fields = Control("line", "Stat line", line, self._put, placeholder=hint)
                if self._table:
                    button("Edit as fields", partial(self._convert, as_table), icon="tune", kind="quiet")
        self._mark()

    def _put(self, weapon: str | Data) -> None:
        self.weapon = weapon
        self._mark()
        self._on_change(weapon)

    def _mark(self) -> None:
        mistake = mistake_of(read_weapon, self._game, self.weapon) if self.weapon else None
        if isinstance(self._fields, TableEditor):
            self._fields.mark(mistake)
        else:
            self._fields.show_mistake(heading_case(worded(mistake)) if mistake else "")

    def _convert(self, convert: Callable[[Game, Any], str | Data]) -> None:
        """The setup keeps the weapon as it was written until a change is made."""
        try:
            self.show(convert(self._game, self.weapon))
        except FracasError as error:
            toast(f"Fix it first: {worded(error)}")


def weapon_fields(game: Game, keys: Collection[str], values: Data | None = None) -> TableEditor:
    """A form for a few of a weapon's fields."""
    table = weapon_table(game)
    assert table, "only a weapon that has fields can miss one"
    editor = TableEditor(table, values or {}, lambda: None, keys, table.fields.keys() - set(keys))
    editor.draw()
    editor.element.classes("all-explained")
    return editor


def as_line(game: Game, weapon: str | Data) -> str:
    return read_weapon(game, weapon).line


def as_table(game: Game, weapon: str | Data) -> str | Data:
    return read_weapon(game, weapon).entry if weapon else {}


class WeaponList:
    """All of a combatant's weapons. `on_change` gets those that are not blank."""

    def __init__(
        self, game: Game, weapons: Iterable[str | Data], on_change: Callable[[list[str | Data]], Any]
    ) -> None:
        self._game = game
        self._weapons = list(weapons)
        self._on_change = on_change
        self._frame = box("stack tight")
        self._draw()

    def add(self, weapon: str | Data = "") -> None:
        self._weapons.append(weapon)
        self._rearranged()

    def _draw(self) -> None:
        with self._frame.clear():
            for index, weapon in enumerate(self._weapons):
                with box("entry group-table").props(f'role=group aria-label="Weapon {index + 1}"'):
                    WeaponEditor(self._game, weapon, partial(self._put, index))
                    if index:
                        icon_button("arrow_upward", "Put it in hand", partial(self._move_to_front, index))
                    remove_button("Remove it", partial(self._remove, index))

    def _put(self, index: int, weapon: str | Data) -> None:
        self._weapons[index] = weapon
        self._on_change(list(filter(None, self._weapons)))

    def _move_to_front(self, index: int) -> None:
        self._weapons.insert(0, self._weapons.pop(index))
        self._rearranged()

    def _remove(self, index: int) -> None:
        del self._weapons[index]
        self._rearranged()

    def _rearranged(self) -> None:
        self._draw()
        self._on_change(list(filter(None, self._weapons)))
