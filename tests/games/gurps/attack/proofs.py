"""The contract suite's proofs for the attack modifiers. Their figures are worked in the tests beside this."""

import fracas
from fracas.testing import Proof
from tests.games.gurps.table import bout, person, scene


def twice(scenario):
    return fracas.odds(scenario, repeat=2).odds


def whether_its_area_moves_far(scenario):
    fight = bout(scenario)
    fight.do("attack")
    fight.until_turn_of("Attacker")
    try:
        fight.do("move-area", to=[1, 0])
    except fracas.IllegalAction:
        return "too far"
    return "moved"


def proof(plain, added, observe=None, **setting):
    people = person(at=(3, 0), dr=1), person("Friend", (4, 1), side="us")
    having, lacking = (scene(f"{line}; skill 18", *people, **setting) for line in (f"{plain}{added}", plain))
    return Proof(having, lacking, *filter(None, [observe]))


MODIFIER_PROOFS = {
    "Persistent": proof("2 tox; area 1", "; persistent", twice),
    "Drifting": proof("2 tox; area 1; persistent", "; drifting", twice, wind=[0, 3]),
    "Mobile": Proof(
        scene("2 tox; area 1; mobile 20"), scene("2 tox; area 1; mobile 1"), whether_its_area_moves_far
    ),
    "Wall": proof("2 tox; area 2", "; wall"),
    "Cyclic": proof("2 tox", "; cyclic 3; HT", twice),
    "Selective Area": proof("2 tox; area 2", "; selective"),
    "Bombardment": proof("2 cr; area 2", "; bombardment 12"),
    "Jet": Proof(scene("2 burn; jet"), scene("2 burn")),
    "Follow-Up": proof("1d-3 pi", "; follow-up 2 tox"),
    "Linked": proof("2 pi", "; linked 2 burn"),
    "Side Effect": proof("2 burn", "; side effect coughing"),
    "Internal Explosion": proof("2 cr", " iex"),
    "Takes Recharge": proof("2 burn", "; recharge 5", twice),
    "Limited Use": proof("2 burn", "; limited use 1", twice),
    "Costs Fatigue": proof("2 burn", "; Costs Fatigue 2"),
    "Spell": proof("1d burn", "; missile spell 12"),
}
