"""An action as it was asked for, with the answers so far, and how it is carried out."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from fracas.core.actions import Action, refusal
from fracas.core.errors import IllegalAction
from fracas.core.explained_chance import AUTO, NOBODY, Ask, ExplainedChance, Waiting
from fracas.core.fight import Fight
from fracas.core.fight_actions import Begin, build_action
from fracas.core.gm_actions import LABEL
from fracas.core.names import look_up
from fracas.core.report import resolve
from fracas.core.roll_action import RollDice
from fracas.core.spec import Data
from fracas.core.steps import Question, Step
from fracas.core.wording import possessive
from fracas.service.fights.log import LogEntry
from fracas.service.fights.menu import actions_in_fight
from fracas.service.fights.results import WaitingAction
from fracas.service.fights.viewer import ROLLS, NotAllowed, Viewer
from fracas.store.fight_store import FightStore

_REVISION = "revision"
"""The key under which a saved entry keeps the revision that it made. Older files lack it."""


@dataclass(frozen=True)
class ActionRequest:
    action: str
    fields: Data = field(default_factory=dict)
    given: Mapping[str, str] = field(default_factory=dict)
    """Dice and choices that came with it."""
    ask: Ask = NOBODY
    overrule: bool = False
    reroll: bool = False
    player: str | None = None
    """The combatant whose player asked. It is None if the game master did."""
    replies: Mapping[str, str] = field(default_factory=dict)
    """Answers to the questions that it has waited at."""

    def to_action(self, fight: Fight, usual: Data) -> Action:
        if self.action == Begin.id:
            return Begin()
        return build_action(
            fight, look_up("action", self.action, actions_in_fight(fight)), self.fields, usual
        )

    def to_dict(self) -> dict[str, Any]:
        """These keys are part of a saved fight's format."""
        return {
            "action": self.action,
            "fields": dict(self.fields),
            "given": dict(self.given),
            "ask": self.ask.to_dict(),
            "overrule": self.overrule,
            "reroll": self.reroll,
            "player": self.player,
            "replies": dict(self.replies),
        }

    @classmethod
    def from_dict(cls, data: Data) -> Self:
        return cls(
            action=data["action"],
            fields=data["fields"],
            given=data["given"],
            ask=Ask.from_dict(data["ask"]),
            overrule=data["overrule"],
            reroll=data["reroll"],
            player=data["player"],
            replies=data["replies"],
        )

    def without(self, name: str) -> Self:
        return replace(self, given={key: answer for key, answer in self.given.items() if key != name})


@dataclass(frozen=True)
class PausedAction:
    request: ActionRequest
    actor: str | None
    question: Question
    steps: tuple[Step, ...]
    concealed: tuple[str, ...] = ()
    """Those whose part in it is kept from the other sides."""

    def as_seen(self, viewer: Viewer, fight: Fight) -> WaitingAction:
        visibility = viewer.visibility(fight)
        question, steps = visibility.question(self.question, self.concealed), visibility.steps(self.steps)
        yours = viewer.may_answer(self.question)
        action, actor = visibility.action(self.request.action, self.actor, self.concealed)
        return WaitingAction(action, actor, question, steps, yours, self.may_be_dropped_by(viewer))

    def may_be_dropped_by(self, viewer: Viewer) -> bool:
        own = viewer.player is not None and self.request.player == viewer.player
        return viewer.is_gm or (own and not any(step.kind in ROLLS for step in self.steps))

    def to_dict(self) -> dict[str, Any]:
        return {
            "request": self.request.to_dict(),
            "actor": self.actor,
            "question": self.question.to_dict(),
            "steps": [step.to_dict() for step in self.steps],
            "concealed": list(self.concealed),
        }

    @classmethod
    def from_dict(cls, data: Data) -> Self:
        return cls(
            request=ActionRequest.from_dict(data["request"]),
            actor=data["actor"],
            question=Question.from_dict(data["question"]),
            steps=tuple(map(Step.from_dict, data["steps"])),
            concealed=tuple(data.get("concealed", ())),
        )


class SomeoneElsesQuestion(NotAllowed):
    """A player gave an answer to someone else's question."""

    def __init__(self, name: str) -> None:
        super().__init__(f'"{name}" is not yours to roll or choose. Leave it out.')
        self.name = name


