"""Drafts of the fight that follows another."""

from collections.abc import Iterator, Sequence

from fracas.core.fight import Fight
from fracas.core.names import name_key
from fracas.core.wording import as_words, counted, listed
from fracas.service.fights.survivors import survivors_of
from fracas.service.pages.drafts import Draft


def survivors_alone(last: Fight, sides: Sequence[str]) -> Draft:
    """The survivors of those sides, in the last fight's setting, with no foes yet."""
    tables = [dict(each.sheet.source) for each in survivors_of(last, sides)]
    draft = Draft({"game": last.game.id, **last.setting.source, "combatants": tables})
    draft.survivors = {name: name for name in draft.names}
    return draft


def survivors_in_example(last: Fight, sides: Sequence[str], name: str) -> Draft:
    """Survivors keep their own sheets, and stay together.

    One who has a namesake in the example takes that one's place, and brings its friends to that side.
    """
    draft, survivors = Draft.for_example(last.game.id, name, last.setting.homebrew), survivors_of(last, sides)
    namesakes = {name_key(each): index for index, each in enumerate(draft.names)}
    new_sides: dict[str, str] = {}
    for each in survivors:
        if (index := namesakes.get(name_key(each.name))) is not None:
            new_sides.setdefault(each.side, draft.side(index))
    places = []
    for each in survivors:
        side, index = new_sides.get(each.side, each.side), namesakes.get(name_key(each.name))
        if index is not None and name_key(draft.side(index)) != name_key(side):
            stays = {"name": draft.free_name(each.name), "side": draft.side(index)}
            draft.revise(index, draft.combatants[index] | stays)
            index = None
        places.append(draft.add({"name": each.name}, side) if index is None else index)
    # The sheets come last, because they may name each other.
    for index, each in zip(places, survivors, strict=True):
        draft.replace(index, {key: value for key, value in each.sheet.source.items() if key != "at"})
        draft.survivors[draft.names[index]] = each.name
    return draft


def carried_over_text(last: Fight, name: str) -> str:
    """Says what a survivor brings to the next fight."""
    survivor = last.game.carry_over(last.combatants[name])
    harm = [counted(n, each.one, each.many) for each in last.game.tracks if (n := survivor.harm[each.id]) > 0]
    parts = [f"Harm so far: {listed(harm)}." if harm else "Unhurt."]
    if conditions := dict.fromkeys(each.detail or as_words(each.name) for each in survivor.conditions):
        parts.append(f"Conditions: {listed(conditions)}.")
    return " ".join(["Survived the last fight.", *parts])


def unfinished(last: Fight, sides: Sequence[str]) -> Iterator[str]:
    """Warnings of what is still due to a survivor, such as a fire, and does not follow it."""
    for survivor in last.standing():
        lasting = {entry.kind for entry in last.game.carry_over(survivor).due}
        dropped = dict.fromkeys(f"“{each.text}”" for each in survivor.due if each.kind not in lasting)
        if survivor.side in sides and dropped:
            yield f"{survivor.name} still has {listed(dropped)} to come. Play it out first, or it is dropped."
