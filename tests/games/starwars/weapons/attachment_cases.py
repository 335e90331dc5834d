"""What each of the books' attachments makes of one weapon, worked by hand."""

import fracas
from fracas.testing import Proof
from tests.games.starwars.table import foe, hero, scene

GUN = {"name": "Gun", "skill": "Ranged (Heavy)", "damage": 5, "critical": 4, "range": "long"}
GUN |= {"qualities": ["Cumbersome 4"]}
PLAIN = (5, 4, "long", "Cumbersome 4")
CRYSTAL = "Cumbersome 4, Breach 1, Sunder"
FIGURES = {
    "Augmented Spin Barrel": (6, 4, "long", "Cumbersome 4"),
    "Balanced Hilt": (5, 4, "long", "Cumbersome 4, Accurate 1"),
    "Bipod Mount": (5, 4, "long", "Cumbersome 2"),
    "Blaster Actuating Module": (6, 4, "long", "Cumbersome 4"),
    "Blaster Energy Dampener": (4, 4, "long", "Cumbersome 4"),
    "Bowcaster Accelerator Enhancement": (6, 4, "long", "Cumbersome 4"),
    "Extended Hilt": (6, 4, "long", "Cumbersome 4"),
    "Gyrostabilizer": (5, 4, "long", "Cumbersome 3"),
    "Hair Trigger": (5, 4, "long", "Cumbersome 4, Linked 1, Inaccurate 2"),
    "Marksman Barrel": (5, 4, "extreme", "Cumbersome 6"),
    "Mono-Molecular Edge": (5, 3, "long", "Cumbersome 4"),
    "Serrated Edge": (5, 4, "long", "Cumbersome 4, Vicious 1"),
    "Shortened Barrel": (5, 4, "medium", "Cumbersome 4"),
    "Spread Barrel": (5, 4, "medium", "Cumbersome 4, Blast 4"),
    "Stun Pulse": (5, 4, "long", "Cumbersome 4, Stun 2"),
    "Superior Weapon Customization": (5, 4, "long", "Cumbersome 4, Superior"),
    "Tripod Mount": (5, 4, "long", "Cumbersome 1"),
    "Weapon Harness": (5, 4, "long", "Cumbersome 2"),
    "Weighted Head": (6, 4, "long", "Cumbersome 4"),
    "Ilum Crystal": (6, 2, "long", CRYSTAL),
    "Dantari Crystal": (7, 2, "long", CRYSTAL),
    "Dragite Gem": (7, 3, "long", "Cumbersome 4, Breach 1, Sunder, Disorient 1"),
    "Krayt Dragon Pearl": (9, 1, "long", "Cumbersome 4, Breach 1, Sunder, Vicious 1"),
    "Lorrdian Gemstone": (7, 2, "long", "Cumbersome 4, Breach 1, Sunder, Defensive 1"),
    "Mephite Crystal": (8, 2, "long", CRYSTAL),
    "Sapith Gem": (7, 2, "long", CRYSTAL),
    "Cortosis Weave": (5, 4, "long", "Cumbersome 4, Cortosis"),
    "Superior Armor Customization": (5, 4, "long", "Cumbersome 4, Superior"),
}
# Agility 2 and one rank roll yg. Brawn 4 meets Cumbersome 4.
POOLS = {
    "Blaster Actuating Module": ({"range": "short"}, "ygpk"),
    "Custom Grip": ({"range": "short", "setback": 2}, "ygpk"),
    "Forearm Grip": ({"range": "engaged"}, "ygpp"),
    "Telescopic Optical Sight": ({"range": "long"}, "ygpp"),
}


def shot_with(*attachments, **attack):
    shooter = hero(GUN | {"attachments": attachments}, agility=2, brawn=4, skills={"Ranged (Heavy)": 1})
    return scene(shooter, foe(), **attack)


def figures(scenario):
    fields = fracas.weapon("starwars", scenario["combatants"][0]["weapons"][0]).to_dict()
    return fields["damage"], fields["critical"], fields["range"], ", ".join(fields["qualities"])


ATTACHMENT_PROOFS = {
    **{name: Proof(shot_with(name), shot_with(), figures) for name in FIGURES},
    **{name: Proof(shot_with(name, **way), shot_with(**way)) for name, (way, _) in POOLS.items()},
    "Laser Sight": Proof(shot_with("Laser Sight"), shot_with()),
}
