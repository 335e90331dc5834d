"""The card for a waiting action, which asks for dice or for a choice."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from typing import Any

from nicegui import ui

from fracas.core.display import Icon
from fracas.core.explained_chance import AUTO
from fracas.core.steps import Question
from fracas.core.wording import possessive
from fracas.service.fights.encounter import Encounter
from fracas.service.fights.results import ActionResult, WaitingAction
from fracas.store.table_settings import TableSettings
from fracas.web.dice import PIPS, pool_picture
from fracas.web.forms.control import Control
from fracas.web.parts import badge, box, button, fold, heading_case, labelled, notice, prose, text
from fracas.web.steps import steps_list
from fracas.web.table.keyboard import Key, with_key
from fracas.web.table.session import TableSession
from fracas.web.table.widgets import SHOWN_REVISION, action_label, focus, on_press

_OPTIONS_SHOWN = 6
_MOST_OPTIONS = 200


class DicePad(ui.element, component="dice_pad.js"):
    """Taps are gathered in the browser, so that they feel instant on a slow network."""

    def __init__(
        self, keys: tuple[str, ...], icons: Mapping[str, Icon], on_enter: Callable[[str, int], Any]
    ) -> None:
        super().__init__()
        self.props["faces"] = list(keys)
        self.props["pips"] = {str(face): places for face, places in PIPS.items()}
        self.props["icons"] = {key: icons[key]._asdict() for key in keys if key in icons}
        self.on(
            "enter",
            lambda event: on_enter(str(event.args[0]), int(event.args[1])),
            js_handler=f"(shown) => emit(shown, {SHOWN_REVISION})",
        )


def place_numbers(question: Question) -> dict[str, str]:
    """Number each answer's place on the map. Answers that lead to the same place share a number."""
    places = list(dict.fromkeys(question.places.values()))
    return {answer: str(places.index(at) + 1) for answer, at in question.places.items()}


def show_question(
    session: TableSession, on_finished: Callable[[], Any], waiting: WaitingAction | None
) -> None:
    if waiting:
        _QuestionCard(session, waiting, on_finished)


class _QuestionCard:
    def __init__(self, session: TableSession, waiting: WaitingAction, on_finished: Callable[[], Any]) -> None:
        self._session = session
        self._on_finished = on_finished
        question, viewer, icons = waiting.question, session.viewer, session.data.game.icons
        with labelled(box("card current question", "section"), "Question").props("tabindex=-1") as card:
            if waiting.actor:
                text(f"{waiting.actor} · {action_label(waiting.action)}", "small muted")
            text(question.prompt, tag="h2")
            if question.kind == "roll":
                pool_picture(icons, question.prompt)
            if summary := session.data.optional_traits.asked:
                text(prose(summary), "muted")
            if viewer.is_gm and question.by and question.by in session.data.settings.players:
                notice(f"{possessive(question.by)} player is being asked. You may answer for them.")
            if waiting.yours and question.kind == "roll":
                DicePad(question.keys, icons, self._answer)
            elif waiting.yours:
                self._options(question)
            self._error = box()
            self._buttons(waiting)
            if waiting.steps:
                with box("stack tight so-far"):
                    text("So far", tag="h3")
                    steps_list(waiting.steps, icons)
        if waiting.yours:
            focus(card)

    def _options(self, question: Question) -> None:
        options = list(islice(question.options, _MOST_OPTIONS))
        front = [
            each for place, each in enumerate(options) if place < _OPTIONS_SHOWN or each == question.planned
        ]
        with box("stack tight options numbered"):
            for answer in front:
                self._option(question, answer)
        if self._session.data.optional_traits.asked and front == options:
            return  # A trait is used or not, so there is no other answer to type.
        with (
            fold("Other answers" if len(front) < len(options) else "Type an answer"),
            box("stack tight options"),
        ):
            for answer in options:
                if answer not in front:
                    self._option(question, answer)
            with box("cluster bottom"):
                typed = Control("text", "Your answer", "", placeholder=next(iter(options), "")).classes(
                    "grow"
                )
                send = on_press(button("Answer"), lambda revision: self._answer(typed.value or "", revision))
                typed.on("enter", js_handler=f"() => getHtmlElement({send.id}).click()")

    def _option(self, question: Question, answer: str) -> None:
        with on_press(box("option", "button").props("type=button"), partial(self._answer, answer)) as option:
            if number := place_numbers(question).get(answer):
                text(number, "place-number", "span")
            text(heading_case(question.options[answer]), "option-words", "span")
            if answer == question.planned:
                with_key(option, Key.ROLL)
                badge("Planned")

    def _buttons(self, waiting: WaitingAction) -> None:
        viewer = self._session.viewer
        with box("cluster"):
            if waiting.yours and waiting.question.kind == "roll":
                on_press(
                    with_key(button("Let Fracas roll", icon="casino"), Key.ROLL), partial(self._answer, AUTO)
                )
                if viewer.player:
                    on_press(button("Let Fracas roll the rest", icon="fast_forward"), self._roll_the_rest)
            elif waiting.yours and waiting.question.planned is None:
                on_press(with_key(button("Follow the plan"), Key.ROLL), partial(self._answer, AUTO))
            if viewer.is_gm:
                finish = button("Let Fracas finish", icon="fast_forward", kind="quiet")
                on_press(with_key(finish, Key.FINISH), self._finish)
            if waiting.can_cancel:
                on_press(with_key(button("Cancel", icon="close", kind="quiet"), Key.CANCEL), self._cancel)

    async def _answer(self, answer: str, revision: int) -> None:
        await self._resume(lambda encounter: encounter.answer(answer, revision=revision))

    async def _roll_the_rest(self, revision: int) -> None:
        await self._resume(partial(Encounter.roll_the_rest, revision=revision))

    async def _finish(self, revision: int) -> None:
        def work(encounter: Encounter) -> ActionResult:
            ask = TableSettings.load(self._session.path).only_players_ask()
            return encounter.answer(AUTO, ask=ask, revision=revision)

        await self._resume(work)

    async def _resume(self, work: Callable[[Encounter], ActionResult]) -> None:
        result = await self._session.change(work, self._show_error)
        if result and result.done:
            self._on_finished()

    async def _cancel(self, revision: int) -> None:
        await self._session.change(partial(Encounter.cancel, revision=revision), self._show_error)

    def _show_error(self, words: str) -> None:
        if not self._error.is_deleted:
            with self._error.clear():
                notice(words, "bad")
