"""`fight … --ask`: each answer is saved as it is given, so the asking can stop at any question."""

from fracas.cli.output import show_error, show_note
from fracas.cli.prompts import prompt
from fracas.core.errors import InvalidInput
from fracas.service.fights.encounter import Encounter
from fracas.service.fights.results import ActionResult


def ask_until_done(encounter: Encounter) -> ActionResult | None:
    """Ask until nothing waits or the input ends, and give what the last answer led to."""
    result, shown = None, 0
    while waiting := (view := encounter.show()).waiting:
        try:
            reply = prompt(waiting.question, waiting.steps[shown:])
        except (InvalidInput, KeyboardInterrupt):
            show_note(f"\nThe action is saved. Go on with: fracas fight answer {encounter.path} --ask")
            break
        shown = len(waiting.steps)
        try:
            result = encounter.answer(reply, revision=view.revision)
        except InvalidInput as mistake:
            show_error(str(mistake))
    return result
