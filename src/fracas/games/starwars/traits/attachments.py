"""The books' attachments. Each is a list of base mods, which `weapons.mods` reads."""

from typing import ClassVar

from fracas.core.wording import listed
from fracas.games.starwars.traits.hooks import Attachment

_CRYSTAL = ("Breach 1", "Sunder")
_BASE_MODS = {
    "Augmented Spin Barrel": ("Damage +1", "Setback +1 on Mechanics"),
    "Balanced Hilt": ("Accurate +1",),
    "Bipod Mount": ("Cumbersome -2",),
    "Blaster Actuating Module": ("Damage +1", "Setback +1"),
    "Blaster Energy Dampener": ("Damage -1",),
    "Bowcaster Accelerator Enhancement": ("Damage +1",),
    "Custom Grip": ("Setback -1",),
    "Extended Hilt": ("Damage +1",),
    "Forearm Grip": ("Difficulty -1 on Ranged (Heavy) at engaged",),
    "Gyrostabilizer": ("Cumbersome -1",),
    "Hair Trigger": ("Linked 1", "Inaccurate 2"),
    "Laser Sight": ("Advantage +1",),
    "Marksman Barrel": ("Range +1", "Cumbersome +2"),
    "Mono-Molecular Edge": ("Critical -1",),
    "Serrated Edge": ("Vicious +1",),
    "Shortened Barrel": ("Range -1",),
    "Spread Barrel": ("Range -1", "Blast 4"),
    "Stun Pulse": ("Stun +2",),
    "Superior Weapon Customization": ("Superior",),
    "Telescopic Optical Sight": ("Difficulty -1 at long or extreme",),
    "Tripod Mount": ("Cumbersome -3",),
    "Weapon Harness": ("Cumbersome -2",),
    "Weighted Head": ("Damage +1",),
    "Ilum Crystal": ("Damage 6", "Critical 2", *_CRYSTAL),
    "Dantari Crystal": ("Damage 7", "Critical 2", *_CRYSTAL),
    "Dragite Gem": ("Damage 7", "Critical 3", *_CRYSTAL, "Disorient +1"),
    "Krayt Dragon Pearl": ("Damage 9", "Critical 1", *_CRYSTAL, "Vicious +1"),
    "Lorrdian Gemstone": ("Damage 7", "Critical 2", *_CRYSTAL, "Defensive +1"),
    "Mephite Crystal": ("Damage 8", "Critical 2", *_CRYSTAL),
    "Sapith Gem": ("Damage 7", "Critical 2", *_CRYSTAL),
    "Cortosis Weave": ("Cortosis",),
    "Superior Armor Customization": ("Superior",),
}
_LEFT_TO_GM = {
    "Bipod Mount": "Setting it up, and firing from a crouch or a rest.",
    "Tripod Mount": "Setting it up, and that it cannot move while it is.",
    "Custom Grip": "The 2 Setback for anyone but its owner.",
    "Dantari Crystal": "A Force point that heals 2 strain.",
}


class BookAttachment(Attachment):
    fits_armor = fits_gear = False
    base_mods: ClassVar[tuple[str, ...]]


for _name, _mods in _BASE_MODS.items():
    type(
        "".join(filter(str.isalpha, _name)),
        (BookAttachment,),
        {
            "name": _name,
            "base_mods": _mods,
            "left_to_gm": _LEFT_TO_GM.get(_name, ""),
            "__doc__": f"It gives {listed(_mods)}.",
        },
    )
