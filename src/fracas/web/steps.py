"""The working of an action, with a line for each rule that applied."""

from collections.abc import Iterable

from fracas.core.steps import Step, StepKind
from fracas.web.messages import worded
from fracas.web.parts import box, text

_MARKS = {StepKind.RULING: "Ruling", StepKind.ENTERED: "Real dice"}


def steps_list(steps: Iterable[Step]) -> None:
    with box("steps", "dl"):
        for step in steps:
            text(step.label, tag="dt")
            line = text(worded(step.text), step.kind, "dd")
            if step.kind in _MARKS:
                line.props["data-mark"] = _MARKS[step.kind]
