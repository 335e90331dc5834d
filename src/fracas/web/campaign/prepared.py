"""The list of a campaign's prepared encounters, each with the button that starts it."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.core.explained_chance import Ask
from fracas.core.wording import listed
from fracas.service.campaigns.encounters import foes_of
from fracas.service.pages.next_fight import unfinished
from fracas.store.campaign_file import Campaign, PreparedEncounter
from fracas.web.new_fight import fight_address
from fracas.web.parts import Handler, badge, box, button, confirm, labelled, mistakes_toasted, text

_MOST_NAMED = 4


def encounter_list(
    host: Host,
    campaign: str,
    shown: Campaign,
    encounters: Sequence[PreparedEncounter],
    more_buttons: Callable[[PreparedEncounter], object] = lambda encounter: None,
) -> None:
    with box("results", "ul"):
        for each in encounters:
            with box("result prepared", "li"):
                with box("grow"):
                    with box("cluster"):
                        text(each.name, "strong", "span")
                        if each.played:
                            badge("Played")
                    foes = foes_of(each)
                    more = [f"{len(foes) - _MOST_NAMED} more"] if foes[_MOST_NAMED:] else []
                    text(listed([*foes[:_MOST_NAMED], *more]), "small muted")
                with box("cluster unbroken"):
                    more_buttons(each)
                    start = partial(start_encounter, host, campaign, shown, each.id)
                    made = button("Start", partial(after_warning, host, shown, start), icon="casino")
                    labelled(made, f"Start {each.name}").classes("once")


async def start_encounter(
    host: Host, campaign: str, shown: Campaign, encounter: str, *, real_dice: bool = False
) -> None:
    """It ends the fight that is in progress in `shown`, which is the campaign as the page has shown it."""
    after, ask = shown.fight.id if shown.fight else None, Ask(rolls=real_dice, decisions=True)
    with mistakes_toasted():
        fight = await run.io_bound(host.campaigns.start_fight, campaign, encounter, after=after, ask=ask)
        ui.navigate.to(fight_address(fight))


async def after_warning(host: Host, shown: Campaign, end_fight: Handler) -> None:
    """Ask first if the fight in progress is not over, or if ending it would drop something that is due."""
    if warnings := await run.io_bound(_warnings, host, shown):
        confirm("End the fight in progress?", " ".join(warnings), "End it", end_fight)
    else:
        await end_fight()


def _warnings(host: Host, shown: Campaign) -> list[str]:
    if shown.fight is None:
        return []
    try:
        fight = host.fights.open(shown.fight.id)
        last, is_over = fight.state, fight.show().over
    except FracasError:  # Ending it reports this.
        return []
    sides = [each.side for each in last.standing() if each.name in shown.fight.characters]
    return [*([] if is_over else ["It is not over yet."]), *unfinished(last, sides)]
