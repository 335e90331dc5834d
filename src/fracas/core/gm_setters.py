"""A game master can set any value, in any game."""

import json
from typing import Annotated, Any, Self

from pydantic import Field, JsonValue

from fracas.core import limits
from fracas.core.actions import Choices, Who
from fracas.core.chance import Chance
from fracas.core.combatant import Combatant, Sheet
from fracas.core.effects import Harm, MoveTo, SetValue
from fracas.core.errors import InvalidInput, Message, in_field, located
from fracas.core.fight import Fight
from fracas.core.gm_actions import LABEL, GMAction, among, chosen, on_side, with_sheet
from fracas.core.homebrew import with_setting
from fracas.core.names import known_spelling, look_up, match, truncate, unknown
from fracas.core.outcome import Outcome
from fracas.core.spec import Coordinate, Data, Length, Name, Spec
from fracas.core.wording import as_words, listed, possessive

Whole = Annotated[int, Field(ge=-limits.AMOUNT.most, le=limits.AMOUNT.most)]

_East = Annotated[Coordinate, Field(title="east")]
_North = Annotated[Coordinate, Field(title="north")]
_ONLY_AT_THE_START = (
    "{key} also says how a combatant starts a fight, and that is past. "
    "For now, use `set-harm`, `set-counter`, `set-place` or `add-condition`"
)


class SetHarm(GMAction):
    """Set how much harm a combatant has taken."""

    id = "set-harm"

    who: Who
    """Whose harm."""
    track: Name | None = None
    """Which kind. By default the game's usual one."""
    to: Annotated[Whole, Field(title="New total")]
    """The new total."""

    @classmethod
    def choices(cls, fight: Fight, field: str, given: Data) -> Choices | None:
        game = fight.game
        tracks = (game.track_for(each, track.id) for each in chosen(fight, given) for track in game.tracks)
        return among(tracks) if field == "track" else None

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        combatant, tracks = fight.combatants[self.who], [track.id for track in fight.game.tracks]
        named = match("track", self.track or tracks[0], tracks)
        track = fight.game.track_for(combatant, named)
        if self.track and track != named:
            template = "{who} takes {named} as {track}"
            chance.ruling(
                LABEL,
                template,
                shows=self.who,
                who=self.who,
                named=_track_name(fight, named),
                track=_track_name(fight, track),
            )
        was = combatant.harm[track]
        _record(chance, self.who, "harm", _track_name(fight, track), was, self.to)
        if self.to < 0:
            template = "harm below 0 is {spare} to spare, on top of being unhurt"
            chance.ruling(LABEL, template, shows=self.who, spare=-self.to)
        changed = fight.apply(self.who, Harm(track, self.to - was))
        return Outcome(fight.game.after_override(fight, changed, self.who, chance))


class SetCounter(GMAction):
    """Set something that the game counts for a combatant, such as shots or aim."""

    id = "set-counter"

    who: Who
    """Whose counter."""
    key: Annotated[Name, Field(title="Counter")]
    """Its name, as the combatant's counters list it."""
    to: Annotated[Whole, Field(title="New number")]
    """The new number."""
    new: bool = False
    """Start a counter of your own, which no rule reads."""

    @classmethod
    def choices(cls, fight: Fight, field: str, given: Data) -> Choices | None:
        keys = (key for each in chosen(fight, given) for key in (*fight.game.counters(each), *each.values))
        return among(keys, closed=False) if field == "key" else None

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        held = (key for each in fight.combatants.values() for key in each.values)
        known = dict.fromkeys((*fight.game.counters(fight.combatants[self.who]), *held))
        key = known_spelling(self.key, known)
        if key not in known and not self.new:
            problem = f"{unknown('counter', key, known).cause} For a counter of your own,"
            raise InvalidInput(Message(problem, typed="add --new.", on_page="tick `new`."))
        _record(chance, self.who, "counters", key, fight.combatants[self.who].values[key], self.to)
        changed = fight.apply(self.who, SetValue(key, self.to))
        return Outcome(fight.game.after_override(fight, changed, self.who, chance))


class SetField(GMAction):
    """Change a field of a combatant's sheet, such as its armor, side or weapons."""

    id = "set-field"

    who: Who
    """Whose sheet."""
    key: Annotated[Name, Field(title="Field")]
    """Which part of the sheet."""
    to: Annotated[JsonValue, Field(title="New value")]
    """What it becomes. Empty text gives the field its default."""

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        game, old = fight.game, fight.combatants[self.who]
        key = match("field", self.key, game.sheet.model_fields)
        if key == "name":
            raise InvalidInput("a name cannot change, since the log goes by it. Add a combatant instead.")
        value = None if self.to == "" else self.to
        with located(self.who):
            sheet = game.read_sheet({**old.sheet.source, key: value})
        _record(chance, self.who, "sheet", key, old.sheet.source.get(key), value)
        if _at_the_start(fight, old.sheet) != _at_the_start(fight, sheet):
            chance.ruling(LABEL, _ONLY_AT_THE_START, key=key)
        changed = fight.put(with_sheet(old, sheet))
        if key == "side":
            changed = _with_new_side(changed, self.who, sheet.side or self.who)
        return Outcome(game.after_override(fight, changed, self.who, chance))


