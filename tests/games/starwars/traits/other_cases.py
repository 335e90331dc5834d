"""The cases of the Force powers, and of the talents for skills, healing, fear and the core rules' attack.

They have the same Hero and Foe as talent_cases.py. Intellect and Willpower are 2.
"""

from fracas.testing import Bout
from tests.games.starwars.table import blade, foe, hero, rifle
from tests.games.starwars.traits.talent_cases import (
    FISTS,
    HIT,
    SABER,
    Case,
    case,
    check,
    critical_suffered,
    foes_case,
    harm,
    play,
    pool,
    skilled,
    start,
    taken,
    use,
    with_destiny,
)

ENGAGED = foe(engaged_with=["Hero"])
PISTOLS = hero(*(rifle(name=each, skill="Ranged [Light]") for each in ("Left", "Right")))
TREATMENT = "medicine", {}, {"check": "2 success, 1 advantage"}
FEAR = "fear", {"difficulty": 3}, {"fear": "blank"}


def force(power, pips="2 light", **dice):
    return "force", {"power": power}, {"force": pips} | dice


def power_case(name, observe, expected):
    """Without the power its action is refused, so nothing happens."""
    return case(name, observe, expected, hero(force_rating=1, wounds=5), ENGAGED)


def bound(fight):
    return fight["Foe"].has("immobilized")


def committed(name, to, expected):
    plain = case(name, pool, expected, hero(force_rating=1))
    owner, target = plain.having["combatants"]
    return Case(plain.having | {"combatants": [owner | {"committed": [to]}, target]}, *plain[1:])


def fear_dice(report):
    return [step.values["dice"] for step in report.steps if step.rule.startswith("fear:")]


def opening_fear(scenario):
    return fear_dice(Bout(scenario).reports[0])


def wounds_after_recovery(scenario):
    fight = start(scenario)
    fight.take(fight.order("recover"), {"check": "3 advantage"})
    return fight["Hero"].harm["wounds"]


def on_skills(talent, change, *skills):
    """The talent changes a check with each of those skills, and none with Medicine."""

    def observe(scenario):
        return [check(skill)(scenario) for skill in (*skills, "Medicine")]

    return case(
        f"{talent} 2", observe, ([[f"{talent}: {change}"]] * len(skills) + [[]], [[]] * (len(skills) + 1))
    )


def for_destiny(talent, characteristic):
    """The second use has no light point to pay with."""
    twice = play(use(talent), use(talent), then=taken("Hero"))
    return with_destiny(case(talent, twice, (9 - 4, 9), hero(strain=9, **{characteristic: 4})))


def disoriented_turns(scenario):
    fight, turns = start(scenario), []
    fight.do("attack", {"attack": "1 success, 2 advantage"})
    for _ in range(3):
        fight.until_turn_of("Foe")
        turns.append(fight["Foe"].has("disoriented"))
        fight.next()
    return sum(turns)


def wounds_and_own_strain(scenario):
    return harm()(scenario), harm(who="Hero", track="strain")(scenario)


