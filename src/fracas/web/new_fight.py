"""Starts a fight from a scenario, and opens it at the table."""

import asyncio
from typing import Any
from urllib.parse import quote

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.explained_chance import Ask
from fracas.core.scenario import Scenario

_LEAVING_SECONDS = 2
_starting: set[str] = set()
"""The pages that are starting a fight."""


def fight_address(fight: str) -> str:
    return f"/fights/{quote(fight)}"


async def start_fight(host: Host, scenario: Scenario, *, real_dice: bool = False, **options: Any) -> None:
    """`options` are those of `FightFolder.create`. A second press while the first is under way does nothing.

    Decisions, such as who takes the first slot, are asked with or without real dice.
    """
    if (page := ui.context.client.id) in _starting:
        return
    _starting.add(page)
    try:
        fight = await run.io_bound(
            host.fights.create, scenario, ask=Ask(rolls=real_dice, decisions=True), **options
        )
        ui.navigate.to(fight_address(fight))
        # The old page can be pressed until the browser has the new one.
        await asyncio.sleep(_LEAVING_SECONDS)
    finally:
        _starting.discard(page)
