"""Work that takes a while, with its progress and a way to stop it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event
from typing import TypeVar

from nicegui import ui

from fracas.api.host import Host
from fracas.api.workers import Abandoned, abandoned_after
from fracas.web.parts import box, button, reveal, text

T = TypeVar("T")

_TICK_SECONDS = 0.15


@contextmanager
def while_page_is_open() -> Iterator[None]:
    """If the page is closed, the workers' work for this block ends and the rest of it is skipped."""
    client = ui.context.client

    async def closed() -> None:
        while not client.is_deleted:
            await asyncio.sleep(_TICK_SECONDS)

    with suppress(Abandoned), abandoned_after(closed):
        yield


class LongWork:
    """Leaving the page stops the work too."""

    def __init__(self, host: Host) -> None:
        self._workers = host.workers
        self._client = ui.context.client
        self._cancel = Event()
        with box("card") as self._frame, box("cluster"):
            with box("grow stack tight"):
                self._words = text("", "small muted")
                self._bar = box("", "progress").props('aria-label="Progress"')
            button("Stop", lambda: self._cancel.set(), icon="stop")
        self._frame.visible = False

    async def run(self, work: Callable[..., T]) -> T:
        """`work` takes `executor`, `progress` and `cancel`."""
        self._cancel = cancel = Event()
        reached = [0, 0]

        def progress(done: int, total: int) -> None:
            reached[:] = done, total

        task = asyncio.ensure_future(self._workers.run_long(partial(work, progress=progress), cancel))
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
