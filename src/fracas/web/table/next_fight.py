"""The dialog that takes the survivors into another fight."""

from functools import partial

from nicegui import run, ui

from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.wording import listed
from fracas.service.fights.folder import LastFight
from fracas.service.fights.survivors import with_chosen_survivors
from fracas.service.pages.library import example_title
from fracas.service.pages.next_fight import survivors_alone, survivors_in_example, unfinished
from fracas.web.address import address
from fracas.web.campaign.addresses import campaign_address
from fracas.web.campaign.next_fight import show_campaigns_next_fight
from fracas.web.forms.control import Control
from fracas.web.name_dialog import ask_for_name
from fracas.web.new_fight import start_fight
from fracas.web.parts import box, button, dialog, mistakes_shown, text, warning_notices
from fracas.web.table.session import TableSession


async def show_next_fight(session: TableSession) -> None:
    session.viewer.require_gm("start a fight")
    if owner := await run.io_bound(session.host.campaigns.owner_of, session.fight):
        show_campaigns_next_fight(session.host, *owner, session.fight)
    else:
        _NextFightDialog(session, await run.io_bound(lambda: session.encounter.state))


class _NextFightDialog:
    def __init__(self, session: TableSession, last: Fight) -> None:
        self._session = session
        self._last = last
        standing: dict[str, list[str]] = {}
        for each in last.standing():
            standing.setdefault(each.side, []).append(each.name)
        sides = {side: f"{side}: {', '.join(names)}" for side, names in standing.items()}
        examples = {name: example_title(name) for name in last.game.examples()}
        with dialog("Next fight"):
            text(
                "The survivors keep their harm and their lasting conditions, and the players' phones follow.",
                "muted",
            )
            self._sides = Control("several", "Who comes", list(standing)[:1], self._show, options=sides)
            self._warnings = box("stack tight")
            button("Choose their foes", self._choose_foes, icon="groups", kind="primary")
            with box("cluster bottom"):
                self._example = Control(
                    "choice", "Or add them to an example", next(iter(examples)), self._show, options=examples
                ).classes("grow")
                button("Start it", self._start_example, icon="casino")
            self._sides_text = text("", "small muted").props("role=status")
            self._error = box()
            ask = partial(ask_for_name, "Name the campaign", "", self._keep_as_campaign)
            button("Keep them in a campaign", ask, icon="auto_stories", kind="quiet")
        self._show()

    def _show(self, _: object = None) -> None:
        with self._warnings.clear():
            warning_notices(list(unfinished(self._last, self._sides.value)))
        self._sides_text.text = ""
        with mistakes_shown(self._error):
            draft = survivors_in_example(self._last, self._chosen_sides(), self._example.value)
            sides = (listed(draft.names[index] for index in members) for members in draft.sides().values())
            self._sides_text.text = f"That would be {' against '.join(sides)}."

    def _chosen_sides(self) -> list[str]:
        if not self._sides.value:
            raise InvalidInput("tick at least one side.")
        return list(self._sides.value)

    def _choose_foes(self) -> None:
        with mistakes_shown(self._error):
            draft = survivors_alone(self._last, self._chosen_sides())
            ui.navigate.to(address("/encounter", draft, survivors=self._session.fight))

    async def _start_example(self) -> None:
        with mistakes_shown(self._error):
            draft = survivors_in_example(self._last, self._chosen_sides(), self._example.value)
            scenario = with_chosen_survivors(draft.scenario(), self._last, draft.survivors)
            follows = LastFight(self._session.fight, draft.survivors)
            await start_fight(
                self._session.host, scenario, name=example_title(self._example.value), follows=follows
            )

    async def _keep_as_campaign(self, name: str) -> None:
        create = self._session.host.campaigns.create_from_fight
        ui.navigate.to(
            campaign_address(await run.io_bound(create, name, self._session.fight, self._chosen_sides()))
        )
