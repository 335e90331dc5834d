"""Builds the summary that a player would read out."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from fracas.core.actions import Attack
from fracas.core.changes import Change
from fracas.core.conditions import condition_words, gravest
from fracas.core.display import Track
from fracas.core.fight import Fight
from fracas.core.frozen import Tally
from fracas.core.game import Game
from fracas.core.outcome import ResolvedAction
from fracas.core.steps import Payment, Sentence
from fracas.core.wording import counted, listed, times

_NO_CHANGE = "Nothing changes."
_VERB = attrgetter("verb")


def summarize(
    played: ResolvedAction,
    changes: Mapping[str, Change],
    said: Sequence[Sentence],
    attack: Attack | None,
    payments: Sequence[Payment],
) -> tuple[str, str]:
    """Return the summary, and the same without amounts. With an `attack`, it opens with who hit whom."""
    suffered, phrases = _apart_from_payments(played.fight.game, changes, payments if attack else ())
    full = _summary(played, suffered, said, attack, phrases, _unaffected(played.fight, suffered))
    public = _without_amounts(played, changes, said, attack, _unaffected(played.fight, changes))
    return full or _NO_CHANGE, public or _NO_CHANGE


def _apart_from_payments(
    game: Game, changes: Mapping[str, Change], payments: Sequence[Payment]
) -> tuple[dict[str, Change], dict[str, list[str]]]:
    """Return the changes less what each combatant paid for its traits, and the phrases for those payments."""
    rest, phrases = dict(changes), dict[str, list[str]]()
    for who, trait, paid in payments:
        harm = Tally({track: n - paid.get(track, 0) for track, n in rest[who].harm.items()})
        rest[who] = replace(rest[who], harm=harm)
        phrases.setdefault(who, []).append(f"pays {_harm_text(game.tracks, paid)} for {trait}")
    return rest, phrases


def _unaffected(fight: Fight, changes: Mapping[str, Change]) -> set[str]:
    """One who has something on the agenda is left out, because that may be delayed damage."""
    return {
        name
        for name, change in changes.items()
        if not (any(change.harm.values()) or change.conditions or fight.combatants[name].due)
    }


def outsiders_summary(
    played: ResolvedAction,
    changes: Mapping[str, Change],
    said: Sequence[Sentence],
    attack: Attack | None,
    concealed: Collection[str],
) -> str:
    """Return the summary without amounts, for those who must not learn what the `concealed` did."""
    if attack and attack.attacker in concealed:
        attack = attack.model_copy(update={"attacker": "Someone"})
    unchanged = {
        name: Change(Tally(), (), changes[name].defeated, False) for name in concealed if name in changes
    }
    unaffected = _unaffected(played.fight, changes).difference(concealed)
    told = _without_amounts(played, {**changes, **unchanged}, said, attack, unaffected)
    return told or "Nothing is seen to happen."


def _without_amounts(
    played: ResolvedAction,
    changes: Mapping[str, Change],
    said: Sequence[Sentence],
    attack: Attack | None,
    unaffected: Collection[str],
) -> str:
    no_amounts = {name: replace(change, harm=Tally()) for name, change in changes.items()}
    harm_phrases = {name: _harm_without_amount(played.fight.game, each) for name, each in changes.items()}
    return _summary(played, no_amounts, said, attack, harm_phrases, unaffected)


def _harm_without_amount(game: Game, change: Change) -> list[str]:
    """Harm on another track than the first is named, so that strain spent on a dodge is no hit."""
    tracks = [track for track in game.tracks if change.harm[track.id] > 0]
    if game.tracks[0] in tracks:
        return ["is hurt"]
    return [f"{verb} some {listed(track.many for track in group)}" for verb, group in groupby(tracks, _VERB)]


def _summary(
    played: ResolvedAction,
    changes: Mapping[str, Change],
    said: Sequence[Sentence],
    attack: Attack | None,
    harm_phrases: Mapping[str, Sequence[str]],
    unaffected: Collection[str],
) -> str:
    game = played.fight.game
    # The results of the action come before a closing sentence, such as whose turn is next.
    closing = [said[-1].text] if said and said[-1].closing else []
    opening = [sentence.text for sentence in said[: len(said) - len(closing)]]
    if attack and attack.targets and played.hit is not None:
        target = attack.targets[0]
        taken = "no damage" if target in unaffected else _harm_text(game.tracks, changes[target].harm)
        opening = [_hit_or_miss(played, attack.attacker, target, taken)]
        if played.hit:
            gains = Tally({track: n for track, n in changes[target].harm.items() if n < 0})
            changes = {target: replace(changes[target], harm=gains)} | {
                name: change for name, change in changes.items() if name != target
            }
    results = [
        f"{name} {listed(_without_repeats(phrases))}."
        for name, change in changes.items()
        if (phrases := [*harm_phrases.get(name, ()), *_phrases(played.fight, change)])
    ]
    return " ".join([*opening, *results, *closing])


def _without_repeats(phrases: Sequence[str]) -> Sequence[str]:
    """Say "is" only once, as in "is prone and stunned"."""
    if all(phrase.startswith("is ") for phrase in phrases):
        return [phrases[0], *(phrase.removeprefix("is ") for phrase in phrases[1:])]
    return phrases


def _hit_or_miss(played: ResolvedAction, attacker: str, target: str, taken: str) -> str:
    hits = played.hits.get(target, 1)
    if not (played.hit and hits):
        return f"{attacker} misses {target}."
    return (
        f"{attacker} hits {target}{f' {times(hits)}' if hits > 1 else ''}{f' for {taken}' if taken else ''}."
    )


def _harm_text(tracks: Iterable[Track], harm: Mapping[str, int], sign: int = 1) -> str:
    amounts = ((sign * harm.get(track.id, 0), track) for track in tracks)
    return listed(counted(amount, track.one, track.many) for amount, track in amounts if amount > 0)


def _phrases(fight: Fight, change: Change) -> Iterator[str]:
    game = fight.game
    for verb, tracks in groupby(game.tracks, _VERB):
        if taken := _harm_text(tracks, change.harm):
            yield f"{verb} {taken}"
    if recovered := _harm_text(game.tracks, change.harm, sign=-1):
        yield f"recovers {recovered}"
    last = gravest(fight, change.conditions)
    for condition in last or change.conditions:
        if words := condition_words(fight, condition):
            yield words
    if change.felled and not last:
        yield "is down"
