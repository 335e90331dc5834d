"""The line that says what a result did not count. It opens to the list."""

from collections.abc import Sequence
from itertools import groupby

from fracas.core.traits import Status
from fracas.service.statuses import CheckedTrait, not_applied_summary
from fracas.web.parts import badge, box, button, fold, prose, text

_SHOWN_FIRST = 40
STATUS_LABELS = {
    Status.APPLIED: "Applied",
    Status.INCLUDED: "Already in the sheet's figures",
    Status.PARTIAL: "Applied in part",
    Status.REMINDER: "Left to the game master",
    Status.NO_EFFECT: "No effect on a fight",
}


def not_applied_line(entries: Sequence[CheckedTrait]) -> None:
    """It draws nothing if everything was counted."""
    if entries:
        with box("not-applied"), fold(not_applied_summary(entries)):
            trait_statuses(entries)


def trait_statuses(entries: Sequence[CheckedTrait]) -> None:
    def show(most: int) -> None:
        with frame.clear():
            for who, traits in groupby(entries[:most], lambda each: each.who):
                text(who, "strong")
                with box("trait-statuses", "ul"):
                    for each in traits:
                        _entry(each)
            if more := len(entries[most:]):
                button(f"Show the other {more:,}", lambda: show(len(entries)), kind="quiet")

    frame = box("stack tight small")
    show(_SHOWN_FIRST)


def _entry(entry: CheckedTrait) -> None:
    with box("", "li"):
        text(entry.trait, tag="span")
        label = "Assumed by an import" if entry.is_assumption else STATUS_LABELS[entry.status]
        badge(label, "warn" if entry.not_applied else "plain")
        if entry.explanation and not entry.is_assumption:
            text(prose(entry.explanation), "muted")