class _RequestChance(ExplainedChance):
    """Refuses an answer to another's question before reading it, since an error could name a foe's dice."""

    def __init__(self, seed: str, request: ActionRequest) -> None:
        super().__init__(seed, {**request.given, **request.replies}, request.ask)
        self._player = request.player
        self._players_own = request.given.keys() - request.replies.keys()
        self.unasked: list[str] = []
        """These questions were left to the seed or the plan, because nobody was to be asked."""

    def _answer(self, asked: str, question: Callable[[str], Question]) -> tuple[str, str | None]:
        unused = self._players_own.intersection(self.unused)
        name, answer = super()._answer(asked, question)
        if name not in self._taken_by.values():
            self.unasked.append(name)
        for taken in unused.difference(self.unused):
            if self._player is not None and not Viewer(player=self._player).may_answer(question(name)):
                raise SomeoneElsesQuestion(taken)
        return name, answer


def only_others_acted(store: FightStore, revision: int, actor: str) -> bool:
    """Whether each change since that revision was another combatant's own action."""
    head, kinds = store.head, actions_in_fight(store.fight())
    if not 0 < head.revision - revision < head.position:
        return False
    for back in range(head.revision - revision):
        if (entry := store.entry(head.position - back)) is None:
            return False
        kind = kinds.get(entry["action"])
        own_action = kind is not None and not kind.gm_only and entry["actor"] not in (None, actor)
        if not own_action or entry.get(_REVISION) != head.revision - back:
            return False
    return True


def carry_out(
    store: FightStore, request: ActionRequest, action: Action | None = None
) -> LogEntry | PausedAction:
    """Run the action as far as its answers allow, and save where that is.

    `action` takes the place of the one that the request names. Nobody can be asked about it, because a
    waiting action is saved as its request.
    """
    fight, number = store.fight(), store.head.position + 1
    action = action or request.to_action(fight, store.origin.usual)
    interrupted = store.head.waiting if may_interrupt(store, type(action)) else None
    chance = _RequestChance(_seed_of(store, action), request)
    for warning in store.warnings:
        chance.ruling("Left out", "{warning}", warning=warning)
    if reason := refusal(fight, action):
        if not request.overrule:
            raise IllegalAction(reason, f"{possessive(action.actor)} {action.id}" if action.actor else "")
        chance.ruling("Overruled", "{reason}", shows=action.actor, reason=reason)
    if request.reroll:
        chance.ruling(LABEL, "the dice are rolled afresh", shows=())
    try:
        after, report = resolve(fight, action, chance)
    except Waiting as waiting:
        if interrupted:
            raise IllegalAction(
                "another action is waiting. Give this roll's dice with it, or let Fracas roll."
            ) from None
        paused = PausedAction(request, action.actor, waiting.question, waiting.steps, chance.concealed)
        store.update_head(waiting=paused.to_dict())
        return paused
    entry = LogEntry(
        number, after.time, action.id, action.actor, request.fields, bool(reason), request.reroll, report
    )
    saved = entry.to_dict() | {_REVISION: store.head.revision + 1}
    store.append(saved, after, thrown=bool(report.dice) and not isinstance(action, RollDice))
    if interrupted:
        store.update_head(waiting=interrupted)
    return entry


def asking_from_here(store: FightStore, request: ActionRequest, ask: Ask) -> ActionRequest:
    """Change who is asked in a waiting action. The rolls and choices that it has made so far stand."""
    action = request.to_action(store.fight(), store.origin.usual)
    chance = _RequestChance(_seed_of(store, action), request)
    with suppress(Waiting):
        resolve(store.fight(), action, chance)
    return replace(
        request,
        ask=replace(ask, rolled_for=(*request.ask.rolled_for, *ask.rolled_for)),
        replies={**dict.fromkeys(chance.unasked, AUTO), **request.replies},
    )


def _seed_of(store: FightStore, action: Action) -> str:
    """A plain roll has dice of its own, so that nobody can use one to change the dice of another action."""
    if isinstance(action, RollDice):
        return f"{store.next_seed()}/roll {store.head.position + 1}"
    return store.next_seed()


def may_interrupt(store: FightStore, kind: type[Action]) -> bool:
    """A plain roll may be made while another kind of action waits, once the fight has begun."""
    if kind is not RollDice or store.head.waiting is None:
        return False
    return PausedAction.from_dict(store.head.waiting).request.action not in (Begin.id, RollDice.id)
