"""A fight that lasts, and all that can be done with it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from fracas.core import limits
from fracas.core.actions import Action
from fracas.core.errors import IllegalAction, InvalidInput, in_field
from fracas.core.explained_chance import AUTO, EVERYONE, NOBODY, Ask
from fracas.core.fight import Fight
from fracas.core.fight_actions import Begin, build_action, usual_attack
from fracas.core.game import Game
from fracas.core.names import known_spelling, look_up, match, truncate
from fracas.core.registry import find_game
from fracas.core.rounds import RoundsGame
from fracas.core.spec import Data, as_table
from fracas.formats.documents import check_nesting
from fracas.service.arguments import Answers, given_answers, require_count, seed_or_new
from fracas.service.fights.history import read_entries, step_back, step_forward
from fracas.service.fights.log import FightLog, LogEntry
from fracas.service.fights.menu import AvailableAction, actions_in_fight, as_immediate, available_action
from fracas.service.fights.naming import fight_name
from fracas.service.fights.request import (
    ActionRequest,
    PausedAction,
    SomeoneElsesQuestion,
    asking_from_here,
    carry_out,
    may_interrupt,
    only_others_acted,
)
from fracas.service.fights.results import ActionResult, Notice
from fracas.service.fights.survivors import with_survivors
from fracas.service.fights.view import FightView, ending, view_of
from fracas.service.fights.viewer import GAME_MASTER, SCREEN, NotAllowed, Viewer
from fracas.service.odds import OddsResult, action_odds
from fracas.service.scenarios import ScenarioSource, load
from fracas.service.text import numbered_option
from fracas.store.database import Database, File, Memory
from fracas.store.fight_store import FightStore, Origin

FilePath = str | os.PathLike[str]


class Encounter:
    """A fight with its history, as one viewer may see and change it. It starts as the game master's.

    It holds nothing open and caches nothing, so threads and processes can share a fight. Each change is one
    transaction. Given a `revision` that is no longer the fight's, it raises `StaleRevision` and does nothing.
    """

    def __init__(self, database: Database, viewer: Viewer = GAME_MASTER) -> None:
        self._database = database
        self.viewer = viewer

    def as_player(self, name: str) -> "Encounter":
        """For one combatant's player, who sees only its side's numbers and acts only for it."""
        self.viewer.require_gm("see everyone's numbers")
        with self._database.reading() as store:
            names = store.last_intact_fight().combatants
        return Encounter(self._database, Viewer(player=match("combatant", name, names)))

    def as_screen(self) -> "Encounter":
        """For a screen that everyone sees. It shows no side's numbers, and cannot act."""
        return Encounter(self._database, SCREEN)

    # Looking

    @property
    def path(self) -> Path | None:
        return self._database.path

    @property
    def revision(self) -> int:
        """Grows with every change: an action, an answer, an undo. It is cheap to poll."""
        with self._database.reading() as store:
            return store.head.revision

    @property
    def game(self) -> Game:
        with self._database.reading() as store:
            return find_game(store.origin.game)

    @property
    def state(self) -> Fight:
        """The core's own state. It holds every number, so only the game master may read it."""
        self.viewer.require_gm("see everyone's numbers")
        with self._database.reading() as store:
            return store.fight()

    @property
    def warnings(self) -> tuple[str, ...]:
        """What was odd about the scenario."""
        with self._database.reading() as store:
            return tuple(store.origin.warnings) if self.viewer.is_gm else ()

    def show(self) -> FightView:
        """Whose turn it is, how everyone stands, and what is coming."""
        with self._database.reading() as store:
            if store.is_intact() or not self.viewer.is_gm:
                return view_of(store, self.viewer)
            store.use_last_intact_state()
            return replace(view_of(store, self.viewer), can_undo=True)

    def log(self, last: int | None = None, *, before: int | None = None) -> FightLog:
        """What has happened: all of it, or the `last` few entries, or those `before` a number."""
        for name, count in (("last", last), ("before", before)):
            require_count(name, 1 if count is None else count, limits.SAMPLES)
        with self._database.reading() as store:
            fight, head = store.last_intact_fight(), store.head
            numbers = range(1, min(head.position + 1, before or head.position + 1))[-(last or 0) :]
            stored = list(read_entries(store, numbers))
            name = fight_name(self.path.stem, store.name()) if self.path else ""
        game, visibility = fight.game, self.viewer.visibility(fight)
        entries = tuple(entry.as_seen(visibility) for entry in stored)
        return FightLog(
            game.id, game.title, game.tick, head.revision, head.position, entries, name, ending(fight)
        )

    def actions(self) -> list[AvailableAction]:
        """The actions that this viewer may ask for: the game's, `next`, then the game master's own."""
        with self._database.reading() as store:
            fight = store.last_intact_fight()
        kinds = actions_in_fight(fight).values()
        return [
            available_action(kind, self.viewer) for kind in kinds if self.viewer.may_take(kind, fight.game)
        ]

    def odds(self, action: str = "attack", fields: Data | None = None) -> OddsResult:
        """The exact odds of an action, legal or not, without taking it. They give a foe's numbers away."""
        self.viewer.require_gm("see the odds")
        with self._database.reading() as store:
            fight, usual = store.fight(), store.origin.usual
        kind = look_up("action", action, actions_in_fight(fight))
        result = action_odds(
            fight, as_immediate(fight.game, build_action(fight, kind, _fields(fields), usual))
        )
        return replace(result, list_command=f"fracas fight show {self.path}") if self.path else result

    # Changing

    def act(
        self,
        action: str,
        fields: Data | None = None,
        *,
        dice: Answers | None = None,
        choices: Answers | None = None,
        ask: Ask | bool = False,
        overrule: bool = False,
        reroll: bool = False,
        revision: int | None = None,
        simultaneous: bool = False,
    ) -> ActionResult:
        """Take one of `actions`, by default for whoever is to act, or for a player their own combatant.

        What is not in `dice` is rolled and what is not in `choices` is planned, unless `ask` covers it: then
        the action is saved as waiting, for `answer`. `overrule` allows what a rule forbids. After an undo
        the same dice fall again, unless `reroll` is set. In a game with a clock, `simultaneous` accepts an
        old `revision` if only other combatants have acted since.
        """
        if overrule or reroll:
            self.viewer.require_gm("overrule a rule, or have dice rolled again")
        with self._transaction(None if simultaneous else revision) as store:
            fight = store.fight()
            kind = look_up("action", action, actions_in_fight(fight))
            if simultaneous and not self._is_simultaneous(store, kind, _fields(fields), revision):
                store.require_revision(revision)
            own = self.viewer.own_fields(fight, kind, _fields(fields))
            if reroll or not may_interrupt(store, kind):
                self._require_no_question(store)
            if reroll:
                store.reseed()
            given = given_answers(dice, choices)
            request = ActionRequest(kind.id, own, given, _as_ask(ask), overrule, reroll, self.viewer.player)
            return self._result(store, carry_out(store, request))

    def answer(
        self, answer: str | int = AUTO, *, ask: Ask | bool | None = None, revision: int | None = None
    ) -> ActionResult:
        """Answer the waiting question. "auto" leaves it to the seed or the plan.

        A number that is not a valid answer picks the option with that number.
        The game master may answer for anyone, and with `ask` change who is asked for the rest of the action.
        """
        if ask is not None:
            self.viewer.require_gm("change who is asked")
        with self._transaction(revision) as store:
            paused = self._own_question(store)
            request = paused.request if ask is None else asking_from_here(store, paused.request, _as_ask(ask))

            def resume_with(reply: str) -> ActionResult:
                replies = {**request.replies, paused.question.name: reply}
                return self._resume(store, replace(request, replies=replies))

            try:
                return resume_with(str(answer))
            except InvalidInput:
                if (option := numbered_option(paused.question, str(answer))) == str(answer):
                    raise
                return resume_with(option)

    def roll_the_rest(self, *, revision: int | None = None) -> ActionResult:
        """Leave the waiting roll to the seed, with that combatant's other rolls in this action.

        Its decisions, and everyone else's questions, are still asked.
        """
        with self._transaction(revision) as store:
            paused = self._own_question(store)
            question, ask = paused.question, paused.request.ask
            if question.kind != "roll" or question.by is None:
                raise IllegalAction("no combatant's roll is waiting. Answer the question first.")
            ask = replace(ask, rolled_for=(*ask.rolled_for, question.by))
            return self._resume(store, replace(paused.request, ask=ask))

    def cancel(self, *, revision: int | None = None) -> Notice:
        """Drop the waiting action. A player may drop their own, until a die has been rolled for it."""
        with self._transaction(revision) as store:
            paused = _paused(store)
            if not paused.may_be_dropped_by(self.viewer):
                self.viewer.require_gm("cancel this action")
            return _drop(store, paused)

    def undo(self, *, revision: int | None = None) -> Notice:
        """Take back the last action with all that followed from it, or drop one that is waiting."""
        self.viewer.require_gm("undo")
        with self._transaction(revision) as store:
            if store.head.waiting and store.is_intact():
                return _drop(store, _paused(store))
            return step_back(store)

    def redo(self, *, revision: int | None = None) -> Notice:
        """Put back the action that was last undone, just as it happened."""
        self.viewer.require_gm("redo")
        with self._transaction(revision) as store:
            self._require_no_question(store)
            return step_forward(store)

    def save_as(self, path: FilePath) -> "Encounter":
        """Copy the whole fight to a new file, and give the copy."""
        self.viewer.require_gm("copy the fight")
        return Encounter(self._database.copy_to(_path(path)))

    def __repr__(self) -> str:
        return f"<Encounter in {self.path or 'memory'}>"

    @contextmanager
    def _transaction(self, revision: int | None) -> Iterator[FightStore]:
        if self.viewer == SCREEN:
            raise NotAllowed("a shared screen cannot act.")
        with self._database.writing() as store:
            store.require_revision(revision)
            yield store

    def _is_simultaneous(
        self, store: FightStore, kind: type[Action], fields: Data, revision: int | None
    ) -> bool:
        """The actor must be named, since whoever is next to act has changed."""
        fight = store.fight()
        if revision is None or isinstance(fight.game, RoundsGame) or kind.gm_only or not kind.actor_field:
            return False
        actor = self.viewer.player or kind.respell(fields).get(kind.actor_field)
        return bool(actor) and only_others_acted(
            store, revision, known_spelling(str(actor), fight.combatants)
        )

    def _own_question(self, store: FightStore) -> PausedAction:
        paused = _paused(store)
        if not self.viewer.may_answer(paused.question):
            raise NotAllowed(f"this question is {self._who_is_asked(store)}'s, not yours.")
        return paused

    def _resume(self, store: FightStore, request: ActionRequest) -> ActionResult:
        while True:
            try:
                return self._result(store, carry_out(store, request))
            except SomeoneElsesQuestion as mistake:
                # It is too late to refuse the player who gave it, and it must not block the others.
                request = request.without(mistake.name)

    def _who_is_asked(self, store: FightStore) -> str:
        """Who is to answer the waiting question, as far as this viewer may know."""
        return _paused(store).as_seen(self.viewer, store.fight()).question.by or "the game master"

    def _require_no_question(self, store: FightStore) -> None:
        if store.head.waiting:
            whose = self._who_is_asked(store)
            raise IllegalAction(f"an action is waiting for {whose}. Answer it or cancel it first.")

    def _result(self, store: FightStore, reached: LogEntry | PausedAction) -> ActionResult:
        fight, revision = store.fight(), store.head.revision
        if isinstance(reached, PausedAction):
            return ActionResult(fight.game, revision, waiting=reached.as_seen(self.viewer, fight))
        return ActionResult(
            fight.game, revision, reached.as_seen(self.viewer.visibility(fight)), None, ending(fight)
        )


