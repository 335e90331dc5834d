from fractions import Fraction

import pytest

import fracas
from fracas.games.starwars.force.published import published_powers
from fracas.testing import Bout
from tests.games.starwars.table import bout, foe, harm, hero, letters, minions, miss, pool, scene


def jedi(*talents, rating=1, **fields):
    skills = {"Discipline": 2, "Medicine": 1, "Ranged (Heavy)": 2}
    return hero(talents=list(talents), force_rating=rating, willpower=3, intellect=4, skills=skills) | fields


def near(**fields):
    return foe(engaged_with=["Hero"], **fields)


def use(fight, power, pips, dice=None, **fields):
    return fight.do("force", {"force": pips} | (dice or {}), power=power, **fields)


def test_the_odds_of_a_power_are_those_of_the_die():
    # Five of its twelve faces are light.
    assert bout(jedi("Bind"), foe()).odds("force", power="bind").hit == Fraction(5, 12)
    assert bout(jedi("Bind", rating=2), foe()).odds("force", power="bind").hit == 1 - Fraction(7, 12) ** 2
    dark_sider = jedi("Bind", "Darkside Force User")
    assert bout(dark_sider, foe()).odds("force", power="bind").hit == Fraction(7, 12)


def test_the_talent_gives_a_rating_and_impossible_pips_are_refused():
    fight = bout(jedi("Force Power: Bind", "Force Rating 2", rating=0), foe())
    with pytest.raises(fracas.FracasError, match="cannot come up on 2 Force"):
        use(fight, "bind", "1 light")


def test_dark_pips_cost_a_destiny_point_strain_and_conflict():
    scenario = scene(jedi("Bind"), foe()) | {"destiny": {"light": 1}}
    fight = Bout(scenario, initiative=["Hero", "Foe"])
    report = use(fight, "bind", "2 dark", {"pips": "1"})
    assert (harm(report, "Hero"), fight["Hero"].values["conflict"]) == ({"strain": 1}, 1)
    assert harm(report) == {"wounds": 1}
    assert fight["Foe"].has("immobilized")
    fight.until_turn_of("Hero")
    assert not use(fight, "bind", "2 dark", opposite_pips=True).hit


class TestMove:
    def test_a_small_object_does_five_damage(self):
        report = use(bout(jedi("Move"), foe()), "move", "1 light", {"attack": "2 success"})
        assert (letters(report), harm(report)) == ("yyg", {"wounds": 5 + 2 - 4})

    @pytest.mark.parametrize(("pips", "wounds"), [("3 light", 20 + 1 - 4), ("2 light", 0)])
    def test_strength_is_paid_for_again_and_again(self, pips, wounds):
        fight = bout(jedi("Move", rating=2, force_upgrades={"Move": {"strength": 1}}), foe())
        use(fight, "hurl", pips, {"attack": "1 success"}, silhouette=2)
        assert fight["Foe"].harm["wounds"] == wounds

    def test_each_object_hits_once_at_most(self):
        fight = bout(jedi("Move", force_upgrades={"move": {"magnitude": 1}}), foe())
        roll = {"attack": "1 success, 4 advantage"}
        report = use(fight, "hurl", "2 light", roll, objects=2)
        assert (letters(report), harm(report)) == ("yygp", {"wounds": 2 * (5 + 1 - 4)})

    def test_it_needs_range_beyond_short(self):
        with pytest.raises(fracas.FracasError, match="more Range in Move"):
            use(bout(jedi("Move"), foe(), range="medium"), "hurl", "2 light")

    def test_it_disarms(self):
        fight = bout(jedi("Move"), foe())
        use(fight, "disarm", "1 light")
        assert fight["Foe"].weapon() is None


class TestCommittedDice:
    def test_sense_upgrades_one_attack_on_its_owner_each_round(self):
        fight = bout(jedi("Sense"), foe(), foe(name="Other"))
        fight.do("commit", to="defense")
        pools = []
        for who in ("Foe", "Other", "Foe"):
            fight.until_turn_of(who)
            pools.append(letters(miss(fight)))
        assert pools == ["yygr", "yygp", "yygr"]

    def test_strength_makes_two_upgrades(self):
        upgrades = {"sense": {"strength": 1}}
        assert pool(jedi("Sense", committed=["attack"], force_upgrades=upgrades), foe()) == "yyygp"

    def test_a_committed_die_is_not_rolled_until_it_is_released(self):
        fight = bout(jedi("Sense", "Bind", committed=["defense"]), foe())
        with pytest.raises(fracas.FracasError, match="Release one"):
            use(fight, "bind", "1 light")
        fight.do("release")
        assert use(fight, "bind", "1 light").hit

    @pytest.mark.parametrize(("agility", "dice"), [(3, "yyggp"), (6, "yyggggp")])
    def test_enhance_raises_a_characteristic_to_six_at_most(self, agility, dice):
        assert pool(jedi("Enhance", committed=["agility"], agility=agility), foe()) == dice

    def test_a_sheet_cannot_commit_more_dice_than_it_has(self):
        with pytest.raises(fracas.FracasError, match="Force rating"):
            bout(jedi("Sense", committed=["attack", "defense"]), foe())


