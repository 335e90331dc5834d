"""The small pieces that pages are made of. Whatever text they are given stays text."""

import inspect
import json
import re
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeVar

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from fracas.core import limits
from fracas.core.display import Gauge, Listing
from fracas.core.errors import FracasError, Message
from fracas.core.wording import counted
from fracas.service.text import cell, heading
from fracas.web.messages import worded

E = TypeVar("E", bound=ui.element)
K = TypeVar("K")
Tone = Literal["plain", "good", "warn", "bad"]
Handler = Callable[[], Any]

_ICONS = {"plain": "info", "good": "check_circle", "warn": "warning", "bad": "error"}
_ROWS_A_PAGE = 15
_MOST_WARNINGS = 12
_BROWSER_SECONDS = 30


class Figure(NamedTuple):
    label: str
    amount: str
    aside: str = ""


def box(classes: str = "stack", tag: str = "div") -> ui.element:
    """A container: a `stack`, a `cluster` that wraps, `tiles`, or a `split` into two columns."""
    return ui.element(tag).classes(classes)


def text(words: str, classes: str = "", tag: str = "p") -> TextElement:
    return TextElement(tag=tag, text=words).classes(classes)


def labelled(element: E, label: str) -> E:
    """With a name for screen readers."""
    element.props["aria-label"] = label
    return element


def show_pressed(buttons: Mapping[K, ui.element], *pressed: K | None) -> None:
    for key, made in buttons.items():
        made.props["aria-pressed"] = str(key in pressed).lower()


def card(title: str = "") -> ui.element:
    with box("card", "section") as section:
        if title:
            labelled(section, title)
            text(title, tag="h2")
    return section


@contextmanager
def titled_card(title: str) -> Iterator[ui.element]:
    """A card with a place for buttons beside its title, which is what it gives."""
    with labelled(box("card", "section"), title):
        with box("cluster spread"):
            text(title, tag="h2")
            actions = box("cluster card-actions")
        yield actions


def fold(title: str) -> ui.element:
    """Content that shows on request."""
    with box("fold", "details"):
        text(title, tag="summary")
        return box()


def page_bound(handler: Handler) -> Handler:
    """NiceGUI runs a handler inside its control's parent, and loses the page if the handler redraws that."""

    async def finish(rest: Awaitable[object], page: ui.element) -> None:
        with page:
            await rest

    def run() -> Awaitable[None] | None:
        with ui.context.client.content as page:
            rest = handler()
        return finish(rest, page) if inspect.iscoroutine(rest) else None

    return run


def button(
    label: str,
    on_click: Handler | None = None,
    *,
    icon: str | None = None,
    kind: Literal["plain", "primary", "quiet"] = "plain",
) -> ui.button:
    made = ui.button(label, on_click=on_click and page_bound(on_click), icon=icon, color=None)
    return made.props("unelevated no-caps no-wrap").classes(f"btn {kind}")


def icon_button(icon: str, label: str, on_click: Handler | None = None) -> ui.button:
    made = ui.button(on_click=on_click and page_bound(on_click), icon=icon, color=None)
    made.props("unelevated").classes("btn bare")
    made.props.update({"aria-label": label, "title": label})
    return made


def file_button(label: str, upload: ui.upload, kind: Literal["plain", "quiet"] = "plain") -> ui.button:
    """Opens the browser's file chooser for that uploader."""
    choose = f"() => getElement({upload.id}).$refs.qRef.pickFiles()"
    return button(label, icon="upload_file", kind=kind).on("click", js_handler=choose)


def refuse_large_files(where: ui.element) -> None:
    with where.clear():
        notice(worded(limits.FILE_BYTES.exceeded()), "bad")


def remove_button(label: str, on_click: Handler, icon: str = "close") -> ui.button:
    """The second click of a double click is ignored, since the next row has moved under it."""
    return icon_button(icon, label, on_click).classes("once")


def badge(words: str, tone: Tone = "plain") -> TextElement:
    return text(words, f"badge {tone}", "span")


def notice(words: str, tone: Tone = "plain") -> ui.element:
    with box(f"notice {tone}").props("role=alert" if tone == "bad" else "role=note") as made:
        ui.icon(_ICONS[tone])
        text(heading_case(words))
    return made


def warning_notices(warnings: Sequence[str], most: int = _MOST_WARNINGS) -> None:
    for warning in map(worded, warnings[:most]):
        notice(warning, "warn")
    if more := warnings[most:]:
        with fold(counted(len(more), "more warning")):
            text("\n".join(map(worded, more)), "warnings lines small")


def heading_case(words: str) -> str:
    """Messages start in lower case, to follow a place. Only a plain first word is raised."""
    first = words.partition(" ")[0]
    return words[:1].upper() + words[1:] if first.isalpha() and first.islower() else words


