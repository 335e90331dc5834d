import pytest

from tests.surface import survey


@pytest.fixture(scope="module")
def surface():
    return survey.surface()


def test_nothing_public_has_gone_away(surface):
    assert sorted(survey.promised() - surface) == [], "programs written against a release rely on these"


def test_nothing_becomes_public_by_accident(surface):
    assert sorted(surface - survey.promised()) == [], "to promise these, run: python -m tests.surface.survey"
