"""The chips of an action's form. Each is something that a talent, a weapon or a maneuver offers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from fracas.core.actions import PricedOption
from fracas.core.data_traits.options import DECLINE
from fracas.core.spec import Data
from fracas.service.fights.preview import EarlyChoice, Preview
from fracas.web.parts import box, heading_case, labelled, page_bound, prose, show_pressed, text
from fracas.web.table.form_memory import FormState
from fracas.web.table.widgets import Redrawable


class Chips:
    """A chip either sets a field, or answers a decision that comes before the first roll."""

    def __init__(self, state: FormState, fill: Callable[[Data], Any]) -> None:
        self._state = state
        self._fill = fill
        self._choices: tuple[EarlyChoice, ...] = ()
        self._chips: dict[PricedOption | tuple[str, str], ui.element] = {}
        self._list = Redrawable(labelled(box("cluster chips").props("role=group"), "Options"))
        self._summaries = Redrawable(box("stack tight"))

    @property
    def answers(self) -> dict[str, str]:
        found = {}
        for question, answer, _ in self._choices:
            pressed = self._state.answers.get(question.name, answer)
            found[question.name] = pressed if pressed in question.options else answer
        return found

    def show(self, preview: Preview | None) -> None:
        options, self._choices = (preview.options, preview.choices) if preview else ((), ())
        # An answer is left out, so that a press does not take the focus by drawing the chips again.
        self._list.show(self._draw, options, tuple(each._replace(answer="") for each in self._choices))
        answers = self.answers
        show_pressed(self._chips, *filter(self._is_chosen, options), *answers.items())
        used = (each.summary for each in self._choices if answers[each.question.name] != DECLINE)
        self._summaries.show(_summaries, tuple(filter(None, used)))

    def _draw(self, options: tuple[PricedOption, ...], choices: tuple[EarlyChoice, ...]) -> None:
        self._chips = {each: _chip(each.label, each.price, partial(self._toggle, each)) for each in options}
        for choice in choices:
            question = choice.question
            if DECLINE not in question.options:
                text(question.prompt, "small muted chips-prompt")
            for answer, label in question.options.items():
                if answer != DECLINE:
                    chip = _chip(heading_case(label), "", partial(self._answer, choice, answer))
                    chip.props["title"] = prose(choice.summary or question.prompt)
                    self._chips[question.name, answer] = chip

    def _is_chosen(self, option: PricedOption) -> bool:
        value = self._state.value_of(option.field)
        return option.value in value if isinstance(value, list) else bool(value == option.value)

    def _toggle(self, option: PricedOption) -> None:
        value, chosen = self._state.value_of(option.field), self._is_chosen(option)
        if isinstance(value, list):
            others = [each for each in value if each != option.value]
            self._fill({option.field: others if chosen else [*others, option.value]})
        elif isinstance(option.value, bool):
            self._fill({option.field: option.value != chosen})
        else:
            self._fill({option.field: None if chosen else option.value})

    def _answer(self, choice: EarlyChoice, answer: str) -> None:
        question = choice.question
        declines = self.answers.get(question.name) == answer and DECLINE in question.options
        self._state.answers[question.name] = DECLINE if declines else answer
        self._fill({})


def _chip(label: str, price: str, on_click: Callable[[], Any]) -> ui.element:
    with box("option chip", "button").props("type=button").on("click", page_bound(on_click)) as chip:
        text(label, tag="span")
        if price:
            text(price, "small muted", "span")
    return chip


def _summaries(summaries: tuple[str, ...]) -> None:
    for summary in summaries:
        text(prose(summary), "small muted")
