"""Which actions one combatant can take now. It asks each action's own rules, with a few likely fields."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple, Self, get_origin

from fracas.core.actions import Action, Attack, naming_fields, refusal
from fracas.core.data_traits.use import UseTrait
from fracas.core.errors import FracasError
from fracas.core.fight import Fight
from fracas.core.roll_action import RollDice
from fracas.core.spec import Data
from fracas.service.fights.menu import actions_in_fight, available_action
from fracas.service.fights.viewer import Viewer
from fracas.store.database import File

_NEAREST = 4
"""So many friends and so many foes are tried as a target, the nearest first."""
_MOST_TRIES = 40


class Usability(NamedTuple):
    refusal: str | None
    """Why it cannot be taken now, whatever its fields are."""
    fields: Data
    """These fields make it legal, where its defaults do not."""
    is_usual: bool = True


@dataclass(frozen=True)
class UsableActions:
    actions: Mapping[str, Usability]
    """By id, in the game's order."""
    traits: Mapping[str, Usability]
    """The traits that are used by themselves, by name."""

    @classmethod
    def read(cls, path: Path, viewer: Viewer, who: str) -> Self:
        with File(path).reading() as store:
            return cls.of(store.fight(), viewer, who)

    @classmethod
    def of(cls, fight: Fight, viewer: Viewer, who: str) -> Self:
        # An action must not be offered because of something that the viewer may not know.
        fight = viewer.visibility(fight).fight(fight)
        actions, traits = {}, {}
        for kind in actions_in_fight(fight).values() if who in fight.combatants else ():
            if issubclass(kind, UseTrait):
                for name in kind.usable(fight.combatants[who]):
                    traits[name] = _usability(fight, viewer, kind, who, {"trait": name})
            elif kind.actor_field and not kind.gm_only and kind is not RollDice:
                actions[kind.id] = _usability(fight, viewer, kind, who, {})
        return cls(actions, traits)


def _usability(fight: Fight, viewer: Viewer, kind: type[Action], who: str, fixed: Data) -> Usability:
    fixed = {kind.actor_field or "": who, **fixed}
    answers = _known_answers(fight, viewer, kind, who, fixed)
    is_usual, refusals, mistakes = kind.is_usual(fight, who), [], []
    for fields in islice(_tries(kind, answers), _MOST_TRIES):
        try:
            action = kind.bind(fight, {**fields, **fixed})
        except FracasError as error:
            if error.field in kind.model_fields and error.field not in (*answers, *fixed):
                # Only a person can fill that field in, so only the time can be judged.
                return Usability(_out_of_turn(fight, kind, fixed), {}, is_usual)
            mistakes.append(error.cause)
            continue
        # An attack's form says what is in its way, and offers the step that leads to it.
        reason = (
            fight.game.out_of_turn(fight, action) if isinstance(action, Attack) else refusal(fight, action)
        )
        if reason is None:
            return Usability(None, fields, is_usual)
        refusals.append(reason)
    return Usability(next(iter((*refusals, *mistakes)), f"{who} has nothing to use it with."), {}, is_usual)


def _out_of_turn(fight: Fight, kind: type[Action], fixed: Data) -> str | None:
    return fight.game.out_of_turn(fight, kind.model_construct(None, **fixed))


def _tries(kind: type[Action], answers: Mapping[str, list[Any]]) -> Iterator[dict[str, Any]]:
    """Yield each way to fill the required fields, and then one of them with each optional answer."""
    required = [field for field in answers if kind.model_fields[field].is_required()]
    first = None
    for values in product(*(answers[field] for field in required)):
        fields = dict(zip(required, values, strict=True))
        first = fields if first is None else first
        yield fields
    if first is None or issubclass(kind, Attack):
        return
    for field in answers:
        if field not in required:
            yield from ({**first, field: answer} for answer in answers[field])


def _known_answers(
    fight: Fight, viewer: Viewer, kind: type[Action], who: str, fixed: Data
) -> dict[str, list[Any]]:
    """Return the likely answers for each field that has a closed list of them."""
    found: dict[str, list[Any]] = {}
    for field in available_action(kind, viewer).fields:
        annotation = kind.model_fields[field].annotation
        if field in fixed:
            continue
        if field in naming_fields(kind, "combatant"):
            found[field] = _nearest(fight, who)
        elif field in naming_fields(kind, "weapon"):
            found[field] = fight.game.weapon_names(fight.combatants[who])
        elif isinstance(annotation, type) and issubclass(annotation, Enum):
            found[field] = [each.value for each in annotation]
        elif kind.model_fields[field].is_required() and (known := kind.choices(fight, field, fixed)):
            found |= {field: list(known.options)} if known.closed else {}
        if field in found and get_origin(annotation) is tuple:
            found[field] = [[answer] for answer in found[field]]
    return found


def _nearest(fight: Fight, who: str) -> list[str]:
    side = fight.combatants[who].side
    others = sorted(
        (each for each in fight.combatants.values() if each.name != who),
        key=lambda each: fight.game.distance(fight, who, each.name),
    )
    foes = [each.name for each in others if each.side != side and not fight.game.defeated(each)]
    return [*foes[:_NEAREST], *[each.name for each in others if each.side == side][:_NEAREST]]
