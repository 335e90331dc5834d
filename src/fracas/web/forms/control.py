"""One labelled field."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Literal, Self

from nicegui import ui
from nicegui.events import GenericEventArguments

from fracas.web.parts import page_bound, prose

ControlKind = Literal["text", "line", "number", "flag", "choice", "several"]
Options = Mapping[Any, str] | Iterable[str]
"""Each value and its words, or values that are their own words."""


class Control(ui.element, component="control.js"):
    """A "line" is text that wraps. The options of "text" are suggestions. An empty "number" is None."""

    def __init__(
        self,
        kind: ControlKind,
        label: str,
        value: Any = None,
        on_change: Callable[[Any], Any] | None = None,
        *,
        options: Options = (),
        help: str = "",
        placeholder: str = "",
        least: float | None = None,
        most: float | None = None,
    ) -> None:
        super().__init__()
        self.value = value
        self._on_change = on_change
        self.props.update(kind=kind, label=label, value=value, revision=0, help=prose(help))
        self.props.update(placeholder=placeholder, least=least, most=most, options=_pairs(options))
        self.on("edit", self._edited)

    def unlabelled(self) -> Self:
        """Keep its label for screen readers alone."""
        return self.props("unlabelled")

    def on_enter(self, handler: Callable[[], Any]) -> Self:
        return self.on("enter", page_bound(handler))

    def set_value(self, value: Any) -> None:
        """Without calling `on_change`."""
        self.value = value
        self.props.update(value=value, revision=self.props["revision"] + 1)

    def show_mistake(self, mistake: str) -> None:
        """Say what is wrong with its value. An empty message takes the mark away."""
        if mistake != self.props.get("mistake", ""):
            self.props["mistake"] = mistake

    def set_options(self, options: Options) -> None:
        if (pairs := _pairs(options)) != self.props["options"]:
            self.props["options"] = pairs

    def _edited(self, event: GenericEventArguments) -> Any:
        self.value = event.args.get("value")
        with self.props.suspend_updates():
            self.props["value"] = self.value
        return page_bound(partial(self._on_change, self.value))() if self._on_change else None


def _pairs(options: Options) -> list[list[Any]]:
    if isinstance(options, Mapping):
        return [[value, words] for value, words in options.items()]
    return [[value, value] for value in options]
