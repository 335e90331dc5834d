"""Keeping an answer up with a form that changes faster than the answers come."""

from collections.abc import Awaitable, Callable

from nicegui import background_tasks, ui


class Latest:
    """Runs one piece of work at a time. However often it is asked meanwhile, it then runs once more."""

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work = work
        self._client = ui.context.client
        self._running = False
        self.outdated = False
        """Whether it has been asked again since the work under way began."""

    def ask(self) -> None:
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
                with self._client:
                    await self._work()
        finally:
            self._running = False
