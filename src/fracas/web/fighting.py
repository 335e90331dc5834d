"""From a scenario to the table."""

import asyncio
from collections.abc import Sequence

from nicegui import ui

from fracas.api.host import Host
from fracas.core.scenario import Scenario


async def start_fight(
    host: Host, scenario: Scenario, name: str = "", survivors: str = "", sides: Sequence[str] = ()
) -> None:
    """With no name, the fight is named after its sides. `survivors` is the id of an earlier fight."""
    fight = await asyncio.to_thread(
        host.fights.create, scenario, name=name, survivors=survivors or None, sides=tuple(sides)
    )
    ui.navigate.to(f"/fights/{fight}")