def test_enhance_adds_force_points_to_brawl():
    dice = {"force": "2 light", "attack": "1 success"}
    report = bout(jedi("Enhance"), near()).do("attack", dice, weapon="Unarmed")
    assert harm(report) == {"wounds": 3 + 1 + 2 - 4}


def test_a_leap_engages():
    fight = bout(jedi("Enhance"), foe())
    use(fight, "leap", "1 light")
    assert fight.fight.distance("Hero", "Foe") == 0


def test_influence_inflicts_strain_or_plants_a_belief():
    assert harm(use(bout(jedi("Influence"), near()), "influence", "1 light")) == {"strain": 1}
    fight = bout(jedi("Influence"), near(willpower=3, skills={"Discipline": 1}))
    report = use(fight, "belief", "1 light", {"check": "1 success"})
    assert "1 challenge, 2 difficulty" in report.explanation
    assert fight["Foe"].has("influenced")


def test_a_published_block_has_its_own_prices_and_duration():
    talents = ["Force Power: Influence", "Force Power: Unleash"]
    upgrades, descriptions = published_powers(talents, ())
    assert not descriptions
    witch = jedi(*talents, rating=2, force_upgrades=upgrades)
    assert harm(use(bout(witch, foe(), range="short"), "influence", "1 light, 1 dark")) == {"strain": 2}
    report = use(bout(witch, foe(), range="medium"), "unleash", "3 light", {"attack": "3 success"})
    assert harm(report) == {"wounds": 3 + 3 - 4}
    fight = bout(witch, foe(), range="short")
    use(fight, "belief", "1 light, 1 dark", {"check": "1 success"})
    (belief,) = fight["Foe"].conditions
    assert belief.ends.time == 4


def test_unleash_buys_its_extras_in_order():
    fight = bout(jedi("Unleash", rating=2), foe())
    roll = {"attack": "3 success, 2 advantage"}
    report = use(fight, "unleash", "3 light", roll, extras=["ensnare", "critical"])
    assert (letters(report), harm(report)) == ("yygpp", {"wounds": 3 + 3 - 4})
    assert set(report.combatants["Foe"].conditions) == {"immobilized"}


@pytest.mark.parametrize(
    "upgrades",
    [{"unleash": {"uses": ["unleash", "burn"]}}, published_powers(["Force Power: Unleash"], ())[0]],
)
def test_an_extra_must_have_been_bought(upgrades):
    fight = bout(jedi("Unleash", rating=2, force_upgrades=upgrades), foe())
    with pytest.raises(fracas.FracasError, match='does not have "ensnare"'):
        use(fight, "unleash", "3 light", extras=["ensnare"])


def test_heal_and_harm_go_by_intellect_and_ignore_soak():
    assert harm(use(bout(jedi("Heal/Harm"), near()), "harm", "1 light", extras=["medicine"])) == {"wounds": 5}
    assert harm(use(bout(jedi("Heal", wounds=9), foe()), "heal", "1 light"), "Hero") == {"wounds": -4}
    with pytest.raises(fracas.FracasError, match="only on the living"):
        use(bout(jedi("Harm"), near(droid=True)), "harm", "1 light")


class TestAsTheScenariosAttack:
    def test_a_power_has_exact_odds(self):
        assert fracas.odds(scene(jedi("Bind"), foe(), power="bind")).hit == Fraction(5, 12)
        harmed = fracas.odds(scene(jedi("Harm"), foe(), power="harm")).combatants["Foe"]
        assert harmed.harm["wounds"] == {0: Fraction(7, 12), 4: Fraction(5, 12)}

    def test_a_hurl_takes_the_attacks_other_fields(self):
        dice = {"force": "1 light", "attack": "1 success"}
        result = fracas.attack(scene(jedi("Move"), foe(), power="move", boost=1, damage_bonus=2), dice=dice)
        assert (letters(result), harm(result)) == ("yygb", {"wounds": 5 + 1 + 2 - 4})

    @pytest.mark.parametrize(
        "fields",
        [{"power": "bind", "boost": 1}, {"power": "hurl", "stun": True}, {"power": "heal"}, {"objects": 2}],
    )
    def test_a_field_that_would_do_nothing_is_refused(self, fields):
        with pytest.raises(fracas.FracasError):
            fracas.load(scene(jedi("Bind", "Move", "Heal"), foe(), **fields))


def test_a_given_pool_takes_force_dice():
    dice = {"force": "2 light", "attack": "blank"}
    plain = fracas.attack(scene(hero(), foe(), pool="ygpw"), dice=dice)
    assert "2 light left for the table" in plain.explanation
    enhanced = fracas.attack(scene(jedi("Enhance"), foe(), weapon="Unarmed", pool="ygpw"), dice=dice)
    assert harm(enhanced) == {"wounds": 3 + 2 - 4}


def test_enhance_helps_to_break_free():
    fight = bout(jedi("Enhance", conditions=["immobilized"]), foe())
    assert fight.do("break-free", {"force": "1 light", "check": "blank"}).hit


