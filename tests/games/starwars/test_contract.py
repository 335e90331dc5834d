import fracas
from fracas.games.starwars.traits.attachments import BookAttachment
from fracas.games.starwars.traits.hooks import PROTECTIVE
from fracas.games.starwars.traits.reading import known_qualities, known_talents
from fracas.testing import Contract, Proof
from fracas.testing.contract import lone_attack
from tests.games.starwars.table import blade, bout, cannon, foe, hero, minions, own_ship, rifle, scene, ship
from tests.games.starwars.traits import talent_cases
from tests.games.starwars.traits.other_cases import OTHER_CASES
from tests.games.starwars.weapons.attachment_cases import ATTACHMENT_PROOFS

QUALITIES = [each for each in known_qualities() if not issubclass(each, BookAttachment)]
TALENTS = [each for each in known_talents() if each.status == "applied"]
SMALL = {"agility": 2, "brawn": 2, "skills": {"Ranged (Heavy)": 1, "Melee": 1}}


def written(trait, rating=2):
    return f"{trait.name} {rating}" if trait.legal_ranks else trait.name


def on_weapon(quality, target=None, observe=lone_attack, **attack):
    having, lacking = (hero(rifle(each), **SMALL) for each in (quality, ""))
    return Proof(scene(having, target or foe(), **attack), scene(lacking, target or foe()), observe)


def on_foe(fields, weapon=None):
    attacker = hero(weapon or rifle("Pierce 2"), **SMALL)
    return Proof(scene(attacker, foe() | fields), scene(attacker, foe()))


def two_turns(scenario):
    return fracas.odds(scenario, repeat=2).odds


def first_attack_of_a_fight(scenario):
    return bout(*scenario["combatants"]).do("attack").hit


DROID = foe(droid=True, criticals=5)


class TestStarWars(Contract):
    game = "starwars"
    proofs = {quality.name: on_weapon(written(quality, 3), DROID) for quality in QUALITIES} | {
        "Blast": on_weapon("Blast 6"),
        "Auto-fire": on_weapon("Auto-fire", auto_fire=True),
        "Stun Setting": on_weapon("Stun Setting", stun=True),
        "Limited Ammo": on_weapon("Limited Ammo 1", observe=two_turns),
        "Slow-Firing": on_weapon("Slow-Firing 1", observe=two_turns),
        "Prepare": on_weapon("Prepare 1", observe=first_attack_of_a_fight),
        "Weapon Sling": Proof(
            *(scene(hero(rifle(f"Cumbersome 3, {each}"), **SMALL), foe()) for each in ("Weapon Sling", ""))
        ),
        "Cortosis": on_foe({"armor": {"qualities": "Cortosis"}}),
        "Defensive": on_foe({"weapons": [blade("Defensive 1")]}, blade()),
        "Deflection": on_foe({"weapons": [blade("Deflection 1")]}),
    }
    proofs |= ATTACHMENT_PROOFS | {
        name: Proof(each.having, each.lacking, each.observe)
        for name, each in (talent_cases.CASES | OTHER_CASES).items()
    }

    def scenarios_with_traits(self):
        """Each talent's own case would take a minute in all, so a few fighters have many at once."""
        alone = {name: each.having for name, each in self.proofs.items() if name not in talent_cases.CASES}
        alone = {name: each for name, each in alone.items() if name not in ATTACHMENT_PROOFS}
        return alone | talent_cases.many_at_once(SMALL)

    def generate(self, generator):
        pick, sample, number = generator.choice, generator.sample, generator.randint
        qualities = ", ".join(written(each, number(1, 2)) for each in sample(QUALITIES, number(0, 4)))
        talents = [[written(each, 1) for each in sample(TALENTS, number(0, 2))] for _ in range(2)]
        attacker = pick(
            [
                hero(rifle(qualities, number(3, 9), number(2, 4)), talents=talents[0], strain=2, **SMALL),
                hero(rifle(qualities + ", Auto-fire"), **SMALL),
                hero(blade(qualities), talents=talents[0], **SMALL),
                own_ship(cannon(qualities, number(1, 5)), agility=2, skills={"Gunnery": 1}),
            ]
        )
        armor = {"defense": number(0, 1), "qualities": pick(["", "Cortosis", "Inferior"])}
        target = pick(
            [
                foe(
                    wound_threshold=number(4, 15), talents=talents[1], droid=pick([True, False]), armor=armor
                ),
                foe(blade("Defensive 1"), type="rival", wound_threshold=9, criticals=number(0, 9)),
                minions(number(1, 4), conditions=sample(["prone", "cover"], 1)),
                ship(armor_rating=number(0, 2), hull_threshold=5, zones={"fore": 1}, silhouette=number(2, 5)),
            ]
        )
        neighbour = foe(
            name="Near", type="rival", side=pick(["rebels", "empire", "empire"]), engaged_with=["Foe"]
        )
        attack = {
            "targets": ["Foe"],
            "aim": number(0, 1),
            "spend": pick(
                [None, None, "best", ["critical*", "recover strain*"], ["sunder*", "disarm", "defense"]]
            ),
            "threat": pick([[], [], ["fall prone", "damage weapon", "strain*"]]),
            "stun": "Stun Setting" in qualities,
        }
        if "Auto-fire" in attacker["weapons"][0]:
            attack |= {"auto_fire": True, "targets": pick([["Foe"], ["Foe", "Near"]])}
        if generator.random() < 0.5:
            return scene(attacker, target, neighbour, **attack)
        attacker["talents"] = [*attacker.get("talents", ()), "Knack"]
        knack = {"name": "Knack", "kind": "talent", "inflicts": {"condition": "shaken", "lasts": 2}}
        knack |= pick([{}, {"price": 1}, {"use": "attack", "cost": {"strain": 1}}])
        shaken = {"name": "shaken", "kind": "condition", "modifiers": {pick(PROTECTIVE): pick([-1, 1])}}
        return scene(attacker, target, neighbour, **attack) | {"homebrew": [knack, shaken]}
