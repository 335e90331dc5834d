import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli import long_work, options
from fracas.cli.output import show_note
from fracas.cli.usage import App
from fracas.core.errors import InvalidInput, located
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.wording import counted
from fracas.service.imports import read
from fracas.service.studies.comparison import MEASURES, compare

app = App()

_BEFORE_A_KEY = re.compile(r"[,;](?=[\w -]{1,40}=)")


@app.command(cls=options.ScenarioCommand, context_settings=options.TAKES_EXTRA_OPTIONS)
def command(
    context: typer.Context,
    name: options.ScenarioName,
    weapons: Annotated[
        list[str] | None,
        typer.Option(
            "--with", metavar="WEAPON", help="A stat line, or the name of one of the attacker's own."
        ),
    ] = None,
    catalogues: Annotated[
        list[Path] | None,
        typer.Option(
            "--catalogue",
            "--catalog",
            metavar="FILE",
            help="Rank the weapons in this file that it could wield.",
        ),
    ] = None,
    skills: Annotated[
        list[str] | None,
        typer.Option("--only-skill", metavar="SKILL", help="Of a catalogue, only the weapons of this skill."),
    ] = None,
    max_price: Annotated[float | None, typer.Option(help="Of a catalogue, none that costs more.")] = None,
    max_rarity: Annotated[int | None, typer.Option(help="Of a catalogue, none that is rarer.")] = None,
    max_encumbrance: Annotated[
        float | None, typer.Option(help="Of a catalogue, none that is heavier.")
    ] = None,
    max_tech_level: Annotated[int | None, typer.Option(help="Of a catalogue, none of a higher TL.")] = None,
    all_weapons: Annotated[
        bool, typer.Option("--all-weapons", help="Of a catalogue, those that it could not wield too.")
    ] = False,
    choices: Annotated[
        list[str] | None,
        typer.Option("--choice", metavar="KEY=VALUE,…", help="A way to attack: aim=2,auto_fire=true."),
    ] = None,
    sweep: Annotated[
        str | None,
        typer.Option(
            metavar="FIELD=VALUES", help="Try each at several values: soak=0..10, range=short,long."
        ),
    ] = None,
    by: Annotated[str, typer.Option(help=f"What to rank by: {', '.join(MEASURES)}.")] = "harm",
    repeat: Annotated[int, typer.Option(help="Make each attack on this many turns in a row.")] = 1,
    sets: options.Sets = None,
    workers: long_work.WorkerCount = None,
    scheduler: long_work.Scheduler = None,
    csv: long_work.Csv = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Set weapons or choices side by side, by their exact odds.

    Repeat --with or --choice for each. With neither, it compares the attacker's own options.

    Try: fracas compare starwars --example --sweep soak=0..10
    """
    scenario = options.scenario_from(context, name, context.args, sets)
    named = [options.weapon_of(each) for each in weapons or ()]
    catalogue = _catalogue(scenario, catalogues or ())
    filters = {
        "skill": skills,
        "max_price": max_price,
        "max_rarity": max_rarity,
        "max_encumbrance": max_encumbrance,
        "max_tech_level": max_tech_level,
        "all_weapons": all_weapons,
    }
    with located("--choice"):
        all_choices = [
            options.settings(_BEFORE_A_KEY.split(each)) if each.strip() else {} for each in choices or ()
        ]
    with long_work.work_options(workers, scheduler) as work:
        result = compare(
            scenario,
            named,
            catalogue=catalogue,
            filters=filters,
            choices=all_choices,
            sweep=sweep,
            by=by,
            repeat=repeat,
            **work,
        )
    long_work.print_and_save(result, as_json, csv, plot)


def _catalogue(scenario: Scenario, paths: Sequence[Path]) -> Sequence[Data]:
    if not paths:
        return ()
    found = read(*paths, homebrew=scenario)
    if found.game != scenario.game.id or not found.weapons:
        raise InvalidInput(
            f"holds no list of weapons for {scenario.game.title}. {found.summary}", "--catalogue"
        )
    if found.warnings:
        show_note(f"The catalogue has {counted(len(found.warnings), 'warning')}, which fracas import lists.")
    return found.weapons
