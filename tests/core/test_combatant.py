from types import SimpleNamespace

from fracas.core.combatant import EMPTY_HANDED, IN_HAND, AgendaEntry, Combatant, Sheet, When
from fracas.core.effects import Schedule, SetValue

SWORD, BOW = SimpleNamespace(name="Sword"), SimpleNamespace(name="Bow")
ANN = Combatant("Ann", "us", Sheet(name="Ann", weapons=(SWORD, BOW)))


def test_taking_a_weapon_in_hand():
    assert ANN.wielding("Bow").weapon() is BOW
    assert ANN.wielding("Bow").wielding("Sword") == ANN
    assert ANN.after(SetValue(IN_HAND, EMPTY_HANDED)).wielding("Sword").weapon() is SWORD


def test_a_fist_or_the_weapon_in_hand_changes_nothing():
    assert ANN.wielding("Fist") is ANN
    assert ANN.wielding("Sword") is ANN


def test_the_soonest_entry_of_a_kind_is_the_one_coming():
    late, soon = AgendaEntry(When(5), "burn", "Burn bites"), AgendaEntry(When(2), "burn", "Burn bites")
    burning = ANN.after(Schedule(late), Schedule(AgendaEntry(When(1), "bleed", "Bleeds")), Schedule(soon))
    assert burning.coming("burn") == soon
    assert burning.coming("freeze") is None
