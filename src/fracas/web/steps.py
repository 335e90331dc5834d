"""The working of an action, with a line for each rule that applied."""

from collections.abc import Iterable, Mapping

from fracas.core.display import Icon
from fracas.core.steps import Step, StepKind
from fracas.web.dice import roll_picture
from fracas.web.messages import worded
from fracas.web.parts import box, text

_MARKS = {StepKind.RULING: "Ruling", StepKind.ENTERED: "Real dice"}


def steps_list(steps: Iterable[Step], icons: Mapping[str, Icon] | None = None) -> None:
    """With a game's `icons`, each roll is drawn too."""
    with box("steps", "dl"):
        for step in steps:
            text(step.label, tag="dt")
            line = text(_step_text(step), step.kind, "dd")
            if step.kind in _MARKS:
                line.props["data-mark"] = _MARKS[step.kind]
            if icons is not None and step.kind in (StepKind.ROLLED, StepKind.ENTERED):
                with line:
                    roll_picture(icons, step.values.get("dice", ""), step.values.get("result", ""))


def _step_text(step: Step) -> str:
    """A roll starts with the name that the command line takes. A page says "damage (Dragon)" instead."""
    roll, *subjects = step.rule.split(":")
    if step.kind not in (StepKind.ROLLED, StepKind.ENTERED) or not subjects:
        return worded(step.text)
    return step.text.replace(step.rule, f"{roll} ({', '.join(subjects)})", 1)
