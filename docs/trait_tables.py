"""Rewrites the table of traits on each game's page, from the traits themselves."""

import re
from pathlib import Path

import fracas
from fracas.core.registry import game_ids

PAGES = [Path(__file__).parent / "games" / f"{game}.md" for game in sorted(game_ids())]


def with_table(page: Path) -> str:
    rows = ["| Trait | Kind | Ranks | What Fracas does | Left to the game master |", "|---|---|---|---|---|"]
    for rule in fracas.rules(page.stem).traits:
        rows.append(
            f"| {rule.name} | {rule.kind} | {rule.ranks} | {rule.summary} | {rule.left_to_game_master} |"
        )
    table = "\n".join(["<!-- traits -->", *rows, "<!-- /traits -->"])
    before, after = re.split(r"(?s)<!-- traits -->.*<!-- /traits -->", page.read_text(encoding="utf-8"))
    return before + table + after


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(with_table(page), encoding="utf-8")
