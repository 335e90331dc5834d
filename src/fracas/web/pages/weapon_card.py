"""A weapon's card, which is all that a print of the page holds."""

from fracas.core.display import WeaponCard
from fracas.core.game import Game
from fracas.core.traits import TraitUse
from fracas.service.text import cell, heading
from fracas.web.parts import Figure, box, figures, listing, prose, text, warning_notices


def weapon_card(game: Game, card: WeaponCard) -> None:
    given, numbers = _given(card), card_figures(card)
    known = {trait.name: trait for trait in game.traits}
    with box("card weapon-card", "section").props('aria-label="The card"'):
        with box("cluster spread"):
            text(card.name, tag="h2")
            text(game.title, "small muted")
        text(card.line, "stat-line")
        figures(Figure(*each) for each in numbers.items())
        with box("steps", "dl"):
            for label, value in given.items():
                if label not in numbers and not _repeats_traits(value, card):
                    text(label, tag="dt")
                    text(cell(value), tag="dd")
        with box("steps traits", "dl"):
            for use in card.traits:
                trait = known.get(use.name)
                always_one = trait and trait.legal_ranks == range(1, 2)
                text(_use_text(use._replace(rank=None) if always_one else use), tag="dt")
                text(prose(trait.summary()) if trait else "", tag="dd")
        for each in card.listings:
            listing(each)
        warning_notices(card.warnings)


def card_figures(card: WeaponCard) -> dict[str, str]:
    return {label: cell(value) for label, value in _given(card).items() if type(value) in (int, float)}


def _given(card: WeaponCard) -> dict[str, object]:
    return {
        heading(key): value
        for key, value in card.fields.items()
        if key != "name" and value is not False and value not in (None, "", (), [], {})
    }


def _use_text(use: TraitUse) -> str:
    detail = f": {use.detail}" if use.detail else ""
    return f"{use.name}{detail}{'' if use.rank is None else f' {use.rank}'}"


def _repeats_traits(value: object, card: WeaponCard) -> bool:
    names = [use.name for use in card.traits]
    return isinstance(value, list | tuple) and all(
        any(name in cell(each) for name in names) for each in value
    )
