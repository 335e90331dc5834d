"""Lets a simulation start a campaign's party, or the survivors of a fight, as they now are."""

from fracas.core.errors import FracasError, InvalidInput
from fracas.core.scenario import Scenario
from fracas.service.campaigns.encounters import scene_with_party
from fracas.service.fights.survivors import with_chosen_survivors, with_note_on_survivors
from fracas.web.forms.control import Control
from fracas.web.parts import text
from fracas.web.setup_page import PageContext

_LABEL = "Start the party with its present harm"


class PresentHarm:
    """A tick box. It is hidden where nobody comes from an earlier fight."""

    def __init__(self, context: PageContext) -> None:
        self._context = context
        self._ticked = Control("flag", _LABEL, True)
        self._ticked.visible = _has_earlier_fights(context)

    def applied_to(self, scenario: Scenario) -> Scenario:
        """`scenario` is the page's draft, with everyone as their sheets say."""
        if not (self._ticked.value and _has_earlier_fights(self._context)):
            return scenario
        try:
            return with_note_on_survivors(self._carried(scenario), scenario)
        except FracasError as error:
            raise InvalidInput(f'{error} To go by the sheets alone, untick "{_LABEL}".') from None

    def _carried(self, scenario: Scenario) -> Scenario:
        host, draft, options = self._context.host, self._context.draft, self._context.options
        if campaign := options.get("campaign"):
            return scene_with_party(host.campaigns.read(campaign), draft)
        last = host.fights.open(options["survivors"]).state
        return with_chosen_survivors(scenario, last, draft.survivors_standing_in(last))


def sheets_only_line(context: PageContext) -> None:
    if _has_earlier_fights(context):
        text("Everyone starts from their sheets here, without the harm of earlier fights.", "small muted")


def _has_earlier_fights(context: PageContext) -> bool:
    return "campaign" in context.options or bool(context.draft.survivors and "survivors" in context.options)
