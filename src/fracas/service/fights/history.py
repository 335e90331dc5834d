"""Reading the log and moving along it, past any rows that are damaged."""

from collections.abc import Iterator

from fracas.core.errors import IllegalAction
from fracas.core.fight_actions import Begin
from fracas.core.report import Report
from fracas.core.wording import listed
from fracas.service.fights.log import LogEntry
from fracas.service.fights.request import ActionRequest, carry_out
from fracas.service.fights.results import Notice
from fracas.store.fight_store import FightStore

LOST = "lost"
"""The `action` of an entry that stands in for a damaged one."""


def read_entries(store: FightStore, numbers: range) -> Iterator[LogEntry]:
    for number in numbers:
        if data := store.entry(number):
            yield LogEntry.from_dict(data)
        else:
            words = "This entry is damaged in the fight's file, and its account is lost."
            report = Report(words, words, None, {}, {}, (), {}, (), ())
            yield LogEntry(number, store.time_at(number), LOST, None, {}, False, False, report)


def step_back(store: FightStore) -> Notice:
    position = store.head.position
    earlier = store.first_intact(range(position - 1, 0, -1))
    if earlier is not None:
        store.update_head(position=earlier, waiting=None)
        return _notice(store, "Undone", range(position, earlier, -1))
    if position and store.is_intact():
        cause = "this is the start of the fight" if position == 1 else "the file is damaged before this entry"
        raise IllegalAction(f"there is nothing to undo: {cause}.")
    store.update_head(position=0, waiting=None)
    carry_out(store, ActionRequest(Begin.id))
    return Notice(store.head.revision, "The fight's file is damaged from its start, so it begins again.")


def step_forward(store: FightStore) -> Notice:
    position, newest = store.head.position, store.head.newest
    later = store.first_intact(range(position + 1, newest + 1))
    if later is None:
        cause = ": what was undone is damaged in the fight's file" if newest > position else ""
        raise IllegalAction(f"there is nothing to redo{cause}.")
    store.update_head(position=later)
    return _notice(store, "Redone", range(position + 1, later + 1))


def _notice(store: FightStore, done: str, passed: range) -> Notice:
    sentences = [f"{done}:", *(entry.summary for entry in read_entries(store, passed)), *store.losses]
    if lost := [f"entry {number}" for number in sorted(passed) if store.first_intact([number]) is None]:
        sentences.append(f"The fight's file is damaged: how things stood after {listed(lost)} is lost.")
    return Notice(store.head.revision, " ".join(sentences))
