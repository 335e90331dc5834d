"""A game master can take these actions on conditions, combatants and notes, whatever a game's rules say."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import Field

from fracas.core import limits
from fracas.core.actions import Action, Choices, Cost, Who
from fracas.core.agenda import agenda, expiry
from fracas.core.chance import Chance
from fracas.core.combatant import IN_HAND, AgendaEntry, Combatant, Condition, Phase, Sheet, When
from fracas.core.conditions import left_idle, without_conditions
from fracas.core.effects import SetValue
from fracas.core.errors import AmbiguousInput, InvalidInput, in_field, located
from fracas.core.fight import Fight, TurnState
from fracas.core.frozen import FrozenMap
from fracas.core.names import known_spelling, match, name_key, nearest
from fracas.core.outcome import Outcome
from fracas.core.rounds import RoundsGame
from fracas.core.scenario import read_combatant
from fracas.core.spec import Amount, Data, Name
from fracas.core.wording import as_words, possessive

LABEL = "Game master"


class GMAction(Action):
    """Only the game master takes such an action. It takes no time, and no rule forbids it."""

    cost = Cost.FREE
    gm_only = True


class AddCondition(GMAction):
    """Give a combatant a condition: one of the game's, or one of your own."""

    id = "add-condition"

    who: Who
    """Who gets it."""
    condition: Name
    """One of the game's has its effect. Any other is a reminder."""
    lasts: Annotated[Amount, Field(ge=1)] | None = None
    """How many of its turns, or ticks in a game with no turns. Left out, until it is ended."""
    value: Amount = 0
    """Its strength, for a condition that has one."""
    detail: Annotated[str, Field(max_length=200)] = ""
    """Shown beside it."""

    @classmethod
    def choices(cls, fight: Fight, field: str, given: Data) -> Choices | None:
        return Choices(tuple(fight.game.conditions), closed=False) if field == "condition" else None

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        known = fight.game.conditions
        name = known_spelling(self.condition, known)
        ends = self._end(fight)
        until = fight.game.time_text(fight, ends) if ends else "it is ended"
        chance.say("The game master gives {who} a condition.", who=self.who)
        chance.ruling(LABEL, "{name}, until {until}", shows=(), name=as_words(name), until=until)
        if name not in known:
            meant = nearest(name, known, likeness=80)
            hint = f'. For the game\'s own, use "{meant}"' if meant else ""
            chance.ruling(LABEL, 'no rule reads "{name}"{hint}', name=name, hint=hint)
        trait = fight.game.condition_trait(name)(Condition(name, ends, self.value, self.detail))
        before = fight.combatants[self.who]
        after = trait.add(before, fight, chance)
        is_unchanged = (after.conditions, after.due) == (before.conditions, before.due)
        if is_unchanged and before.has(name) and trait.condition not in before.conditions:
            template = (
                "{who} already has that condition, and keeps it as it was. To replace it, end it first."
            )
            chance.say(template, who=self.who)
        return Outcome(fight.put(after))

    def _end(self, fight: Fight) -> When | None:
        if self.lasts is None:
            return None
        if isinstance(fight.game, RoundsGame):
            return fight.end_of_turn(self.who, self.lasts)
        return When(fight.time + self.lasts)


class EndCondition(GMAction):
    """End one of a combatant's conditions now."""

    id = "end-condition"

    who: Who
    """Who has it."""
    condition: Name
    """Its name, as shown."""
    detail: str | None = None
    """Which one, of several with that name. Left out, all of them."""

    @classmethod
    def choices(cls, fight: Fight, field: str, given: Data) -> Choices | None:
        held = [condition for each in chosen(fight, given) for condition in each.conditions]
        if field == "detail":
            return among(each.detail for each in held if each.name == given.get("condition"))
        return among(each.name for each in held) if field == "condition" else None

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        held = fight.combatants[self.who].conditions
        with located(self.who):
            name = match("condition", self.condition, (each.name for each in held))
            details = (each.detail for each in held if each.name == name)
            detail = self.detail and match("detail", self.detail, details)
        _say_ended(self.who, name, chance)
        ended = [each for each in held if each.name == name and detail in (None, each.detail)]
        return Outcome(without_conditions(fight, self.who, ended, chance))


