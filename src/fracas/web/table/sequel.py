"""Carrying the survivors into a next fight."""

from nicegui import run, ui

from fracas.core.errors import InvalidInput
from fracas.service.pages.drafts import Draft
from fracas.service.pages.library import example_title
from fracas.service.scenarios import example
from fracas.web.address import address
from fracas.web.fighting import start_fight
from fracas.web.forms.control import Control
from fracas.web.parts import box, button, dialog, mistakes_shown, text
from fracas.web.table.sitting import Sitting


def offer_sequel(sitting: Sitting) -> None:
    sitting.viewer.require_referee("start a fight")
    game = sitting.look.game
    standing: dict[str, list[str]] = {}
    for each in sitting.look.view.combatants.values():
        if not each.defeated:
            standing.setdefault(each.side, []).append(each.name)

    def chosen_sides() -> tuple[str, ...]:
        if not sides.value:
            raise InvalidInput("tick at least one side.")
        return tuple(sides.value)

    async def put_together() -> None:
        with mistakes_shown(mistake):
            chosen, fight = chosen_sides(), await run.io_bound(lambda: sitting.encounter.state)
            survivors = [
                {**each.sheet.source, "name": each.name, "side": each.side}
                for each in fight.standing()
                if each.side in chosen
            ]
            draft = Draft({"game": game.id, **fight.setting.source, "combatants": survivors})
            ui.navigate.to(address("/encounter", draft, survivors=sitting.fight, sides="\n".join(chosen)))

    async def join_example() -> None:
        with mistakes_shown(mistake):
            chosen, scenario = chosen_sides(), await run.io_bound(example, game.id, scene.value)
            await start_fight(sitting.host, scenario, name=scene.value, survivors=sitting.fight, sides=chosen)

    with dialog("Next fight"):
        text("Those who still stand come along as they are, with their harm and lasting conditions.", "muted")
        options = {side: f"{side}: {', '.join(names)}" for side, names in standing.items()}
        sides = Control("several", "Who comes", list(standing)[:1], options=options)
        button("Choose their foes", put_together, icon="groups", kind="primary")
        with box("cluster bottom"):
            examples = {name: example_title(name) for name in game.examples()}
            scene = Control(
                "choice", "Or add them to an example", next(iter(examples), None), options=examples
            )
            scene.classes("grow")
            button("Start it", join_example, icon="casino")
        mistake = box()
