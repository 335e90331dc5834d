"""From a scenario to the table."""

import asyncio

from nicegui import ui

from fracas.api.host import Host
from fracas.core.scenario import Scenario


async def start_fight(host: Host, scenario: Scenario, name: str = "") -> None:
    """With no name, the fight is named after its sides."""
    fight = await asyncio.to_thread(host.fights.create, scenario, name=name)
    ui.navigate.to(f"/fights/{fight}")
