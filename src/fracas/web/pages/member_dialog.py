"""The dialog in which one member of an encounter is edited."""

from collections.abc import Callable
from typing import Any

from fracas.core.spec import Data
from fracas.web.not_applied import trait_statuses
from fracas.web.parts import box, button, dialog, fold, mistakes_shown, text
from fracas.web.picker import pick_weapon
from fracas.web.setup_page import PageContext
from fracas.web.sheet_form import SheetForm
from fracas.web.weapon_editor import WeaponList


def edit_member(context: PageContext, index: int, on_close: Callable[[], Any]) -> None:
    """Each change goes into the setup at once, so closing the dialog in any way keeps it."""
    draft, game = context.draft, context.draft.game

    def check() -> None:
        with mistakes_shown(mistake):
            statuses.clear()
            if traits := draft.trait_statuses(index):
                with statuses, fold("What Fracas does with its traits"):
                    trait_statuses(traits)

    def changed() -> None:
        context.update_address()
        check()

    def set_weapons(weapons: list[str | Data]) -> None:
        draft.set_weapons(index, weapons)
        changed()

    with dialog(f"Edit {draft.names[index]}") as window:
        SheetForm(draft, index, changed)
        text("Weapons", tag="h3")
        weapons = WeaponList(game, draft.combatants[index].get("weapons", ()), set_weapons)
        with box("cluster"):
            button(
                "Choose a weapon",
                lambda: pick_weapon(context.library, game, weapons.add),
                icon="search",
                kind="quiet",
            )
            button("Write one", lambda: weapons.add(), icon="add", kind="quiet")
        statuses, mistake = box(), box()
        button("Done", window.close, kind="primary")
    check()
    window.on_value_change(lambda _: on_close())
