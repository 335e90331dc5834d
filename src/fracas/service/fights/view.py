"""A fight as it stands, for one viewer."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from fracas.core.actions import Readied
from fracas.core.agenda import EXPIRY, agenda
from fracas.core.combatant import Combatant, Condition, Phase, Point, When
from fracas.core.display import Gauge, Sketch
from fracas.core.errors import FracasError
from fracas.core.fight import Fight
from fracas.core.game import Game
from fracas.core.homebrew import house_rules
from fracas.core.rounds import RoundsGame
from fracas.core.wording import as_words, counted
from fracas.service import text
from fracas.service.fights import view_text
from fracas.service.fights.request import PausedAction
from fracas.service.fights.results import WaitingAction
from fracas.service.fights.viewer import Viewer
from fracas.service.json_values import to_json_value
from fracas.service.statuses import CheckedTrait, not_applied_json, reminders_of
from fracas.store.fight_store import FightStore

_MOST_WITH_ALL_DISTANCES = 20


@dataclass(frozen=True)
class ConditionView:
    name: str
    text: str
    """Its name, detail and time left, ready to show."""
    ends: str | None
    left: int | None
    """Turns or ticks, counting one that is under way. None for one that lasts until it is ended."""


@dataclass(frozen=True)
class CombatantView:
    """The fields from `harm` on are empty where it is `hidden` from the viewer."""

    name: str
    side: str
    defeated: bool
    conditions: tuple[ConditionView, ...]
    at: Point | None
    readied: Readied | None
    public_status: tuple[str, ...]
    """The part of its status that everyone sees, such as how many minions stand."""
    hidden: bool
    harm: Mapping[str, int]
    """The total so far on each track."""
    gauges: tuple[Gauge, ...] = ()
    status: tuple[str, ...] = ()
    counters: tuple[tuple[str, int], ...] = ()
    counter_meanings: Mapping[str, str] = field(default_factory=dict)
    weapons: tuple[str, ...] = ()
    in_hand: str | None = None
    reminders: tuple[CheckedTrait, ...] = ()
    """Its traits that Fracas leaves to the game master, in whole or in part."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "side": self.side,
            "harm": dict(self.harm),
            "conditions": list(dict.fromkeys(each.name for each in self.conditions)),
            "defeated": self.defeated,
            "condition_details": [asdict(each) for each in self.conditions],
            "at": to_json_value(self.at),
            "hidden": self.hidden,
            "gauges": [gauge._asdict() for gauge in self.gauges],
            "status": list(self.status),
            "public_status": list(self.public_status),
            "counters": dict(self.counters),
            "weapons": list(self.weapons),
            "reminders": [each.to_dict() for each in self.reminders],
        }


@dataclass(frozen=True)
class AgendaItem:
    """Something on the agenda."""

    time: int
    when: str
    who: str
    what: str
    is_expiry: bool
    """Whether it is only the end of a condition."""

    def to_dict(self) -> dict[str, Any]:
        return {"time": self.time, "when": self.when, "who": self.who, "what": self.what}


