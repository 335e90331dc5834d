"""Twin fights: one reopened from its file for every action, and one that is never written down."""

import json
from random import Random

import pytest

import fracas
from fracas.core.explained_chance import ExplainedChance
from fracas.core.fight_actions import Begin, build_action, usual_attack
from fracas.core.registry import find_game
from fracas.core.report import resolve
from fracas.service.fights.menu import actions_in_game
from tests.service.fights.playing import GAMES, plain, sensible_move, wild_move


class Twin:
    def __init__(self, scenario, seed):
        self.fight, self.seed, self.throws = scenario.opening, seed, 0
        self.take(Begin())

    def take(self, action):
        self.fight, report = resolve(self.fight, action, ExplainedChance(f"{self.seed}/{self.throws}"))
        self.throws += bool(report.dice)
        return report


def play_twins(game, seed, path, moves=40):
    generator = Random(seed)
    scenario = fracas.example(game, generator.choice(list(find_game(game).examples())))
    fracas.new_fight(scenario, path, seed=seed)
    twin = Twin(scenario, seed)
    history = [plain(twin.fight)]
    for _ in range(moves):
        wild = generator.random() < 0.35
        action, fields = wild_move(twin.fight, generator) if wild else sensible_move(twin.fight)
        try:
            result = fracas.open_fight(path).act(action, fields, overrule=True, ask=generator.random() < 0.2)
            while not result.done:
                result = fracas.open_fight(path).answer("auto")
        except (fracas.InvalidInput, fracas.IllegalAction):
            assert wild
            continue
        report = twin.take(
            build_action(twin.fight, actions_in_game(scenario.game)[action], fields, usual_attack(scenario))
        )
        saved = fracas.open_fight(path)
        told = saved.log(1).entries[0].report.to_dict()
        told["steps"] = [step for step in told["steps"] if step["rule"] != "overruled"]
        assert told == json.loads(json.dumps(report.to_dict()))
        history.append(plain(twin.fight))
        assert plain(saved.state) == history[-1]
        assert saved.show().summary in str(saved.show())
    return history


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_a_saved_fight_equals_its_twin_and_undoes_to_the_start(game, seed, tmp_path):
    history = play_twins(game, seed, tmp_path / "twin.fight")
    saved = fracas.open_fight(tmp_path / "twin.fight")
    assert len(history) > 20
    for earlier in reversed(history[:-1]):
        saved.undo()
        assert plain(saved.state) == earlier
    assert not saved.show().can_undo
