"""This `Chance` takes entered dice and choices first, rolls the rest from a seed, and explains each step."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self, TypeVar

from fracas.core.chance import Chance, Shows
from fracas.core.combatant import Combatant
from fracas.core.dice import Dice
from fracas.core.errors import AmbiguousInput, located
from fracas.core.names import match, name_key, truncate
from fracas.core.steps import Decision, Payment, Question, Sentence, Step, StepKind
from fracas.core.wording import as_words, rule_id

R = TypeVar("R")
T = TypeVar("T")

AUTO = "auto"
"""This answer leaves a roll to the seed, or a decision to the plan."""


@dataclass(frozen=True)
class Ask:
    """An `Ask` says which questions wait for a person."""

    rolls: bool = False
    decisions: bool = False
    only: tuple[str, ...] | None = None
    """Ask only these combatants. With None, ask everyone and the game master."""
    always: tuple[str, ...] = ()
    """The players of these combatants answer all their own questions, whatever the other fields say."""
    rolled_for: tuple[str, ...] = ()
    """Fracas rolls for these combatants, even if they are in `always`."""

    def covers(self, question: Question) -> bool:
        if question.kind == "roll" and question.by in self.rolled_for:
            return False
        wanted = self.rolls if question.kind == "roll" else self.decisions
        whose = {question.by, *question.shared_with}
        chosen = self.only is None or not whose.isdisjoint(self.only)
        return not whose.isdisjoint(self.always) or (wanted and chosen)

    def to_dict(self) -> dict[str, Any]:
        return {
            "rolls": self.rolls,
            "decisions": self.decisions,
            "only": None if self.only is None else list(self.only),
            "always": list(self.always),
            "rolled_for": list(self.rolled_for),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """An older file may lack `always` and `rolled_for`."""
        return cls(
            rolls=data["rolls"],
            decisions=data["decisions"],
            only=None if data["only"] is None else tuple(data["only"]),
            always=tuple(data.get("always", ())),
            rolled_for=tuple(data.get("rolled_for", ())),
        )


NOBODY = Ask()
EVERYONE = Ask(rolls=True, decisions=True)


class Waiting(Exception):
    """It stops an action at a question. To go on, run the action again with one more answer."""

    def __init__(self, question: Question, steps: tuple[Step, ...] = ()) -> None:
        super().__init__(question.prompt)
        self.question = question
        self.steps = steps
        """These are the steps so far."""


class ExplainedChance(Chance):
    """It serves one run of one action. A roll depends on `seed` and its own name, and on no other roll."""

    explaining = True

    def __init__(self, seed: str, answers: Mapping[str, str] | None = None, ask: Ask = NOBODY) -> None:
        self.steps: list[Step] = []
        self.said: list[Sentence] = []
        self.said_openly: list[Sentence] = []
        """These sentences were said outside `concealing`."""
        self.payments: list[Payment] = []
        self.concealed: tuple[str, ...] = ()
        """The other sides must not learn what these combatants did."""
        self.dice: dict[str, str] = {}
        """This holds what each roll showed. Entering these results gives the same action."""
        self.decisions: list[Question] = []
        self._concealing: tuple[str, ...] = ()
        self._seed = seed
        self._ask = ask
        self._answers = _by_key(answers or {})
        self._taken_by: dict[str, str] = {}
        self._uses: Counter[str] = Counter()
        self._purposes: dict[str, str] = {}

    @property
    def answered(self) -> list[str]:
        return [name for name, _ in self._answers.values()]

    @property
    def unused(self) -> list[str]:
        """Return the names of the answers that nothing asked for."""
        return [name for key, (name, _) in self._answers.items() if key not in self._taken_by]

    def roll(
        self, name: str, dice: Dice[R], matters: Callable[[R], Hashable] | None = None, *, by: str | None
    ) -> R:
        prompt = f"{self._purpose_of(name, by)}: {by or 'the game master'} rolls {dice.label}"
        name, entered = self._answer(name, lambda own: Question(own, "roll", by, prompt, dice.keys))
        shown = dice.throw(Random(f"{self._seed}/{name_key(name)}")) if entered is None else entered
        with located(f'the roll "{name}"'):
            result = dice.read(shown)
        self.dice[name] = shown
        kind = StepKind.ROLLED if entered is None else StepKind.ENTERED
        text = f"{name} on {dice.label}: {shown}"
        values = {"dice": dice.label, "result": shown}
        self.steps.append(Step(name, kind.capitalize(), text, kind, values, (by,) if by else None))
        return result

    def decide(self, name: str, plan: T, ask: Callable[[], Decision[T]], *, by: str | None) -> T:
        decision = ask()
        if len(decision.options) < 2 and not decision.read:
            return plan
        values = {option.answer: option.value for option in decision.options}
        labels = {option.answer: option.label for option in decision.options}
        planned = next((answer for answer, value in values.items() if value == plan), None)

        places = {option.answer: option.at for option in decision.options if option.at}
        asked = Question(name, "decision", by, decision.prompt, (), labels, planned, decision.shape, places)
        asked = replace(asked, shared_with=decision.shared_with)
        name, answer = self._answer(name, lambda own: replace(asked, name=own))
        # The log would otherwise hold a copy of the outline for every victim.
        self.decisions.append(replace(asked, name=name, shape=None))
        if answer is None:
            return plan
        with located(f'the choice "{name}"'):
            if decision.read and name_key(answer) not in map(name_key, values):
                return decision.read(answer)
            return values[match("answer", answer, values)]

    def purpose(self, name: str, template: str, /, **values: object) -> None:
        self._purposes[name] = template.format(**values)

    def note(self, rule: str, template: str, /, shows: Shows = None, **values: object) -> None:
        self._explain(StepKind.APPLIED, rule, template, shows, values)

    def ignore(self, rule: str, template: str, /, shows: Shows = None, **values: object) -> None:
        self._explain(StepKind.IGNORED, rule, template, shows, values)

    def ruling(self, rule: str, template: str, /, shows: Shows = None, **values: object) -> None:
        self._explain(StepKind.RULING, rule, template, shows, values)

    def say(self, template: str, /, **values: object) -> None:
        self._add_sentence(Sentence(template.format(**values)))

    def say_last(self, template: str, /, **values: object) -> None:
        self._add_sentence(Sentence(template.format(**values), closing=True))

    def paid(self, trait: str, before: Combatant, after: Combatant) -> None:
        if harm := {
            track: n - before.harm[track] for track, n in after.harm.items() if n > before.harm[track]
        }:
            self.payments.append(Payment(after.name, trait, harm))

    @contextmanager
    def concealing(self, who: str) -> Iterator[None]:
        self.concealed = tuple(dict.fromkeys((*self.concealed, who)))
        outer, self._concealing = self._concealing, (*self._concealing, who)
        try:
            yield
        finally:
            self._concealing = outer

    def _add_sentence(self, sentence: Sentence) -> None:
        self.said.append(sentence)
        if not self._concealing:
            self.said_openly.append(sentence)

    def _purpose_of(self, name: str, by: str | None) -> str:
        """Say what the next roll is for, in words that tell it from the action's other rolls."""
        kind, _, subject = name.partition(":")
        usual = as_words(kind).capitalize() + (f" against {subject}" if subject and subject != by else "")
        earlier = self._uses[name]
        return self._purposes.get(name, usual) + (f" (roll {earlier + 1})" if earlier else "")

    def _explain(
        self, kind: StepKind, rule: str, template: str, shows: Shows, values: dict[str, object]
    ) -> None:
        plain = {
            key: value if type(value) in (int, float, bool) else str(value) for key, value in values.items()
        }
        whose = (shows,) if isinstance(shows, str) else shows
        if whose is not None and self._concealing:
            whose = tuple(dict.fromkeys((*whose, *self._concealing)))
        self.steps.append(Step(rule_id(rule), rule, template.format(**values), kind, plain, whose))

    def _answer(self, asked: str, question: Callable[[str], Question]) -> tuple[str, str | None]:
        """Return the question's unique name, and its answer if a person gave one."""
        self._uses[asked] += 1
        first = self._uses[asked] == 1
        name = asked if first else f"{asked}:{self._uses[asked]}"
        key = _key(name)
        if key not in self._answers and first:
            key = self._short_key(name)
        if key in self._answers:
            self._taken_by[key] = name
            answer = self._answers[key][1]
            return name, None if name_key(answer) == AUTO else answer
        if self._ask.covers(waiting := question(name)):
            raise Waiting(waiting, tuple(self.steps))
        return name, None

    def _short_key(self, name: str) -> str:
        short = name.partition(":")[0]
        other = self._taken_by.get(name_key(short), short)
        if other != short:
            raise AmbiguousInput(f'"{short}" could be "{other}" or "{name}". Give the full name.')
        return name_key(short if name_key(short) not in self._taken_by else name)


def fight_seed(seed: int, throws: int, rerolls: int = 0) -> str:
    """Return the seed of a fight's next action. `throws` counts the earlier actions that used dice."""
    return f"{seed}/{throws}" + (f"+{rerolls}" if rerolls else "")


def _by_key(answers: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """Return each name with its answer."""
    found: dict[str, tuple[str, str]] = {}
    for name, answer in answers.items():
        first, its_answer = found.setdefault(_key(name), (name, answer))
        if its_answer != answer:
            raise AmbiguousInput(f'"{truncate(first)}" and "{truncate(name)}" name the same thing. Keep one.')
    return found


def _key(name: str) -> str:
    return name_key(name).removesuffix(":1")
