"""These keys and the order of these lists are the file format. A rename must not change them."""

import json

import pytest

import fracas
from fracas.core.changes import Change
from fracas.core.combatant import AgendaEntry, Condition, Source, When
from fracas.core.display import Shape
from fracas.core.report import Concealment, Report
from fracas.core.steps import Question, Step, StepKind
from fracas.service.fights.log import LogEntry
from fracas.service.fights.request import ActionRequest, PausedAction
from fracas.store.fight_store import FightName, Head, NextFight, Origin
from fracas.store.snapshot import restore, snapshot

ASK = fracas.Ask(rolls=True, decisions=False, only=("A",), always=("B",), rolled_for=("C",))
ASK_DATA = {"rolls": True, "decisions": False, "only": ["A"], "always": ["B"], "rolled_for": ["C"]}
STEP = Step(rule="r", label="l", text="t", kind=StepKind.RULING, values={"n": 1}, shows=("A",))
STEP_DATA = {"rule": "r", "label": "l", "text": "t", "kind": "ruling", "values": {"n": 1}, "shows": ["A"]}
QUESTION = Question(
    name="n",
    kind="decision",
    by="A",
    prompt="p",
    keys=("k",),
    options={"a": "go"},
    planned="a",
    shape=Shape(landing=(1, 2), outline=((3, 4),), outer=((5, 6),)),
    places={"a": (7, 8)},
    shared_with=("B",),
)
QUESTION_DATA = {
    "name": "n",
    "kind": "decision",
    "by": "A",
    "prompt": "p",
    "keys": ["k"],
    "options": [{"answer": "a", "label": "go", "at": [7, 8]}],
    "planned": "a",
    "shape": {"landing": [1, 2], "outline": [[3, 4]], "outer": [[5, 6]]},
    "shared_with": ["B"],
}
REQUEST = ActionRequest(
    action="attack",
    fields={"aim": 1},
    given={"g": "1"},
    ask=ASK,
    overrule=True,
    reroll=False,
    player="A",
    replies={"r": "2"},
)
REQUEST_DATA = {
    "action": "attack",
    "fields": {"aim": 1},
    "given": {"g": "1"},
    "ask": ASK_DATA,
    "overrule": True,
    "reroll": False,
    "player": "A",
    "replies": {"r": "2"},
}
REPORT = Report(
    summary="s",
    public_summary="p",
    hit=True,
    facts={"landed": (1, 2)},
    combatants={"A": Change(harm={"hp": 3}, conditions=("prone",), defeated=True, felled=False)},
    steps=(STEP,),
    dice={"attack": "9"},
    choices=(QUESTION,),
    warnings=("w",),
    concealed=Concealment(who=("A",), summary="c"),
)
REPORT_DATA = {
    "summary": "s",
    "public_summary": "p",
    "hit": True,
    "facts": {"landed": [1, 2]},
    "combatants": {"A": {"harm": {"hp": 3}, "conditions": ["prone"], "defeated": True, "felled": False}},
    "steps": [STEP_DATA],
    "dice": {"attack": "9"},
    "choices": [QUESTION_DATA],
    "warnings": ["w"],
    "concealed": {"who": ["A"], "summary": "c"},
}
SAVED = [
    (
        Origin(game="besm", seed=1, usual={"aim": 1}, warnings=["w"]),
        {"game": "besm", "seed": 1, "usual": {"aim": 1}, "warnings": ["w"]},
    ),
    (
        Head(revision=3, position=1, newest=2, waiting={"w": 1}, rerolls={"0": 1}),
        {"revision": 3, "position": 1, "newest": 2, "waiting": {"w": 1}, "rerolls": {"0": 1}},
    ),
    (FightName(name="Ambush", id="a-1"), {"name": "Ambush", "id": "a-1"}),
    (NextFight(id="b", names={"A": "B"}, after="a"), {"id": "b", "names": {"A": "B"}, "after": "a"}),
    (
        PausedAction(request=REQUEST, actor="A", question=QUESTION, steps=(STEP,), concealed=("B",)),
        {
            "request": REQUEST_DATA,
            "actor": "A",
            "question": QUESTION_DATA,
            "steps": [STEP_DATA],
            "concealed": ["B"],
        },
    ),
    (
        LogEntry(
            number=1,
            round=2,
            action="attack",
            actor="A",
            fields={"aim": 1},
            overruled=True,
            rerolled=False,
            report=REPORT,
        ),
        {
            "number": 1,
            "round": 2,
            "action": "attack",
            "actor": "A",
            "fields": {"aim": 1},
            "overruled": True,
            "rerolled": False,
            **REPORT_DATA,
        },
    ),
]


@pytest.mark.parametrize(("value", "data"), SAVED, ids=[type(value).__name__ for value, _ in SAVED])
def test_it_is_saved_and_read_under_these_keys(value, data):
    assert json.loads(json.dumps(value.to_dict())) == data
    assert type(value).from_dict(data) == value


def test_a_state_is_saved_and_read_under_these_keys():
    fight = fracas.load({"game": "besm", "combatants": [{"name": "A"}, {"name": "B"}]}).opening
    condition = Condition(name="c", ends=When(time=5, phase=2), value=4, detail="d")
    entry = AgendaEntry(
        when=When(time=6, phase=1), kind="k", text="t", data=(1, (2,)), source=Source(who="B", weapon="Ax")
    )
    fight = fight.put(fight.combatants["A"]._replace(conditions=(condition,), due=(entry,), at=(1, 2)))

    data = json.loads(json.dumps(snapshot(fight)))

    assert data.keys() == {"setting", "combatants", "distances", "time", "order", "turn"}
    assert data["distances"].keys() == {"foes", "friends", "pairs"}
    assert data["turn"] == {"who": None, "acted": False, "slots": [], "waiting": []}
    assert data["combatants"][0] == {
        "name": "A",
        "side": "A",
        "sheet": {"name": "A"},
        "harm": {},
        "values": {},
        "conditions": [{"name": "c", "ends": [5, 2], "value": 4, "detail": "d"}],
        "due": [{"when": [6, 1], "kind": "k", "text": "t", "data": [1, [2]], "source": ["B", "Ax"]}],
        "at": [1, 2],
    }
    restored = restore(fight.game, data, lambda kind, table: kind.read(table)).combatants["A"]
    assert (restored.conditions, restored.due, restored.at) == ((condition,), (entry,), (1, 2))
