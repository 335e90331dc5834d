from types import SimpleNamespace

import pytest

from fracas import TooMuchWork
from fracas.analysis.odds import exact
from fracas.core import limits
from fracas.core.work import UNESTIMATED_STEPS


@pytest.fixture
def cache(monkeypatch):
    """A question here is a list of stages, and each stage is its own cost in steps."""

    def stage(steps, chance):
        chance.spend(steps)

    def exact_odds(stages, action, repeat, enumerator, aggregator):
        for steps in stages:
            enumerator.outcomes(stage, steps)
        return SimpleNamespace(enumerator=enumerator)

    monkeypatch.setattr(exact, "_exact_odds", exact_odds)
    return exact.OddsCache()


def test_small_questions_share_one_cache(cache):
    assert cache.odds([10], None).enumerator is cache.odds([10, 20], None).enumerator


def test_earlier_questions_neither_use_up_the_budget_nor_add_to_it(cache):
    small, large = UNESTIMATED_STEPS - 10, limits.WORK.most - 10
    cache.odds([small], None)
    assert cache.odds([large], None)
    cache.odds([small], None)
    with pytest.raises(TooMuchWork):
        cache.odds([small, large], None)
