"""The proofs of the Force powers, and of the talents that change healing, fear and maneuvers."""

import fracas
from fracas.testing import Bout, Proof
from fracas.testing.contract import lone_attack
from tests.games.starwars.table import bout, foe, hero, rifle, scene


def after(action, dice, **fields):
    """Observes what one action does to everyone. A refusal is a result too."""

    def observe(scenario):
        try:
            report = bout(*scenario["combatants"]).do(action, dice, **fields)
        except fracas.FracasError:
            return None
        return report.hit, report.combatants

    return observe


def proof(name, observe, *others, **fields):
    having, lacking = (hero(talents=[*each, *others], **fields) for each in ([name], []))
    target = foe(engaged_with=["Hero"])
    return Proof(scene(having, target), scene(lacking, target), observe)


def power(name, use):
    dice = {"force": "2 light", "attack": "3 success"}
    return proof(name, after("force", dice, power=use), force_rating=1, wounds=5)


def committed(name, to):
    having = hero(talents=[name], force_rating=1, committed=[to])
    return Proof(scene(having, foe()), scene(hero(force_rating=1), foe()), lone_attack)


def recovery(scenario):
    fight = bout(*scenario["combatants"])
    return fight.take(fight.order("recover"), {"check": "1 advantage"}).combatants


def fear_in_the_foe(scenario):
    return Bout(scenario, dice={"fear": "blank"})["Foe"].has("afraid")


def on_attack(name, **attack):
    pistols = [rifle(name=each, skill="Ranged [Light]") for each in ("Left", "Right")]
    return Proof(*(scene(hero(*pistols, talents=each), foe(), **attack) for each in ([name], [])))


TREATMENT = after("medicine", {"check": "1 success"})
POWERS = {"Move": "hurl", "Influence": "influence", "Unleash": "unleash", "Bind": "bind"}
POWERS |= {"Heal": "heal", "Harm": "harm", "Heal/Harm": "harm"}
TURN_PROOFS = {f"Force Power: {name}": power(name, use) for name, use in POWERS.items()} | {
    "Stimpack Specialization": proof("Stimpack Specialization", after("stimpack", {}), stimpacks=1, wounds=9),
    "Repair Patch Specialization": proof(
        "Repair Patch Specialization", after("repair-patch", {}), repair_patches=1, wounds=9, droid=True
    ),
    "Guns Blazing": on_attack("Guns Blazing", second_weapon="Right"),
    "Call 'Em": on_attack("Call 'Em", aim=1, called_shot=True),
    "Surgeon": proof("Surgeon", TREATMENT, wounds=5),
    "Physician": proof("Physician", TREATMENT, strain=5),
    "Hard-Boiled": proof("Hard-Boiled", recovery, wounds=5),
    "Fearsome": proof("Fearsome", fear_in_the_foe),
    "Terrifying": proof("Terrifying", fear_in_the_foe),
    "Supremely Terrifying": proof("Supremely Terrifying", fear_in_the_foe),
    "Confidence": proof("Confidence 2", after("fear", {"fear": "blank"})),
    "Force Power: Protect": proof(
        "Protect", after("force", {"force": "2 light", "check": "1 success"}, power="protect"), force_rating=1
    ),
    "Force Power: Sense": committed("Sense", "attack"),
    "Force Power: Enhance": committed("Enhance", "agility"),
    "Force Rating": proof("Force Rating 1", after("force", {"force": "1 light"}, power="bind"), "Bind"),
    "Dark Side Force User": proof(
        "Dark Side Force User", after("force", {"force": "1 dark"}, power="bind"), "Bind", force_rating=1
    ),
}