class CancelDue(GMAction):
    """Take something that is coming off the agenda, such as a fire's next bite.

    A condition ends now if that leaves it nothing to do, or if the entry named is its end.
    """

    id = "cancel-due"

    who: Who
    """Whose it is."""
    what: str | None = None
    """Its words, as shown. Left out, all that is coming for that combatant."""

    @classmethod
    def choices(cls, fight: Fight, field: str, given: Data) -> Choices | None:
        owners = [each.name for each in chosen(fight, given)]
        return (
            among(due.entry.text for due in agenda(fight) if due.who in owners) if field == "what" else None
        )

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        owner = fight.combatants[self.who]
        cancelled, ended = self._named(owner)
        if cancelled:
            what = "; ".join(dict.fromkeys(entry.text for entry in cancelled))
            chance.say("The game master calls off, for {who}: {what}.", who=self.who, what=what)
        ended += left_idle(fight, self.who, cancelled)
        for name in dict.fromkeys(each.name for each in ended):
            _say_ended(self.who, name, chance)
        fight = fight.put(owner._replace(due=tuple(each for each in owner.due if each not in cancelled)))
        return Outcome(without_conditions(fight, self.who, ended, chance))

    def _named(self, owner: Combatant) -> tuple[list[AgendaEntry], list[Condition]]:
        """Return the entries that `what` names, and the conditions whose end it names."""
        ends = [(entry.text, each) for each in owner.conditions if (entry := expiry(each))]
        if not owner.due and not (ends and self.what):
            raise InvalidInput(f"nothing is coming for {self.who}.")
        if not self.what:
            return list(owner.due), []
        what = match("entry", self.what, [*(entry.text for entry in owner.due), *dict(ends)])
        return [each for each in owner.due if each.text == what], [
            each for text, each in ends if text == what
        ]


class AddCombatant(GMAction):
    """Bring someone new into the fight."""

    id = "add-combatant"

    name: Name | None = None
    """What it is called, unless the sheet says."""
    side: Name | None = None
    """Whose side it is on, unless the sheet says."""
    like: Annotated[Who | None, Field(title="Copy of")] = None
    """Start from a fresh copy of this combatant's sheet."""
    sheet: dict[str, Any] = Field(default_factory=dict)
    """The fields of its sheet."""

    @classmethod
    def choices(cls, fight: Fight, field: str, given: Data) -> Choices | None:
        sides = (each.side for each in fight.combatants.values())
        return among(sides, closed=False) if field == "side" else None

    def newcomer(self, fight: Fight) -> Combatant:
        respell = fight.game.sheet.respell
        copied = fight.combatants[self.like].sheet.source if self.like else {}
        with in_field("sheet"):
            table = {**copied, **respell(self.sheet), **respell({"name": self.name, "side": self.side})}
            return read_combatant(fight.game, table)

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        limits.COMBATANTS.check(len(fight.combatants) + 1)
        newcomer = self.newcomer(fight)
        if name_key(newcomer.name) in map(name_key, fight.combatants):
            raise AmbiguousInput(f"{newcomer.name} is already in the fight. Give the new one another name.")
        for warning in newcomer.sheet.warnings():
            chance.ruling(LABEL, "{who}: {warning}", shows=newcomer.name, who=newcomer.name, warning=warning)
        chance.say("{who} joins the fight.", who=newcomer.name)
        fight = fight.put(on_side(fight, newcomer, newcomer.side))
        return Outcome(fight.game.join(fight, newcomer.name, chance))


