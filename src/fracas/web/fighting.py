"""From a scenario to the table."""

import asyncio
from typing import Any

from nicegui import ui

from fracas.api.host import Host
from fracas.core.scenario import Scenario


async def start_fight(host: Host, scenario: Scenario, **options: Any) -> None:
    """`options` are those of `Shelf.create`."""
    fight = await asyncio.to_thread(host.fights.create, scenario, **options)
    ui.navigate.to(f"/fights/{fight}")