def new_fight(
    scenario: ScenarioSource,
    path: FilePath | None = None,
    *,
    seed: int | None = None,
    dice: Answers | None = None,
    choices: Answers | None = None,
    ask: Ask | bool = False,
    survivors: Encounter | FilePath | None = None,
    sides: Sequence[str] = (),
) -> Encounter:
    """Start a fight in a new file, or else in memory. `dice`, `choices` and `ask` serve initiative.

    `survivors` is an earlier fight, whose standing combatants join, or only those of `sides`.
    """
    if survivors is not None:
        last = survivors if isinstance(survivors, Encounter) else open_fight(survivors)
        scenario = with_survivors(scenario, last.state, [sides] if isinstance(sides, str) else sides)
    elif sides:
        raise InvalidInput("sides are those of an earlier fight. Name it, as the survivors.")
    scenario = load(scenario)
    database = Memory()
    with database.writing() as store:
        seed = seed_or_new(seed)
        store.create(
            Origin(scenario.game.id, seed, usual_attack(scenario), scenario.warnings), scenario.opening
        )
        carry_out(store, ActionRequest(Begin.id, given=given_answers(dice, choices), ask=_as_ask(ask)))
    return Encounter(database if path is None else database.copy_to(_path(path)))


def open_fight(path: FilePath) -> Encounter:
    """Open a saved fight, as its game master. It needs no other file."""
    database = File(_path(path))
    with database.reading() as store:
        store.last_intact_fight()
    return Encounter(database)


def _paused(store: FightStore) -> PausedAction:
    if store.head.waiting is None:
        raise IllegalAction("no action is waiting for an answer.")
    return PausedAction.from_dict(store.head.waiting)


def _drop(store: FightStore, paused: PausedAction) -> Notice:
    if paused.request.action == Begin.id:
        carry_out(store, replace(paused.request, replies={}))
        return Notice(store.head.revision, "The fight has to begin, so its questions start over.")
    store.update_head(waiting=None)
    return Notice(store.head.revision, f"Cancelled: {paused.request.action}.")


def _as_ask(ask: Ask | bool) -> Ask:
    return ask if isinstance(ask, Ask) else EVERYONE if ask else NOBODY


def _fields(given: Data | None) -> Data:
    with in_field("fields"):
        check_nesting(given)
        return {str(key): value for key, value in as_table({} if given is None else given).items()}


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InvalidInput(f'a saved fight is a path, not "{truncate(path)}".')
    return Path(path)