class RemoveCombatant(GMAction):
    """Take a combatant out of the fight."""

    id = "remove-combatant"

    who: Who
    """Who leaves."""

    def completed(self, fight: Fight) -> Self:
        if len(fight.combatants) == 1:
            raise InvalidInput(f"{self.who} is the last one in the fight, and has to stay.")
        return self

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        gone = self.who
        chance.say("{who} leaves the fight.", who=gone)
        for entry in fight.combatants[gone].due:
            note_called_off(gone, entry, chance)
        others = [
            fight.game.without_entries_about(fight, each, gone, chance)
            for each in fight.combatants.values()
            if each.name != gone
        ]
        if gone in fight.order and isinstance(fight.game, RoundsGame):
            others = [_moved_up(each, fight.order.index(gone)) for each in others]
        pairs = FrozenMap((pair, far) for pair, far in fight.distances.pairs.items() if gone not in pair)
        return Outcome(
            fight._replace(
                combatants=FrozenMap((each.name, each) for each in others),
                distances=fight.distances._replace(pairs=pairs),
                order=tuple(name for name in fight.order if name != gone),
                turn=self._turn(fight.turn),
            )
        )

    def _turn(self, turn: TurnState) -> TurnState:
        waiting = tuple(name for name in turn.waiting if name != self.who)
        # One who acted in a friend's slot leaves their own to whoever now has none.
        heirs = [] if self.who in turn.waiting else [name for name in waiting if name not in turn.slots][:1]
        slots = tuple(name for slot in turn.slots for name in (heirs if slot == self.who else [slot]))
        if turn.who == self.who:
            return TurnState(None, False, slots, waiting)
        return turn._replace(slots=slots, waiting=waiting)


class Note(GMAction):
    """Write a note in the log."""

    id = "note"

    text: Annotated[str, Field(min_length=1, max_length=limits.LINE_LENGTH.most)]
    """What to remember."""
    secret: bool = False
    """Whether only the game master may read it."""

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        if self.secret:
            chance.say("The game master makes a note.")
            chance.ruling("Note", "{text}", text=self.text)
        else:
            chance.say("Note: {text}", text=self.text)
        return Outcome(fight)


def chosen(fight: Fight, given: Data) -> list[Combatant]:
    """Return the combatant that a form has as its `who`, or everyone while it has none."""
    who = fight.combatants.get(str(given.get("who")))
    return [who] if who else list(fight.combatants.values())


def among(options: Iterable[str], closed: bool = True) -> Choices:
    return Choices(tuple(dict.fromkeys(filter(None, options))), closed)


def note_called_off(who: str, entry: AgendaEntry, chance: Chance) -> None:
    # Only its owner's side is told, because the entry may be of a concealed attack.
    chance.ruling(LABEL, "{who}: {what} is called off", shows=who, who=who, what=entry.text)


def _say_ended(who: str, condition: str, chance: Chance) -> None:
    chance.say(
        "The game master ends {whose} condition: {name}.", whose=possessive(who), name=as_words(condition)
    )


def with_sheet(combatant: Combatant, sheet: Sheet) -> Combatant:
    """The weapon in hand stays in hand, wherever the new sheet lists it. If it has gone, the first is."""
    changed, names = combatant._replace(sheet=sheet), [weapon.name for weapon in sheet.weapons]
    if (held := combatant.weapon()) is None:
        return changed
    return changed.after(SetValue(IN_HAND, names.index(held.name) if held.name in names else 0))


def on_side(fight: Fight, combatant: Combatant, side: str) -> Combatant:
    return combatant._replace(side=known_spelling(side, (each.side for each in fight.combatants.values())))


def _moved_up(combatant: Combatant, place: int) -> Combatant:
    """Once that place has left the order, a condition that ends at a later place moves up with it."""
    conditions = (
        each._replace(ends=ends._replace(phase=ends.phase - 1))
        if (ends := each.ends) and ends.phase > Phase.SLOT + place
        else each
        for each in combatant.conditions
    )
    return combatant._replace(conditions=tuple(conditions))