@dataclass(frozen=True, repr=False)
class FightView:
    game: str
    title: str
    revision: int
    tick: str
    """What `round` counts."""
    round: int
    clock: bool
    """Whether the game runs on a clock, and has no rounds."""
    tracks: Mapping[str, str]
    """Each kind of harm, and how it is said."""
    actors: tuple[str, ...]
    """Who is to act now."""
    acted: bool
    """Whether whoever has the turn has taken its one action."""
    order: tuple[str, ...]
    yet_to_act: tuple[str, ...]
    combatants: Mapping[str, CombatantView]
    distances: Mapping[str, Mapping[str, str]]
    """The distance of each pair. In a large fight, only those from the first actor and the viewer."""
    sketch: Sketch | None
    coming: tuple[AgendaItem, ...]
    waiting: WaitingAction | None
    shared_points: Mapping[str, Mapping[str, int]]
    """The points that belong to the whole table, by name and then by kind."""
    house_rules: tuple[str, ...]
    over: bool
    winner: str | None
    """The one side that still stands."""
    ending: str
    """A sentence that says who won. It is empty while the fight goes on."""
    can_next: bool
    can_undo: bool
    can_redo: bool
    seed: int | None
    """Only the game master sees it."""
    warnings: tuple[str, ...]
    """What this Fracas had to leave out of a fight that an earlier one saved."""

    @property
    def turn(self) -> str | None:
        return self.actors[0] if self.actors else None

    @property
    def summary(self) -> str:
        return view_text.summary(self)

    @property
    def not_applied(self) -> tuple[CheckedTrait, ...]:
        """The reminders of all whom this viewer sees."""
        return tuple(reminder for each in self.combatants.values() for reminder in each.reminders)

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "summary": self.summary,
            "revision": self.revision,
            "tick": self.tick,
            "round": self.round,
            "turn": self.turn,
            "actors": list(self.actors),
            "acted": self.acted,
            "order": list(self.order),
            "yet_to_act": list(self.yet_to_act),
            "combatants": {name: each.to_dict() for name, each in self.combatants.items()},
            "distances": to_json_value(self.distances),
            "coming": [each.to_dict() for each in self.coming],
            "waiting": self.waiting.to_dict() if self.waiting else None,
            "shared_points": to_json_value(self.shared_points),
            "over": self.over,
            "winner": self.winner,
            "can_next": self.can_next,
            "can_undo": self.can_undo,
            "can_redo": self.can_redo,
            **not_applied_json(self.not_applied),
            "house_rules": list(self.house_rules),
            "warnings": list(self.warnings),
        } | ({} if self.seed is None else {"seed": self.seed})

    def __str__(self) -> str:
        return view_text.in_full(self)

    def __repr__(self) -> str:
        return f"<FightView: {text.printable(self.summary)}>"


def view_of(store: FightStore, viewer: Viewer) -> FightView:
    fight, head = store.fight(), store.head
    game, visibility = fight.game, viewer.visibility(fight)
    fight = visibility.fight(fight)
    actors = tuple(game.actors(fight)) if head.position else ()
    sides = _standing_sides(fight)
    return FightView(
        game=game.id,
        title=game.title,
        revision=head.revision,
        tick=game.tick,
        round=fight.time,
        clock=not isinstance(game, RoundsGame),
        tracks={track.id: track.many for track in game.tracks},
        actors=actors,
        acted=fight.turn.acted,
        order=fight.order,
        yet_to_act=tuple(name for name in fight.turn.waiting if not game.defeated(fight.combatants[name])),
        combatants={
            name: _full_view(fight, each, viewer) if visibility.sees(name) else _public_view(fight, each)
            for name, each in fight.combatants.items()
        },
        distances=_distances(fight, {*actors[:1], viewer.player}),
        sketch=game.sketch(fight),
        coming=tuple(
            AgendaItem(
                entry.when.time, game.time_text(fight, entry.when), who, entry.text, entry.kind == EXPIRY
            )
            for who, entry in agenda(fight)
        ),
        waiting=PausedAction.from_dict(head.waiting).as_seen(viewer, fight) if head.waiting else None,
        shared_points=game.shared_points(fight),
        house_rules=house_rules(fight),
        over=len(sides) < 2,
        winner=sides[0] if len(sides) == 1 else None,
        ending=ending(fight),
        can_next=viewer.has_turn(fight) and not head.waiting,
        can_undo=viewer.is_gm and (head.position > 1 or bool(head.position and head.waiting)),
        can_redo=viewer.is_gm and head.position < head.newest and not head.waiting,
        seed=store.origin.seed if viewer.is_gm else None,
        warnings=tuple(store.warnings) if viewer.is_gm else (),
    )


def ending(fight: Fight) -> str:
    match _standing_sides(fight):
        case []:
            return "The fight is over: nobody is left standing."
        case [side]:
            return f"The fight is over: victory for {side}."
    return ""


