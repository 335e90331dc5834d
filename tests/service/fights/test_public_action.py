"""What a shared screen is told of an action."""

from fracas import new_fight
from fracas.service.fights.public_action import OpenRoll, PublicAction


def duel(tmp_path, game, weapon):
    pair = [{"name": name, "weapons": [weapon]} for name in ("Hero", "Villain")]
    return new_fight({"game": game, "combatants": pair}, tmp_path / "duel.fight", seed=1)


def latest(fight, *players):
    return PublicAction.read(fight.path, fight.log().total, players)


def test_the_attack_and_the_defense_are_open_and_the_damage_is_not(tmp_path):
    fight = duel(tmp_path, "gurps", "Gun: 2d pi; range 100/500; skill 18")
    dice = {"attack": "2 3 4", "dodge": "6 5 4", "damage": "1 2"}
    fight.act("attack", {"attacker": "Hero", "targets": "villain"}, dice=dice, overrule=True)
    action = latest(fight)
    assert (action.actor, action.targets) == ("Hero", ("Villain",))
    assert action.rolls == (
        OpenRoll("Hero", "attack", "", "2 3 4"),
        OpenRoll("Villain", "dodge", "", "6 5 4"),
    )
    assert not any(each.isdigit() for each in action.outcome)


def test_a_pool_is_shown_only_if_every_player_knows_it(tmp_path):
    fight = duel(tmp_path, "starwars", "Damage 5; Range [Medium]")
    fight.act("attack", {"attacker": "Hero"}, dice={"attack": "1 failure"}, overrule=True)
    assert latest(fight).targets == ("Villain",)
    assert latest(fight, "Hero").rolls[0].dice == "2 ability, 1 difficulty"
    for players in ((), ("Villain",), ("Hero", "Villain")):
        assert latest(fight, *players).rolls == (OpenRoll("Hero", "attack", "", "1 failure"),)


def test_a_concealed_attacker_and_a_secret_roll_are_not_shown(tmp_path):
    fight = duel(tmp_path, "besm", 'Weapon Level 3 "Dart" (Inconspicuous)')
    fight.act("attack", {"attacker": "Hero", "targets": ["Villain"]}, overrule=True)
    assert "Hero" not in repr(latest(fight, "Hero"))
    fight.act("roll", {"what": "2d6", "who": "Hero", "secret": True})
    assert (latest(fight, "Hero").actor, latest(fight, "Hero").rolls) == (None, ())
