"""Counts the share of published talents and abilities that Fracas applies.

Its argument is a JSON file that gives, for each name, how many stat blocks have it.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import fracas

LEFT_OUT = ("Adversary", "Silhouette")
# A published block states these figures.
BLOCK = {"type": "nemesis", "soak": 4, "wound_threshold": 15, "strain_threshold": 15}


def status(talent: str) -> str:
    combatants = [{"name": "A", "talents": [talent], **BLOCK}, {"name": "B"}]
    fight = fracas.load({"game": "starwars", "combatants": combatants}).opening
    return next(iter(fight.game.trait_statuses(fight.combatants["A"]))).status


def main(path: str) -> None:
    counts = Counter(json.loads(Path(path).read_text(encoding="utf-8")))
    by_status: dict[str, Counter[str]] = {}
    for talent, count in counts.items():
        if talent not in LEFT_OUT:
            by_status.setdefault(status(talent), Counter())[talent] = count
    total = sum(each.total() for each in by_status.values())
    for name, each in sorted(by_status.items()):
        commonest = ", ".join(f"{talent} {count}" for talent, count in each.most_common(8))
        print(f"{name}: {each.total()} of {total} ({each.total() / total:.1%}). {commonest}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Give the file of counts: python benchmarks/starwars_talents.py COUNTS.json")
    main(sys.argv[1])
