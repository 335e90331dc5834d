"""From a scenario to the table."""

from typing import Any
from urllib.parse import quote

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.scenario import Scenario


def fight_address(fight: str) -> str:
    return f"/fights/{quote(fight)}"


async def start_fight(host: Host, scenario: Scenario, **options: Any) -> None:
    """`options` are those of `Shelf.create`."""
    fight = await run.io_bound(host.fights.create, scenario, **options)
    ui.navigate.to(fight_address(fight))
