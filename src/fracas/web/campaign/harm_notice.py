"""The warning that a simulation does not count the harm that a fight would."""

from contextlib import suppress

from fracas.core.errors import FracasError
from fracas.service.campaigns.encounters import harmed_characters
from fracas.service.statuses import first_few
from fracas.web.parts import notice
from fracas.web.setup_page import PageContext


def harm_notice(context: PageContext) -> None:
    harmed: list[str] = []
    if campaign := context.options.get("campaign"):
        with suppress(FracasError):  # The Encounter page says why a campaign cannot be read.
            harmed = harmed_characters(context.host.campaigns.read(campaign), context.draft)
    if harmed:
        words = f"Not counted: the harm that {first_few(harmed)} would bring to the fight."
        notice(f"{words} Simulations start everyone from their sheets.", "warn")
    elif context.draft.survivors:
        notice("Not counted: the harm and conditions that the survivors would bring to the fight.", "warn")
