"""A weapon, read back with what the rules make of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fracas.core.display import WeaponCard
from fracas.core.errors import in_field
from fracas.core.game import Game
from fracas.core.spec import Data
from fracas.service import text
from fracas.service.homebrew import HomebrewSource, game_with
from fracas.service.json_values import to_json_value


@dataclass(frozen=True, repr=False)
class WeaponResult:
    game: Game
    card: WeaponCard

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def line(self) -> str:
        return self.card.line

    @property
    def fields(self) -> Mapping[str, Any]:
        return self.card.fields

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.card.warnings

    def to_dict(self) -> dict[str, Any]:
        card = self.card
        listings = {listing.key: listing for listing in card.listings}
        traits = [use._asdict() for use in card.traits]
        head = {"game": self.game.id, "name": card.name, "line": card.line}
        result: dict[str, Any] = to_json_value(
            {
                **head,
                **card.fields,
                **listings,
                "traits": traits,
                "entry": card.entry,
                "warnings": card.warnings,
            }
        )
        return result

    def __str__(self) -> str:
        figures = [
            (text.heading(key), text.cell(value))
            for key, value in self.fields.items()
            if key != "name" and value is not False and value not in (None, "", (), [], {})
        ]
        summaries = {trait.name: trait.summary() for trait in self.game.traits}
        traits = [(use.name, summaries[use.name]) for use in self.card.traits if use.name in summaries]
        listings = map(text.listing, self.card.listings)
        return text.paragraphs(
            self.line, text.labelled(figures), text.labelled(dict(traits).items()), *listings
        )

    def __repr__(self) -> str:
        return f"<WeaponResult: {text.printable(self.line)}>"


def weapon(
    game: str, line: str | Data, *, wielder: Data | None = None, homebrew: HomebrewSource | None = None
) -> WeaponResult:
    """Read a stat line or a weapon's table. `wielder` has the fields of a combatant who holds it."""
    found = game_with(game, homebrew)
    with in_field("wielder"):
        sheet = found.read_sheet({"name": "Wielder", **found.sheet.respell(wielder)}) if wielder else None
    return WeaponResult(found, found.weapon_card(line, sheet))
