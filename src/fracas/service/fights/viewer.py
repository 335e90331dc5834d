"""Who is looking, and so what may be seen and done."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from fracas.core.actions import Action, naming_fields
from fracas.core.display import LANDED
from fracas.core.errors import FracasError
from fracas.core.fight import Fight
from fracas.core.fight_actions import Next
from fracas.core.frozen import Tally
from fracas.core.game import Game
from fracas.core.names import known_spelling
from fracas.core.report import Report
from fracas.core.rounds import RoundsGame
from fracas.core.spec import Data
from fracas.core.steps import Question, Step, StepKind

ROLLS = (StepKind.ROLLED, StepKind.ENTERED)
CONCEALED = "concealed"
"""What stands for the id of an action whose actor the viewer may not know."""


class NotAllowed(FracasError):
    """Something that is not this viewer's to do or to see."""


@dataclass(frozen=True)
class Viewer:
    """The game master, the player of one combatant, or with neither a screen that everyone can see."""

    is_gm: bool = False
    player: str | None = None

    def visibility(self, fight: Fight) -> "Visibility":
        own = fight.combatants.get(self.player or "")
        friends = (each.name for each in fight.combatants.values() if own and each.side == own.side)
        return Visibility(self.is_gm, frozenset(friends))

    def may_take(self, kind: type[Action], game: Game) -> bool:
        # A clock resolves everyone's actions together, so running it is no one player's turn.
        ends_turn = kind is Next and isinstance(game, RoundsGame)
        a_players = not kind.gm_only and (kind.actor_field is not None or ends_turn)
        return self.is_gm or (self.player is not None and a_players)

    def may_answer(self, question: Question) -> bool:
        return self.is_gm or (self.player is not None and self.player in (question.by, *question.shared_with))

    def require_gm(self, what: str) -> None:
        if not self.is_gm:
            raise NotAllowed(f"only the game master may {what}.")

    def own_fields(self, fight: Fight, kind: type[Action], fields: Data) -> Data:
        """An action's fields with the player as its actor. Refuses what is not the player's to ask for."""
        if self.is_gm:
            return fields
        if self.player not in fight.combatants:
            raise NotAllowed("only the game master and those in the fight may act.")
        if not self.may_take(kind, fight.game):
            self.require_gm("run the clock" if kind is Next else f'use "{kind.id}"')
        given = kind.respell(fields)
        for field in kind.gm_fields:
            if field in given:
                self.require_gm(f'set "{field}"')
        if kind.actor_field is None:
            self._require_turn(fight)
            return given
        actor = given.setdefault(kind.actor_field, self.player)
        if not isinstance(actor, str) or known_spelling(actor, fight.combatants) != self.player:
            raise NotAllowed(f"you play {self.player}, and may act for nobody else.")
        self._require_own_weapons(
            fight, kind.model_construct(None, **{k: given[k] for k in given.keys() & kind.model_fields})
        )
        return given

    def has_turn(self, fight: Fight) -> bool:
        """Whether this viewer may use `next` without ending someone else's turn."""
        alone = list(fight.game.actors(fight)) == [self.player]
        return self.is_gm or (alone and self.may_take(Next, fight.game))

    def _require_own_weapons(self, fight: Fight, action: Action) -> None:
        """Even a rule's refusal would tell what a foe carries, and what it can do."""
        for field in naming_fields(type(action), "weapon"):
            if not self.visibility(fight).sees(
                known_spelling(str(action.weapon_owner(field)), fight.combatants)
            ):
                self.require_gm("use a weapon that is not your side's")

    def _require_turn(self, fight: Fight) -> None:
        if not self.has_turn(fight):
            raise NotAllowed(f"the turn is not {self.player}'s alone, so it is not yours to end.")


GAME_MASTER = Viewer(is_gm=True)
SCREEN = Viewer()


@dataclass(frozen=True)
class Visibility:
    """Whose numbers a viewer sees in one fight. Each method removes what it may not see."""

    everything: bool
    friends: frozenset[str]

    def sees(self, name: str | None) -> bool:
        return self.everything or name in self.friends

    def unseen(self, concealed: Iterable[str]) -> frozenset[str]:
        """The concealed combatants whose part in an action this viewer may not know."""
        return frozenset(name for name in concealed if not self.sees(name))

    def action(self, action: str, actor: str | None, concealed: Iterable[str]) -> tuple[str, str | None]:
        return (CONCEALED, None) if actor in self.unseen(concealed) else (action, actor)

    def fight(self, fight: Fight) -> Fight:
        """Without the conditions and entries that would give away a concealed action."""
        if self.everything:
            return fight
        without_secrets = fight.game.without_secrets
        return fight.put(*(without_secrets(fight, each, self.friends) for each in fight.combatants.values()))

    def steps(self, steps: Iterable[Step]) -> tuple[Step, ...]:
        return tuple(
            step
            for step in steps
            if self.everything or (step.shows is not None and self.friends.issuperset(step.shows))
        )

    def question(self, question: Question, concealed: Iterable[str] = ()) -> Question:
        """A foe's dice and options would give its numbers away."""
        if self.sees(question.by):
            return question
        verb = "roll" if question.kind == "roll" else "decide"
        by = None if question.by in self.unseen(concealed) else question.by
        prompt = f"{by or 'The game master'} is to {verb}."
        return Question("", question.kind, by, prompt, shape=question.shape)

    def report(self, report: Report) -> Report:
        if self.everything:
            return report
        steps = self.steps(report.steps)
        summary, changes = report.public_summary, report.combatants
        if report.concealed and (unseen := self.unseen(report.concealed.who)):
            summary = report.concealed.summary
            # To list everyone else would point to the one who is left out.
            changes = {
                name: change
                for name, change in changes.items()
                if name not in unseen and (self.sees(name) or any(change.harm.values()) or change.conditions)
            }
        return replace(
            report,
            summary=summary,
            public_summary=summary,
            concealed=None,
            facts={key: fact for key, fact in report.facts.items() if key == LANDED},
            combatants={
                name: change if self.sees(name) else replace(change, harm=Tally())
                for name, change in changes.items()
            },
            steps=steps,
            dice={step.rule: report.dice[step.rule] for step in steps if step.kind in ROLLS},
            choices=tuple(choice for choice in report.choices if self.sees(choice.by)),
        )