def _with_new_side(fight: Fight, who: str, side: str) -> Fight:
    """It stays where it is, though the usual distances to friends and to foes differ."""
    changed = fight.put(on_side(fight, fight.combatants[who], side))
    distances = {other: fight.distance(who, other) for other in fight.combatants if other != who}
    return changed.spaced_each(who, distances)


def _at_the_start(fight: Fight, sheet: Sheet) -> object:
    """The harm, counters, conditions and place that a sheet starts a combatant with."""
    return fight.game.set_up_combatant(Combatant("", "", sheet))._replace(sheet=None)


class SetDistance(GMAction):
    """Set how far a combatant is from others."""

    id = "set-distance"

    who: Who
    """Who is moved."""
    others: tuple[Who, ...] = ()
    """From whom. By default, all of other sides."""
    to: Annotated[Length | Name, Field(title="Distance")]
    """The distance in the game's unit, or the name of a range band."""

    @classmethod
    def choices(cls, fight: Fight, field: str, given: Data) -> Choices | None:
        return among(fight.game.bands) if field == "to" and fight.game.bands else None

    def completed(self, fight: Fight) -> Self:
        side = fight.combatants[self.who].side
        foes = [each.name for each in fight.combatants.values() if each.side != side]
        others = tuple(name for name in self.others or foes if name != self.who)
        if not others:
            raise InvalidInput(f"say from whom {self.who} is that far, with others.")
        return self.model_copy(update={"others": others})

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        with in_field("to"):
            distance = self._distance(fight)
            fight = fight.game.set_distance(fight, self.who, self.others, distance)
        # A game may keep some of them where they are, such as a vehicle's own passengers.
        placed = [name for name in self.others if fight.game.distance(fight, self.who, name) == distance]
        others = placed or self.others
        chance.say(
            "The game master sets the distance from {who} to {others}: {distance}.",
            who=self.who,
            others=listed(others),
            distance=fight.game.distance_text(fight, self.who, others[0]),
        )
        return Outcome(fight)

    def _distance(self, fight: Fight) -> float:
        if fight.game.bands:
            return look_up("range band", str(self.to), fight.game.bands)
        return _Measured.read({"distance": self.to}).distance


class _Measured(Spec):
    """It checks a distance as a scenario's would be checked."""

    distance: Length


class SetPlace(GMAction):
    """Put a combatant anywhere on the map."""

    id = "set-place"

    who: Who
    """Who is moved."""
    to: Annotated[tuple[_East, _North], Field(title="Place")]
    """How far east, and how far north."""

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        fight = fight.game.snap_to_map(fight.apply(self.who, MoveTo(self.to)))
        x, y = fight.combatants[self.who].at or self.to
        chance.say("The game master puts {who} at {x:g}, {y:g}.", who=self.who, x=round(x, 2), y=round(y, 2))
        return Outcome(fight)


class SetOrder(GMAction):
    """Change the order of play. Those who have had their turn this round do not get another."""

    id = "set-order"

    to: Annotated[tuple[Who, ...], Field(min_length=1, title="Order")]
    """Who goes first, in order. The rest follow as they were."""

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        order = tuple(dict.fromkeys((*self.to, *fight.order)))
        slots = tuple(name for name in order if name in fight.turn.waiting)
        chance.say("The game master sets the order: {order}.", order=", ".join(order))
        return Outcome(fight._replace(order=order, turn=fight.turn._replace(slots=slots)))


class SetScene(GMAction):
    """Change an optional rule, or another setting of the whole fight."""

    id = "set-scene"

    key: Annotated[Name, Field(title="Setting")]
    """Which rule or setting."""
    to: Annotated[JsonValue, Field(title="New value")]
    """What it becomes."""

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        setting, rules = fight.setting, type(fight.setting.rules)
        key = match("key", self.key, [*rules.model_fields, *type(setting).model_fields])
        change: dict[str, Any] = {key: self.to}
        if key in rules.model_fields:
            change = {"rules": rules.respell(setting.source.get("rules", {})) | change}
        chance.say("The game master changes {key}.", key=as_words(key))
        chance.ruling(LABEL, "{key} is now {value}", key=key, value=_written(self.to))
        return Outcome(fight.game.snap_to_map(with_setting(fight, setting.revised(change))))


def _track_name(fight: Fight, track: str) -> str:
    return next(each.many for each in fight.game.tracks if each.id == track)


def _record(chance: Chance, who: str, part: str, key: str, was: object, now: object) -> None:
    chance.say("The game master changes {whose} {part}.", whose=possessive(who), part=part)
    chance.ruling(
        LABEL, "{key} from {was} to {now}", shows=who, key=key, was=_written(was), now=_written(now)
    )


def _written(value: object) -> str:
    return "the default" if value is None else truncate(json.dumps(value, ensure_ascii=False, default=str))
