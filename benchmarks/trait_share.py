"""Counts the share of published traits that Fracas applies.

Its arguments are a game, and a JSON file that gives, for each name, how many stat blocks have it.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import fracas
from fracas.games.starwars.force.published import published_powers

LEFT_OUT = ("Adversary", "Silhouette")
SHEETS = {
    "starwars": ("talents", {"type": "nemesis", "soak": 4, "wound_threshold": 15, "strain_threshold": 15}),
    "gurps": ("traits", {}),
}
"""For each game: the field that lists traits, and the figures that a published block states."""


def status(game: str, trait: str, as_imported: bool) -> str:
    field, figures = SHEETS[game]
    if as_imported:
        upgrades, descriptions = published_powers([trait], ())
        figures = figures | {"force_upgrades": upgrades, "descriptions": descriptions}
    combatants = [{"name": "A", field: [trait], **figures}, {"name": "B"}]
    fight = fracas.load({"game": game, "combatants": combatants}).opening
    return next(iter(fight.game.trait_statuses(fight.combatants["A"]))).status


def main(game: str, path: str) -> None:
    counts = Counter(json.loads(Path(path).read_text(encoding="utf-8")))
    report(game, counts, as_imported=False)
    if game == "starwars":
        print("\nWith the Force powers as SW Adversaries words them:")
        report(game, counts, as_imported=True)


def report(game: str, counts: Counter[str], as_imported: bool) -> None:
    by_status: dict[str, Counter[str]] = {}
    for trait, count in counts.items():
        if trait not in LEFT_OUT:
            by_status.setdefault(status(game, trait, as_imported), Counter())[trait] = count
    total = sum(each.total() for each in by_status.values())
    for name, each in sorted(by_status.items()):
        commonest = ", ".join(f"{trait} {count}" for trait, count in each.most_common(8))
        print(f"{name}: {each.total()} of {total} ({each.total() / total:.1%}). {commonest}")


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in SHEETS:
        sys.exit("Give a game and a file: python benchmarks/trait_share.py gurps COUNTS.json")
    main(*sys.argv[1:])
