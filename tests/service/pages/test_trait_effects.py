from fracas.core.traits import TraitUse
from fracas.service.pages.trait_effects import effects, weapon_summary


def shot(qualities="", **attack):
    weapon = f"Rifle (Ranged [Heavy]; Damage 9; Critical 3; Range [Long]{qualities})"
    shooter = {"name": "Ace", "agility": 4, "skills": {"Ranged (Heavy)": 4}, "weapons": [weapon]}
    target = {"name": "Mark", "soak": 4, "wound_threshold": 99}
    return {"game": "starwars", "combatants": [shooter, target], "attack": {"range": "short", **attack}}


def test_each_rank_of_pierce_is_worth_a_wound_on_every_hit():
    data = shot()
    (pierce,), (accurate,) = (
        effects(data, [[use]]) for use in (TraitUse("Pierce", 2), TraitUse("Accurate", 1))
    )
    (wounds,) = pierce.changes
    hit = next(change.before for change in accurate.changes if change.label == "Hits")
    assert wounds.label == "Average damage (wounds)"
    assert abs(wounds.after - wounds.before - 2 * hit) < 1e-9


def test_auto_fire_counts_only_if_the_attack_uses_it():
    (effect,) = effects(shot(), [[TraitUse("Auto-fire")]])
    assert effect.best_attack
    assert any(
        label == "Average damage (wounds)" and after > before for label, before, after in effect.changes
    )


def test_an_option_that_the_weapon_has_lost_is_dropped():
    assert weapon_summary(shot(auto_fire=True)).dropped == ("auto_fire",)


def test_a_refit_that_cannot_be_read_says_why():
    (effect,) = effects(shot(), [[TraitUse("Peirce", 1)]])
    assert "Pierce" in effect.mistake
