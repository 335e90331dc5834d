import typer

from fracas.cli import options
from fracas.cli.output import show, show_note
from fracas.cli.prompts import run_with_prompts
from fracas.cli.usage import App
from fracas.core.answers import read_answers
from fracas.service.arguments import seed_or_new
from fracas.service.attacks import attack

app = App()


@app.command(cls=options.ScenarioCommand, context_settings=options.TAKES_EXTRA_OPTIONS)
def command(
    context: typer.Context,
    name: options.ScenarioName,
    seed: options.Seed = None,
    dice: options.Dice = None,
    choose: options.Choose = None,
    ask: options.AskFlag = False,
    sets: options.Sets = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Roll one attack and explain each step.

    With no file, name a game to see its options: fracas attack starwars
    """
    scenario = options.scenario_from(context, name, context.args, sets)
    used = seed_or_new(seed)
    given = read_answers([*(dice or ()), *(choose or ())])
    result = run_with_prompts(lambda answers: attack(scenario, seed=used, dice=answers, ask=ask), given)
    if plot:
        from fracas.service.plots.attacks import attack_figure
        from fracas.service.plots.figures import save_figure

        save_figure(attack_figure(result), plot)
    show(result, as_json)
    if seed is None and not as_json and len(result.dice) > len(given) and not ask:
        show_note(f"To roll this again: --seed {used}")