def test_athletics_breaks_a_snare_and_not_bind():
    fight = bout(jedi("Bind"), foe(conditions=["immobilized"]))
    use(fight, "bind", "1 light")
    fight.until_turn_of("Foe")
    fight.do("break-free", {"check": "1 success"})
    assert [each.detail for each in fight["Foe"].conditions] == ["Hero"]
    assert "held by Bind" in fight.order("break-free").refusal(fight.fight)


def test_bind_lasts_through_its_users_next_turn():
    fight = bout(jedi("Bind"), foe())
    use(fight, "bind", "1 light")
    fight.until_turn_of("Hero")
    assert fight["Foe"].has("immobilized")
    fight.next()
    assert not fight["Foe"].has("immobilized")


@pytest.mark.parametrize(
    ("weapon", "extras", "wounds"),
    [("Rifle", [], 12 - 5 - 3), ("Unarmed", [], 7 - 3), ("Unarmed", ["any"], 0)],
)
def test_protect_lessens_one_hit_by_willpower_and_successes(weapon, extras, wounds):
    fight = bout(jedi("Protect", rating=2), near())
    use(fight, "protect", "3 light", {"check": "2 success"}, extras=extras)
    fight.next()
    assert harm(fight.do("attack", {"attack": "4 success"}, weapon=weapon), "Hero").get("wounds", 0) == wounds
    assert fight["Hero"].has("protected") == (wounds == 7 - 3 and weapon == "Unarmed")


def test_unleash_strikes_each_target_that_magnitude_buys():
    user = jedi("Unleash", rating=2, force_upgrades={"unleash": {"magnitude": 1}})
    fight = bout(user, foe(), foe(name="Other", soak=1))
    report = use(fight, "unleash", "3 light", {"attack": "3 success"}, targets=["Foe", "Other"])
    assert (harm(report), harm(report, "Other")) == ({"wounds": 6 - 4}, {"wounds": 6 - 1})


def test_a_use_that_was_not_bought_is_refused():
    fight = bout(jedi("Move", force_upgrades={"move": {"uses": ["Disarm"]}}), foe())
    with pytest.raises(fracas.FracasError, match='does not have "hurl"'):
        use(fight, "hurl", "1 light")


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({}, "applied"),
        ({"descriptions": {"Force Power: Sense": "It reads minds."}}, "partial"),
        ({"force_upgrades": {"sense": {"uses": []}}}, "no_effect"),
    ],
)
def test_a_powers_status_is_true_of_its_sheet(fields, status):
    fight = fracas.load(scene(jedi("Sense", **fields), foe())).opening
    assert [each.status for each in fight.game.trait_statuses(fight.combatants["Hero"])] == [status]


@pytest.mark.parametrize("pips", ["1 light", "1 dark"])
def test_a_power_spends_one_destiny_point_on_its_pips_or_else_on_its_check(pips):
    fight = Bout(scene(jedi("Move"), foe()) | {"destiny": {"light": 3}}, initiative=["Hero", "Foe"])
    fight.do("force", {"force": pips, "attack": "blank"}, power="hurl", destiny=True, opposite_pips=True)
    assert fight.fight.setting.destiny.light == 3 - 1


def test_a_power_uses_up_an_ordered_attack():
    adepts = minions(name="Adepts", side="rebels", talents=["Move"], force_rating=1)
    fight = bout(hero(talents=["Overwhelming Fire"]), adepts, foe())
    fight.do("use", trait="Overwhelming Fire")
    fight.do("attack", {"force": "1 dark", "pips": "no"}, attacker="Adepts", power="hurl")
    with pytest.raises(fracas.FracasError, match="Hero's turn"):
        fight.do("attack", attacker="Adepts", power="hurl")


@pytest.mark.parametrize(
    ("power", "pips", "keeps"), [("harm", "1 dark", 0), ("bind", "1 dark", 0), ("influence", "1 dark", 1)]
)
def test_wounds_from_a_power_spoil_an_aim(power, pips, keeps):
    fight = bout(near(), jedi(power, "Dark Side Force User"))
    fight.do("aim")
    fight.until_turn_of("Hero")
    use(fight, power, pips)
    assert fight["Foe"].values["aim"] == keeps


@pytest.mark.parametrize(("skill", "rolled"), [("Athletics", True), ("Cool", False), ("Lightsaber", False)])
def test_enhance_with_every_use_helps_only_its_own_skills(skill, rolled):
    assert ("Force" in bout(jedi("Enhance"), foe()).do("check", skill=skill).explanation) == rolled


def test_enhance_adds_nothing_to_a_shot():
    with_enhance, without = (fracas.odds(scene(each, foe())).hit for each in (jedi("Enhance"), jedi()))
    assert with_enhance == without


def test_a_survivor_starts_with_the_dice_that_its_sheet_commits():
    last = fracas.new_fight(scene(jedi("Sense", committed=["defense"], side="us"), foe()), seed=1)
    following = fracas.new_fight(scene(foe()), seed=1, survivors=last, sides=["us"])
    assert following.state.combatants["Hero"].has("committed")
