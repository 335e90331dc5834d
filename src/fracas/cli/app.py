"""The commands. Each is imported only when it is called, which keeps a quick question quick."""

from importlib import import_module, metadata
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

from fracas.cli.usage import App, with_help_spelt_out
from fracas.core.names import unknown

COMMANDS = {
    "attack": "attack",
    "odds": "odds",
    "roll": "roll",
    "check": "check",
    "weapon": "weapon",
    "rules": "rules",
    "import": "imports",
    "new": "new",
    "fight": "fight",
    "simulate": "simulate",
    "balance": "balance",
    "compare": "compare",
    "design": "design",
    "serve": "serve",
}
"""The module under `fracas.cli` whose `app` is each command."""


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, with_help_spelt_out(args))

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            raise unknown("command", cmd_name, COMMANDS)
        command = get_command(import_module(f"fracas.cli.{COMMANDS[cmd_name]}").app)
        command.name = cmd_name
        return command


app = App(cls=_Commands, no_args_is_help=True)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"fracas {metadata.version('fracas')}")
        raise typer.Exit


@app.callback()
def fracas(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Resolve an attack, get its exact odds, keep a fight, or find out whether it is fair.

    Try: fracas odds starwars --example
    """
