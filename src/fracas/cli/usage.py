"""How commands are made, so that all of them give their help in one way."""

from collections.abc import Callable
from typing import Any, TypeVar

import typer
from typer.core import TyperCommand

from fracas.service import text

F = TypeVar("F", bound=Callable[..., Any])

_WORDS = "fracas.words"


class Command(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        # Braces round a required argument look like something to type.
        return [piece.replace("{", "").replace("}", "") for piece in super().collect_usage_pieces(ctx)]

    def get_short_help_str(self, limit: int = 45) -> str:
        return (self.help or "").partition("\n")[0]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta[_WORDS] = list(args)
        return super().parse_args(ctx, args)

    def get_help(self, ctx: Any) -> str:
        words = ctx.meta.get(_WORDS)
        return text.paragraphs(super().get_help(ctx), self.help_about(words[0]) if words else "")

    def help_about(self, argument: str) -> str:
        """More help, which depends on the command's first argument."""
        return ""


class App(typer.Typer):
    def __init__(self, **settings: Any) -> None:
        super().__init__(
            add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None, **settings
        )

    def command(self, name: str | None = None, **settings: Any) -> Callable[[F], F]:
        return super().command(name, **{"cls": Command, **settings})


def with_help_spelt_out(words: list[str]) -> list[str]:
    """`help odds` and `odds -h` mean `odds --help`. A real -h would also match inside "-1 to hit"."""
    if words[:1] == ["help"]:
        return [*words[1:], "--help"]
    return [*words[:-1], "--help"] if words[-1:] == ["-h"] else words
