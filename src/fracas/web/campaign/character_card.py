"""How a character stands between fights."""

from collections.abc import Callable

from fracas.service.campaigns.party import CharacterView
from fracas.web.messages import worded
from fracas.web.parts import badge, box, gauge_content, heading_case, labelled, notice, text


def character_card(view: CharacterView, menu: Callable[[], object] = lambda: None) -> None:
    with labelled(box("card character", "section"), view.name):
        with box("cluster unbroken"):
            text(view.name, "grow", "h3")
            if view.defeated:
                badge("Down", "bad")
            menu()
        for gauge in view.gauges:
            with box("gauge"):
                gauge_content(gauge, gauge.track)
        with box("cluster"):
            for condition in view.conditions:
                badge(heading_case(condition), "warn")
        with box("stack tight"):
            for line in view.status:
                text(heading_case(line), "small muted")
        if view.defeated:
            text("Stays out of fights until healed.", "small mistake")
        if view.warning:
            notice(worded(view.warning), "warn")
