"""A `Bout` is a fight in memory, for tests that read like play."""

from collections.abc import Mapping, Sequence

from fracas.core.actions import Action, require_legal
from fracas.core.combatant import Combatant
from fracas.core.explained_chance import ExplainedChance, fight_seed
from fracas.core.fight import TurnState
from fracas.core.fight_actions import Begin, Next, build_action, usual_attack
from fracas.core.names import look_up
from fracas.core.report import Report, resolve
from fracas.service.odds import OddsResult, action_odds
from fracas.service.scenarios import ScenarioSource, load

Dice = Mapping[str, str | int] | None
"""These are entered rolls and choices, by name."""


class Bout:
    """`initiative` fixes the order in a game with rounds, so that a test need not roll for it."""

    def __init__(
        self, scenario: ScenarioSource, *, seed: int = 0, initiative: Sequence[str] = (), dice: Dice = None
    ) -> None:
        self.scenario = load(scenario)
        self.fight = self.scenario.opening
        self.reports: list[Report] = []
        self._seed = seed
        if initiative:
            self.fight = self.fight._replace(order=tuple(initiative), turn=TurnState())
        self.take(Next() if initiative else Begin(), dice)

    def __getitem__(self, name: str) -> Combatant:
        return self.fight.combatants[name]

    @property
    def actors(self) -> Sequence[str]:
        return self.fight.game.actors(self.fight)

    @property
    def explanation(self) -> str:
        """Return every summary and explanation so far."""
        return "\n".join(f"{report.summary}\n{report.explanation}" for report in self.reports)

    def order(self, action: str, /, **fields: object) -> Action:
        kind = look_up("action", action, {each.id: each for each in self.fight.game.actions})
        return build_action(self.fight, kind, fields, usual_attack(self.scenario))

    def do(self, action: str, /, dice: Dice = None, **fields: object) -> Report:
        """Take one of the game's actions by its id. An illegal one raises `IllegalAction`."""
        ordered = self.order(action, **fields)
        require_legal(self.fight, ordered)
        return self.take(ordered, dice)

    def odds(self, action: str, /, **fields: object) -> OddsResult:
        return action_odds(self.fight, self.order(action, **fields))

    def next(self, dice: Dice = None) -> Report:
        return self.take(Next(), dice)

    def until_turn_of(self, name: str) -> None:
        """Go on, at least once, until `name` is to act."""
        for _ in range(1000):
            self.next()
            if name in self.actors:
                return
        raise AssertionError(f"{name} never gets a turn")

    def take(self, action: Action, dice: Dice = None) -> Report:
        """Resolve an action, legal or not."""
        answers = {name: str(answer) for name, answer in (dice or {}).items()}
        seed = fight_seed(self._seed, throws=sum(bool(report.dice) for report in self.reports))
        self.fight, report = resolve(self.fight, action, ExplainedChance(seed, answers))
        self.reports.append(report)
        return report
