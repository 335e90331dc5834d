"""Scheduled events, shown as a list or, in a game with a clock, as a track."""

from functools import partial

from fracas.core.gm_actions import CancelDue
from fracas.service.fights.view import AgendaItem, CombatantView, FightView
from fracas.service.text import heading
from fracas.web.parts import box, card, heading_case, icon_button, text
from fracas.web.table.gm_controls import GMControls
from fracas.web.table.widgets import on_press, side_colour

_FEWEST_TICKS, _MOST_TICKS = 8, 14
_MOST_COMING = 30


def clock_track(view: FightView, most_lanes: int | None = None) -> None:
    """Each combatant has a lane, with a bar from now to its next event. The soonest have the lanes."""
    standing = [name for name, each in view.combatants.items() if not each.defeated]
    soonest = list(
        dict.fromkeys(name for name in (*(each.who for each in view.coming), *standing) if name in standing)
    )
    furthest = max((each.time for each in view.coming), default=0) - view.round + 1
    ticks = min(max(furthest, _FEWEST_TICKS), _MOST_TICKS)
    with card("The clock"), box("clock").style(f"--ticks: {ticks}"):
        with box("clock-lane").props("aria-hidden=true"):
            text(heading(view.tick), "small muted")
            with box("clock-ticks"):
                for tick in range(view.round, view.round + ticks):
                    text(str(tick), tag="span")
        for name in standing:
            if name in soonest[:most_lanes]:
                _lane(view, view.combatants[name], ticks)


def _lane(view: FightView, combatant: CombatantView, ticks: int) -> None:
    due = [each for each in view.coming if each.who == combatant.name]
    with box("clock-lane").style(side_colour(view, combatant.side)):
        text(combatant.name, "strong")
        with box("clock-runs"):
            for each in due:
                length = each.time - view.round
                run = box("clock-run" if length < ticks else "clock-run beyond")
                run.style(f"--length: {min(length, ticks - 1)}")
                text(f"{heading_case(each.what)}, on {each.when}", "small")
            if not due:
                box("clock-run idle").style("--length: 0")
            if combatant.readied:
                text(heading_case(combatant.readied.text), "small strong")
            elif not due:
                text("To declare", "small muted")


def coming_list(coming: tuple[AgendaItem, ...], gm: GMControls | None) -> None:
    if not coming:
        return
    with card("Coming"), box("coming", "ul"):
        for each in coming[:_MOST_COMING]:
            with box("", "li"):
                with box("grow"):
                    text(f"{each.who}: {each.what}")
                    text(heading(each.when), "small muted")
                if gm:
                    call_off = icon_button("close", f"Call off for {each.who}: {each.what}")
                    on_press(call_off, partial(gm.apply, CancelDue.id, {"who": each.who, "what": each.what}))
        if len(coming) > _MOST_COMING:
            text(f"And {len(coming) - _MOST_COMING} more.", "muted", "li")
