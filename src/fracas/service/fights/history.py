"""Reading the log and moving along it, past any rows that are damaged."""

from collections.abc import Iterator

from fracas.core.errors import IllegalAction
from fracas.core.fight_actions import Begin
from fracas.core.report import Report
from fracas.core.wording import listed
from fracas.service.fights.log import LogEntry
from fracas.service.fights.request import Request, carry_out
from fracas.service.fights.results import Notice
from fracas.store.ledger import Ledger

LOST = "lost"
"""The `action` of an entry that stands in for a damaged one."""


def read_entries(ledger: Ledger, numbers: range) -> Iterator[LogEntry]:
    for number in numbers:
        if data := ledger.entry(number):
            yield LogEntry.from_dict(data)
        else:
            words = "This entry is damaged in the fight's file, and its account is lost."
            report = Report(words, words, None, {}, {}, (), {}, (), ())
            yield LogEntry(number, ledger.time_at(number), LOST, None, {}, False, False, report)


def step_back(ledger: Ledger) -> Notice:
    position = ledger.head.position
    earlier = ledger.first_intact(range(position - 1, 0, -1))
    if earlier is not None:
        ledger.move(position=earlier, waiting=None)
        return _notice(ledger, "Undone", range(position, earlier, -1))
    if position and ledger.is_intact():
        cause = "this is the start of the fight" if position == 1 else "the file is damaged before this entry"
        raise IllegalAction(f"there is nothing to undo: {cause}.")
    ledger.move(position=0, waiting=None)
    carry_out(ledger, Request(Begin.id))
    return Notice(ledger.head.revision, "The fight's file is damaged from its start, so it begins again.")


def step_forward(ledger: Ledger) -> Notice:
    position, newest = ledger.head.position, ledger.head.newest
    later = ledger.first_intact(range(position + 1, newest + 1))
    if later is None:
        cause = ": what was undone is damaged in the fight's file" if newest > position else ""
        raise IllegalAction(f"there is nothing to redo{cause}.")
    ledger.move(position=later)
    return _notice(ledger, "Redone", range(position + 1, later + 1))


def _notice(ledger: Ledger, done: str, passed: range) -> Notice:
    sentences = [f"{done}:", *(entry.summary for entry in read_entries(ledger, passed)), *ledger.losses]
    if lost := [f"entry {number}" for number in sorted(passed) if ledger.first_intact([number]) is None]:
        sentences.append(f"The fight's file is damaged: how things stood after {listed(lost)} is lost.")
    return Notice(ledger.head.revision, " ".join(sentences))
