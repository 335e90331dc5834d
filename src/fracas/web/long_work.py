"""Work that takes a while, with its progress and a way to stop it."""

import asyncio
from collections.abc import Callable
from threading import Event
from typing import TypeVar

from nicegui import ui

from fracas.api.host import Host
from fracas.web.parts import box, button, reveal, text

T = TypeVar("T")

_TICK_SECONDS = 0.15


class LongWork:
    """Leaving the page stops the work too."""

    def __init__(self, host: Host) -> None:
        self._executor = host.workers.long
        self._client = ui.context.client
        self._cancel = Event()
        with box("card") as self._frame, box("cluster"):
            with box("grow stack tight"):
                self._words = text("", "small muted")
                self._bar = box("", "progress").props('aria-label="Progress"')
            button("Stop", lambda: self._cancel.set(), icon="stop")
        self._frame.visible = False

    async def run(self, work: Callable[..., T]) -> T:
        """`work` takes `executor`, `progress` and `cancel`. Its thread only hands out pieces, and waits."""
        self._cancel = cancel = Event()
        reached = [0, 0]

        def progress(done: int, total: int) -> None:
            reached[:] = done, total

        task = asyncio.ensure_future(
            asyncio.to_thread(work, executor=self._executor, progress=progress, cancel=cancel)
        )
        self._frame.visible = True
        reveal(self._frame)
        try:
            while not task.done():
                if not self._client.has_socket_connection:
                    cancel.set()
                self._show(*reached)
                await asyncio.wait([task], timeout=_TICK_SECONDS)
            return task.result()
        finally:
            cancel.set()
            self._frame.visible = False

    def _show(self, done: int, total: int) -> None:
        self._words.text = f"{done:,} of {total:,}" if total else "Starting…"
        self._bar.props.update(value=done, max=total or 1)
