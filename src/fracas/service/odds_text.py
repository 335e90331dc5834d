"""Odds in words, tables and bars."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from fracas.analysis.odds.results import CombatantOdds
from fracas.core.actions import Attack
from fracas.core.conditions import condition_words
from fracas.core.display import Listing, Track
from fracas.core.wording import as_words, counted, listed, percent, possessive
from fracas.service import text
from fracas.service.statuses import not_applied_line

if TYPE_CHECKING:
    from fracas.service.odds import OddsResult


def summary(result: OddsResult) -> str:
    action, hit = result.action, result.hit
    sentences: list[str] = []
    any_down = 1 - result.down.get(0, Fraction(0))
    if isinstance(action, Attack) and action.targets and hit is not None:
        sentences += _attack_sentences(result, action)
        if percent(any_down) == percent(goes_down(result, action.targets[0])):
            any_down = Fraction(0)
    elif hit is not None:
        sentences.append(f"{action.actor or 'It'} succeeds {_how_often(result, hit)}.")
    else:
        sentences.append("Nothing here succeeds or fails.")
    if any_down:
        sentences.append(f"Someone goes down {_how_often(result, any_down)}.")
    if isinstance(action, Attack):
        sentences += result.fight.game.odds_notes(result.fight, action, result.repeat)
    sentences += result.odds.left_out
    if result.samples:
        tries = f"{result.samples:,} {'try' if result.samples == 1 else 'tries'}"
        margin = f"{max(result.margin, 0.001):.1%}"
        sentences.append(f"Sampled from {tries}: each chance is within {margin}, with 95% confidence.")
    return " ".join(sentences)


def goes_down(result: OddsResult, name: str) -> Fraction:
    """One who was down already does not go down."""
    already = result.fight.game.defeated(result.fight.combatants[name])
    return Fraction(0) if already else result.combatants[name].defeated


def _attack_sentences(result: OddsResult, attack: Attack) -> Iterator[str]:
    who, name = attack.attacker, attack.targets[0]
    target, hit = result.combatants[name], result.target_hit or Fraction(0)
    hits = f"hits {name} {_how_often(result, hit)}" if hit or result.samples else f"cannot hit {name}"
    others = [other for other, each in result.combatants.items() if other != name and _mean_harm(each) > 0]
    harmless = "does no harm" + f" to {name}" * bool(others) + " in any try" * bool(result.samples)
    harm = _harm(result, target) or harmless
    if result.repeat == 1:
        yield f"{who} {hits} and {harm}." if hit or target.harm else f"{who} {hits}."
    else:
        # Later attacks meet a changed fight, so their chance to hit may differ.
        actions = result.fight.game.actions_in_a_turn(result.fight.combatants[who])
        span = "turns" if actions == 1 else f"actions, at {actions} a turn"
        yield f"{possessive(who)} first attack {hits}. Over {result.repeat} {span}, {who} {harm}."
    if down := goes_down(result, name):
        yield f"{name} goes down {_how_often(result, down)}."
    elif not target.harm:
        yield from _likeliest_condition(result, name, 1 - (1 - hit) ** result.repeat)
    if others and not target.harm:
        worst = max(others, key=lambda other: _mean_harm(result.combatants[other]))
        yield f"{worst} takes {_means(result, result.combatants[worst])} on average."


def _harm(result: OddsResult, target: CombatantOdds) -> str:
    tracks = _tracks(result, target)
    if not tracks:
        return ""
    if result.samples or any(len(target.harm[track.id]) > 1 for track in tracks):
        return f"averages {_means(result, target)}"
    return f"does {listed(counted(int(target.mean(t.id)), t.one, t.many) for t in tracks)}"


def _mean_harm(combatant: CombatantOdds) -> Fraction:
    return sum(map(combatant.mean, combatant.harm), Fraction(0))


def _means(result: OddsResult, target: CombatantOdds) -> str:
    """A mean that rounds to 0, such as that of a rare critical, is shown only in the tables."""
    means = {track.many: round(float(target.mean(track.id)), 1) for track in _tracks(result, target)}
    shown = [f"{mean:.1f} {name}" for name, mean in means.items() if mean]
    return listed(shown) if shown else f"under 0.1 {listed(means)}"


def _likeliest_condition(result: OddsResult, name: str, most: Fraction) -> Iterator[str]:
    """Skip a condition that is likelier than a hit, since the victim caused it, as by diving."""
    conditions = result.combatants[name].conditions
    words = {key: condition_words(result.fight, key) for key in conditions}
    chances = {words[key]: n for key, n in conditions.items() if words[key] and n <= most}
    if likeliest := max(chances, key=lambda each: chances[each], default=None):
        when = " at some point" if result.repeat > 1 else ""
        yield f"{name} {likeliest}{when} {_how_often(result, chances[likeliest])}."


def _how_often(result: OddsResult, chance: Fraction) -> str:
    """A sample cannot show that something is certain, or impossible."""
    if result.samples and chance in (0, 1):
        return "in every try" if chance else "in none of the tries"
    return "every time" if chance == 1 else f"{percent(chance)} of the time"


def hit_chances(result: OddsResult) -> dict[str, Fraction]:
    """The chances by label. The attack roll has a figure of its own only where it differs from the hit."""
    if result.hit is None:
        return {}
    if result.target_hit is None:
        return {"Succeeds": result.hit}
    first = " at first" if result.repeat > 1 else ""
    roll = {} if result.hit == result.target_hit else {f"Attack roll succeeds{first}": result.hit}
    return {f"Hits{first}": result.target_hit, **roll}


def in_full(result: OddsResult) -> str:
    return text.paragraphs(_opening(result), text.working(result.steps), *_blocks(result))


def _opening(result: OddsResult) -> str:
    return text.lines(result.summary, not_applied_line(result.not_applied, result.list_command))


def victims(result: OddsResult) -> Listing:
    """A row for each combatant whom the action can affect."""
    everyone = result.combatants.values()
    tracks = [track for track in result.fight.game.tracks if any(track.id in each.harm for each in everyone)]
    conditions = list(dict.fromkeys(name for each in everyone for name in each.conditions))
    rows = tuple(
        (
            f"{name} (friend)" if result.is_friend(name) else name,
            *(float(each.mean(track.id)) for track in tracks),
            goes_down(result, name),
            *(each.conditions.get(condition) for condition in conditions),
        )
        for name, each in result.combatants.items()
    )
    columns = ("who", *(f"mean {track.many}" for track in tracks), "down", *conditions)
    return Listing("victims", "Each combatant", columns, rows)


def _blocks(result: OddsResult) -> Iterator[str]:
    if len(chances := hit_chances(result)) > 1:
        yield text.labelled((label, percent(chance)) for label, chance in chances.items())
    for name, each in list(result.combatants.items())[:1]:
        for track in _tracks(result, each):
            if len(each.harm[track.id]) > 1:
                yield f"{text.heading(track.many)} to {name}\n{text.bars(each.harm[track.id])}"
        if len(result.combatants) == 1 and each.conditions:
            rows = ((text.heading(as_words(key)), chance) for key, chance in each.conditions.items())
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
    hits = text.labelled((label, str(chance)) for label, chance in hit_chances(result).items())
    blocks = [_opening(result), text.working(result.steps), hits]
    for name, each in result.combatants.items():
        rows = [
            (counted(amount, track.one, track.many), str(chance))
            for track in _tracks(result, each)
            for amount, chance in each.harm[track.id].items()
        ]
        rows += [(text.heading(condition), str(chance)) for condition, chance in each.conditions.items()]
        blocks.append(f"{name}\n{text.labelled([*rows, ('Down', str(each.defeated))])}")
    return text.paragraphs(*blocks, *map(text.listing, result.listings), text.lines(*result.house_rules))