def _standing_sides(fight: Fight) -> list[str]:
    return list(dict.fromkeys(each.side for each in fight.standing()))


def _public_view(fight: Fight, combatant: Combatant) -> CombatantView:
    bare = dict.fromkeys(Condition(each.name, each.ends) for each in combatant.conditions)
    conditions = tuple(_condition(fight, combatant.name, each) for each in bare)
    defeated, readied = fight.game.defeated(combatant), fight.game.readied(fight, combatant)
    return CombatantView(
        combatant.name,
        combatant.side,
        defeated,
        conditions,
        combatant.at,
        readied,
        public_status=tuple(fight.game.public_status(combatant)),
        hidden=True,
        harm={},
    )


def _full_view(fight: Fight, combatant: Combatant, viewer: Viewer) -> CombatantView:
    game = fight.game
    conditions = (each if viewer.is_gm else _without_stat_line(game, each) for each in combatant.conditions)
    meanings = game.counters(combatant)
    return CombatantView(
        combatant.name,
        combatant.side,
        game.defeated(combatant),
        tuple(_condition(fight, combatant.name, each) for each in conditions),
        combatant.at,
        game.readied(fight, combatant),
        public_status=tuple(game.public_status(combatant)),
        hidden=False,
        harm={track.id: combatant.harm[track.id] for track in game.tracks},
        gauges=tuple(game.gauges(combatant)),
        status=tuple(game.status(fight, combatant)),
        counters=tuple((key, combatant.values[key]) for key in sorted({*meanings, *combatant.values})),
        counter_meanings=meanings,
        weapons=tuple(game.weapons_within_reach(fight, combatant.name)),
        in_hand=weapon.name if (weapon := combatant.weapon()) else None,
        reminders=reminders_of(fight, combatant),
    )


def _without_stat_line(game: Game, condition: Condition) -> Condition:
    """A contagious condition holds the stat line of the weapon that caused it, which may be a foe's."""
    try:
        card = game.weapon_card(condition.detail) if condition.detail else None
    except FracasError:
        return condition
    return condition._replace(detail=card.name) if card and card.line == condition.detail else condition


def _condition(fight: Fight, who: str, condition: Condition) -> ConditionView:
    name, ends = condition.name, condition.ends
    recurs = bool(fight.game.condition_trait(name).entry_kinds)
    left, time_left = _time_left(fight, who, ends, recurs) if ends else (None, "")
    notes = ", ".join(filter(None, (condition.detail, time_left)))
    words = f"{as_words(name)} ({notes})" if notes else as_words(name)
    return ConditionView(name, words, fight.game.time_text(fight, ends) if ends else None, left)


def _time_left(fight: Fight, who: str, ends: When, recurs: bool) -> tuple[int, str]:
    left, unit = ends.time - fight.time, fight.game.tick
    if isinstance(fight.game, RoundsGame):
        if ends.phase >= Phase.SLOT:
            left += not fight.slot_has_come(ends.phase)
        elif ends.phase in (Phase.ROUND_START, Phase.ROUND_END):
            left += ends.phase == Phase.ROUND_END
        elif recurs and ends.phase == Phase.TURN_START:
            # A fire still does harm as its last turn starts, so that turn counts.
            left, unit = left + (who in fight.turn.waiting), "turn"
        else:
            still_to_end = who in fight.turn.waiting or who == fight.turn.who
            left, unit = left + still_to_end - (ends.phase == Phase.TURN_START), "turn"
    return left, f"{counted(left, unit)} left" if left > 0 else "about to end"


def _distances(fight: Fight, focus: set[str | None]) -> dict[str, dict[str, str]]:
    names = list(fight.combatants)
    return {
        one: {other: fight.game.distance_text(fight, one, other) for other in names if other != one}
        for one in names
        if len(names) <= _MOST_WITH_ALL_DISTANCES or one in focus
    }
