"""Odds in words, tables and bars."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from fracas.analysis.odds.results import CombatantOdds
from fracas.core.actions import Attack
from fracas.core.conditions import condition_words
from fracas.core.display import Listing, Track
from fracas.core.wording import counted, listed, percent, spoken
from fracas.service import text

if TYPE_CHECKING:
    from fracas.service.odds import OddsResult


def summary(result: OddsResult) -> str:
    action, hit = result.action, result.hit
    if isinstance(action, Attack) and action.targets and hit is not None:
        sentence = _attack_sentence(result, action)
    elif hit is not None:
        sentence = f"{action.actor or 'It'} succeeds {_how_often(hit)}."
    else:
        sentence = "Nothing here succeeds or fails."
    any_down = 1 - result.down.get(0, Fraction(0))
    if any_down and len(result.combatants) > 1 and f" down {_how_often(any_down)}" not in sentence:
        sentence += f" Someone goes down {_how_often(any_down)}."
    if result.samples:
        sentence += f" Sampled from {result.samples:,} tries: each chance is within {result.margin:.1%}."
    return sentence


def _attack_sentence(result: OddsResult, attack: Attack) -> str:
    name = attack.targets[0]
    target = result.combatants[name]
    span = "" if result.repeat == 1 else f" over {result.repeat} turns"
    tracks = _tracks(result, target)
    if not tracks:
        harm = "does no harm"
    elif all(len(target.harm[track.id]) == 1 for track in tracks):
        harm = f"does {listed(counted(int(target.mean(t.id)), t.one, t.many) for t in tracks)}"
    else:
        harm = f"averages {_means(target, tracks)}"
    hits = f"hits {name} {_how_often(result.hit)}" if result.hit else f"cannot hit {name}"
    down = f" {name} goes down {_how_often(target.defeated)}." if target.defeated else ""
    instead = "" if tracks or down else _likeliest_condition(result, name)
    return f"{attack.attacker} {hits} and {harm}{span}.{down}{instead}"


def _means(target: CombatantOdds, tracks: list[Track]) -> str:
    """A trace on one track, as from a rare critical, is left to the tables."""
    means = {track.many: round(float(target.mean(track.id)), 1) for track in tracks}
    shown = [f"{mean:.1f} {name}" for name, mean in means.items() if mean]
    return listed(shown) if shown else f"under 0.1 {listed(means)}"


def _likeliest_condition(result: OddsResult, name: str) -> str:
    """One that is likelier than the hit is the victim's own doing, such as a dive."""
    conditions = result.combatants[name].conditions
    words = {key: condition_words(result.fight, key) for key in conditions}
    chances = {words[key]: n for key, n in conditions.items() if words[key] and n <= (result.hit or 0)}
    likeliest = max(chances, key=lambda each: chances[each], default=None)
    return f" {name} {likeliest} {_how_often(chances[likeliest])}." if likeliest else ""


def _how_often(chance: Fraction) -> str:
    return "every time" if chance == 1 else f"{percent(chance)} of the time"


def in_full(result: OddsResult) -> str:
    return text.paragraphs(result.summary, text.working(result.steps), *_blocks(result))


def victims(result: OddsResult) -> Listing:
    """A row for each one that it can touch."""
    everyone = result.combatants.values()
    tracks = [track for track in result.fight.game.tracks if any(track.id in each.harm for each in everyone)]
    conditions = list(dict.fromkeys(name for each in everyone for name in each.conditions))
    rows = tuple(
        (
            f"{name} (friend)" if result.is_friend(name) else name,
            *(float(each.mean(track.id)) for track in tracks),
            each.defeated,
            *(each.conditions.get(condition) for condition in conditions),
        )
        for name, each in result.combatants.items()
    )
    columns = ("who", *(f"mean {track.many}" for track in tracks), "down", *conditions)
    return Listing("victims", "Each one", columns, rows)


def _blocks(result: OddsResult) -> Iterator[str]:
    for name, each in list(result.combatants.items())[:1]:
        for track in _tracks(result, each):
            if len(each.harm[track.id]) > 1:
                yield f"{text.heading(track.many)} to {name}\n{text.bars(each.harm[track.id])}"
        if len(result.combatants) == 1 and each.conditions:
            rows = ((text.heading(spoken(key)), chance) for key, chance in each.conditions.items())
            yield text.table(("Condition", "Chance"), rows)
    if len(result.combatants) > 1:
        yield text.listing(victims(result))
        if len(result.down) > 1:
            yield f"How many go down\n{text.bars(result.down)}"
    yield from map(text.listing, result.listings)
    yield "\n".join(result.house_rules)


def _tracks(result: OddsResult, combatant: CombatantOdds) -> list[Track]:
    return [track for track in result.fight.game.tracks if track.id in combatant.harm]


def in_fractions(result: OddsResult) -> str:
    blocks = [result.summary, text.working(result.steps), text.labelled([("Hit", str(result.hit))])]
    for name, each in result.combatants.items():
        rows = [
            (counted(amount, track.one, track.many), str(chance))
            for track in _tracks(result, each)
            for amount, chance in each.harm[track.id].items()
        ]
        rows += [(text.heading(condition), str(chance)) for condition, chance in each.conditions.items()]
        blocks.append(f"{name}\n{text.labelled([*rows, ('Down', str(each.defeated))])}")
    return text.paragraphs(*blocks, *map(text.listing, result.listings))