def prose(words: str) -> str:
    """A game's own text, with each field's name in it as the forms label it, and no file syntax."""

    def said(found: re.Match[str]) -> str:
        code = found[0].strip("`")
        return f"“{heading(code)}”" if code.isidentifier() else code.strip("[]{} ").replace(" = ", " ")

    return re.sub(r"`[^`]+`|\b[a-z]+(_[a-z]+)+\b", said, words)


def figures(shown: Iterable[Figure]) -> None:
    with box("figures", "dl"):
        for figure in shown:
            with box("figure"):
                text(figure.label, tag="dt")
                text(figure.amount, "amount", "dd")
                if figure.aside:
                    text(figure.aside, "aside", "dd")


def figures_line(amounts: Mapping[str, str]) -> str:
    """Each label with its amount. The line can wrap only between them."""
    return " · ".join(
        f"{label} {amount}".replace(" ", "\N{NO-BREAK SPACE}") for label, amount in amounts.items()
    )


def gauge_content(gauge: Gauge, harm: str) -> None:
    """What goes inside a box of the class `gauge`. `harm` is the name of its track, such as "wounds"."""
    text(f"{heading(harm)} taken", "small muted", "span")
    text(str(gauge.taken) if gauge.limit is None else f"{gauge.taken} of {gauge.limit}", "strong", "span")
    if gauge.limit:
        meter(gauge.taken / gauge.limit)


def meter(share: float) -> ui.element:
    """A bar to go beside a number, which is what a screen reader gets."""
    return box("meter").style(f"--share: {min(max(share, 0), 1):.1%}").props("aria-hidden=true")


def listing(shown: Listing) -> None:
    columns = [
        {
            "name": f"c{index}",
            "field": f"c{index}",
            "label": heading(column),
            "align": "right" if all(_is_number(row[index]) for row in shown.rows) else "left",
        }
        for index, column in enumerate(shown.columns)
    ]
    rows = [
        {"id": number, **{f"c{index}": _cell(value) for index, value in enumerate(row)}}
        for number, row in enumerate(shown.rows)
    ]
    with box("stack tight"):
        if shown.title:
            text(shown.title, tag="h3")
        paged = len(rows) > 2 * _ROWS_A_PAGE
        table = ui.table(columns=columns, rows=rows, pagination=_ROWS_A_PAGE if paged else None)
        table.props("flat dense").classes("listing")
        table.props["rows-per-page-options"] = [table.pagination["rowsPerPage"]]


@contextmanager
def dialog(title: str) -> Iterator[ui.dialog]:
    """Opens at once, and is deleted when it closes."""
    with ui.context.client.content, labelled(ui.dialog(), title) as made, box("card"):
        with box("cluster spread"):
            text(title, tag="h2")
            remove_button("Close", made.close)
        yield made
    made.on("hide", made.delete)
    made.open()


def confirm(title: str, words: str, verb: str, on_confirm: Handler) -> None:
    """Ask before doing what cannot be undone."""

    def confirmed() -> Any:
        window.close()
        return on_confirm()

    with dialog(title) as window:
        text(words)
        with box("cluster"):
            button(verb, confirmed, kind="primary").classes("once")
            button("Cancel", window.close)


def toast(words: str) -> None:
    ui.notify(heading_case(words), position="top", close_button="Close" if len(words) > 60 else False)


@contextmanager
def mistakes_shown(where: ui.element, then: Callable[[str], Any] | None = None) -> Iterator[None]:
    """Show a user's mistake made inside in `where`, in place of the last one."""
    where.clear()
    try:
        yield
    except FracasError as error:
        with where:
            notice(worded(error), "bad")
        if then:
            then(worded(error))


@contextmanager
def mistakes_toasted() -> Iterator[None]:
    """For a button that has no place of its own for a message."""
    try:
        yield
    except FracasError as error:
        toast(worded(error))


def reveal(element: ui.element) -> None:
    """Scroll to something that has just been filled, which on a phone may be off the screen."""
    ui.run_javascript(f"reveal({element.id})")


async def copy(words: str) -> None:
    await _copy(json.dumps(words))


async def copy_link() -> None:
    """Copy the page's own address."""
    await _copy("location.href")


async def _copy(script: str) -> None:
    """Where the browser refuses, the text is shown for copying by hand."""
    with suppress(TimeoutError):
        asking = f"(async (words) => [words, await copyText(words)])({script})"
        words, copied = await ui.run_javascript(asking, timeout=_BROWSER_SECONDS)
        if copied:
            toast("Copied.")
            return
        with dialog("Copy it by hand"):
            text("This browser does not let the page copy. Select the text, and copy it yourself.", "muted")
            text(words, "selectable")


def _cell(value: object) -> str:
    return worded(value) if isinstance(value, Message) else cell(value)


def _is_number(value: object) -> bool:
    return value is None or (isinstance(value, int | float | Fraction) and not isinstance(value, bool))
