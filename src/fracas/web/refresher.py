"""Keeps a result up to date while its form changes faster than results can be worked out."""

import asyncio
from collections.abc import Awaitable, Callable

from nicegui import background_tasks, ui

from fracas.api.workers import Abandoned, abandoned_after

_POLL_SECONDS = 0.1
_GRACE_SECONDS = 0.7
"""Ending work costs a new process, so work that is nearly done is left to finish."""


class Refresher:
    """Runs one piece of work at a time. However often it is requested meanwhile, it then runs once more.

    What the work has handed to the server's workers is ended if it is asked again or its page is closed.
    """

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work = work
        self._client = ui.context.client
        self._running = False
        self.outdated = False
        """Whether it has been asked again since the work under way began."""

    def request(self) -> None:
        self.outdated = True
        if not self._running:
            self._running = True
            background_tasks.create(self._run())

    async def _run(self) -> None:
        try:
            # An address that is only fetched, and never shown, must not set the workers going.
            await self._client.connected()
            while self.outdated and not self._client.is_deleted:
                self.outdated = False
                try:
                    with self._client, abandoned_after(self._unwanted):
                        await self._work()
                except Abandoned:
                    # A page that only lost its connection still wants the answer when it is back.
                    self.outdated = True
                    while not (self._client.has_socket_connection or self._client.is_deleted):
                        await asyncio.sleep(_POLL_SECONDS)
        finally:
            self._running = False

    async def _unwanted(self) -> None:
        await asyncio.sleep(_GRACE_SECONDS)
        while self._client.has_socket_connection and not self.outdated:
            await asyncio.sleep(_POLL_SECONDS)
