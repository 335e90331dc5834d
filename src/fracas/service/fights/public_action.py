"""An action as a shared screen shows it: who acts on whom, and the dice that were rolled in the open."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self, cast

from fracas.core.actions import Attack
from fracas.core.errors import FracasError
from fracas.core.fight import Fight
from fracas.core.roll_action import ROLL
from fracas.core.spec import Data
from fracas.core.steps import Step
from fracas.service.fights.history import read_entries
from fracas.service.fights.request import ActionRequest, PausedAction
from fracas.service.fights.viewer import ROLLS, SCREEN
from fracas.store.database import File
from fracas.store.fight_store import FightStore


class OpenRoll(NamedTuple):
    who: str
    name: str
    """This is the roll's short name, such as "attack"."""
    dice: str
    """This is the roll's label. It is empty where the number of dice would tell a foe's figures."""
    result: str


@dataclass(frozen=True)
class PublicAction:
    actor: str | None
    action: str
    targets: tuple[str, ...]
    rolls: tuple[OpenRoll, ...]
    outcome: str
    """It is empty while the action waits for an answer."""

    @classmethod
    def read(cls, path: Path, entry: int | None, players: Collection[str]) -> Self | None:
        """Return the action that is waiting, or else the one with that number in the log."""
        with File(path).reading() as store:
            fight, head = store.last_intact_fight(), store.head
            if head.waiting:
                paused = PausedAction.from_dict(head.waiting)
                action, actor, fields = paused.request.action, paused.actor, paused.request.fields
                steps, concealed, outcome = paused.steps, paused.concealed, ""
                before = head.position
            elif entry and entry <= head.position:
                (logged,) = read_entries(store, range(entry, entry + 1))
                action, actor, fields, report = logged.action, logged.actor, logged.fields, logged.report
                steps, concealed = report.steps, report.concealed.who if report.concealed else ()
                outcome = logged.as_seen(SCREEN.visibility(fight)).summary
                before = entry - 1
            else:
                return None
            action, actor = SCREEN.visibility(fight).action(action, actor, concealed)
            targets = _targets(store, before, fields) if action == fight.game.attack.id else ()
        return cls(actor, action, targets, tuple(_open_rolls(fight, steps, concealed, players)), outcome)


def _targets(store: FightStore, position: int, fields: Data) -> tuple[str, ...]:
    """The fields may leave the targets to the defaults, so they are read in the fight as it then stood."""
    try:
        fight = store.fight(position)
        attack = cast(Attack, ActionRequest(Attack.id, fields).to_action(fight, store.origin.usual))
    except FracasError:  # That state may be damaged, or an earlier Fracas may have taken other fields.
        return ()
    # An area that is aimed at a spot still has a default target, who may be nowhere near it.
    shape = fight.game.shape(fight, attack, None)
    is_at_a_spot = shape and not attack.respell(fields).get("targets")
    return () if is_at_a_spot else attack.targets


def _open_rolls(
    fight: Fight, steps: Iterable[Step], concealed: Collection[str], players: Collection[str]
) -> Iterator[OpenRoll]:
    # The players know their own side's dice. If they are on several sides, no dice are known to all.
    sides = {fight.combatants[name].side for name in players if name in fight.combatants}
    known = {each.name for each in fight.combatants.values() if {each.side} == sides}
    for step in steps:
        name = step.rule.partition(":")[0]
        is_open = step.kind in ROLLS and name in (*fight.game.open_rolls, ROLL)
        if is_open and step.shows and (who := step.shows[0]) not in concealed:
            dice = step.values["dice"] if who in known or name == ROLL else ""
            yield OpenRoll(who, name, dice, step.values["result"])