OTHER_CASES = {
    # Skills
    **{
        talent: on_skills(talent, *rest)
        for talent, *rest in (
            ("Combat Veteran", "+2 boost", "Brawl", "Discipline"),
            ("Command", "+2 boost", "Leadership"),
            ("Commanding Presence", "-2 setback", "Leadership", "Cool"),
            ("Conditioned", "-2 setback", "Athletics", "Coordination"),
            ("Gearhead", "-2 setback", "Mechanics"),
            ("Keen Eyed", "-2 setback", "Perception", "Vigilance"),
            ("Leverage", "-2 setback", "Cool", "Negotiation"),
            ("Physical Training", "+2 boost", "Athletics", "Resilience"),
            ("Savvy", "+2 boost", "Charm", "Negotiation"),
            ("Skilled Jockey", "-2 setback", "Piloting (Planetary)", "Piloting (Space)"),
            ("Stalker", "+2 boost", "Stealth", "Coordination"),
            ("Steady Nerves", "-2 setback", "Cool", "Skulduggery"),
        )
    },
    # The attack
    "Adversary": foes_case("Adversary 2", pool, ("yygrp", "yygp")),
    "Barrage": case("Barrage 2", harm(), (5 + 2, 5), range="long"),
    "Point Blank": case("Point Blank 2", harm(), (5 + 2, 5)),
    "Feral Strength": case("Feral Strength 2", harm(), (2 + 2, 2), hero(blade())),
    "Parry": foes_case("Parry 1", harm("4 success"), (5 - 3, 5), hero(blade())),
    "Reflect": foes_case("Reflect 1", harm(), (5 - 3, 5)),
    "Lethal Blows": case("Lethal Blows 2", critical_suffered(13), (["Stunned"], ["Sudden Jolt"])),
    "Durable": foes_case("Durable 2", critical_suffered(33), (["Sudden Jolt"], ["Stunned"])),
    "Guns Blazing": case("Guns Blazing", pool, ("yygp", "yygpp"), PISTOLS, second_weapon="Right"),
    "Call 'Em": case("Call 'Em", pool, ("yygp", "yygpkk"), aim=1, called_shot=True),
    "Disorient (talent)": case("Disorient 2", disoriented_turns, (2, 0)),
    "Falling Avalanche": case("Falling Avalanche", wounds_and_own_strain, ((5 + 3, 2), (5, 0)), hero(SABER)),
    "Martial Grace": case(
        "Martial Grace", wounds_and_own_strain, ((5 + 4, 2), (5, 0)), skilled(FISTS, Coordination=4)
    ),
    # Healing
    "Second Wind": case(
        "Second Wind 2",
        play(use("Second Wind"), "Foe", "Hero", use("Second Wind"), then=taken("Hero")),
        (9 - 2, 9),
        hero(strain=9),
    ),
    "Contingency Plan": for_destiny("Contingency Plan", "cunning"),
    "Intense Presence": for_destiny("Intense Presence", "presence"),
    "Mind Over Matter": for_destiny("Mind Over Matter", "willpower"),
    "Stimpack Specialization": case(
        "Stimpack Specialization 2",
        play(("stimpack", {}), then=taken("Hero", "wounds")),
        (9 - 5 - 2, 9 - 5),
        hero(stimpacks=1, wounds=9),
    ),
    "Repair Patch Specialization": case(
        "Repair Patch Specialization 2",
        play(("repair-patch", {}), then=taken("Hero", "wounds")),
        (9 - 3 - 2, 9 - 3),
        hero(repair_patches=1, wounds=9, droid=True),
    ),
    "Surgeon": case(
        "Surgeon 2", play(TREATMENT, then=taken("Hero", "wounds")), (9 - 2 - 2, 9 - 2), hero(wounds=9)
    ),
    "Physician": case("Physician 2", play(TREATMENT, then=taken("Hero")), (9 - 1 - 2, 9 - 1), hero(strain=9)),
    "Hard-Boiled": case("Hard-Boiled 2", wounds_after_recovery, (9 - 2, 9), hero(wounds=9)),
    # Fear
    "Fearsome": case("Fearsome 2", opening_fear, (["2 ability, 2 difficulty"], []), None, ENGAGED),
    "Terrifying": case("Terrifying", opening_fear, (["2 ability, 3 difficulty"], [])),
    "Supremely Terrifying": case(
        "Supremely Terrifying", opening_fear, (["2 ability, 1 challenge, 3 difficulty"], [])
    ),
    "Confidence": case(
        "Confidence 2",
        play(FEAR, then=lambda fight: fear_dice(fight.reports[-1])),
        (["2 ability, 1 difficulty"], ["2 ability, 3 difficulty"]),
    ),
    # The Force
    "Force Rating": case(
        "Force Rating 1", play(force("bind"), then=bound), (True, False), hero(talents=["Bind"])
    ),
    "Dark Side Force User": case(
        "Dark Side Force User",
        play(force("bind", "1 dark"), then=taken("Foe", "wounds")),
        (1, 0),
        hero(talents=["Bind"], force_rating=1),
    ),
    "Force Power: Move": power_case(
        "Move", play(force("hurl", attack="3 success"), then=taken("Foe", "wounds")), (5 + 3 - 4, 0)
    ),
    "Force Power: Unleash": power_case(
        "Unleash", play(force("unleash", attack="3 success"), then=taken("Foe", "wounds")), (2 + 3 - 4, 0)
    ),
    "Force Power: Protect": power_case(
        "Protect",
        play(
            force("protect", check=HIT),
            "Foe",
            ("attack", {}, {"attack": HIT}),
            then=taken("Hero", "wounds"),
        ),
        (5 + 9 - 3 - (2 + 1), 5 + 9 - 3),
    ),
    "Force Power: Influence": power_case("Influence", play(force("influence"), then=taken("Foe")), (1, 0)),
    "Force Power: Bind": power_case("Bind", play(force("bind"), then=bound), (True, False)),
    "Force Power: Heal": power_case("Heal", play(force("heal"), then=taken("Hero", "wounds")), (5 - 2, 5)),
    "Force Power: Harm": power_case("Harm", play(force("harm"), then=taken("Foe", "wounds")), (2, 0)),
    "Force Power: Heal/Harm": power_case(
        "Heal/Harm", play(force("harm"), then=taken("Foe", "wounds")), (2, 0)
    ),
    "Force Power: Sense": committed("Sense", "attack", ("yyyp", "yygp")),
    "Force Power: Enhance": committed("Enhance", "agility", ("yyggp", "yygp")),
}
