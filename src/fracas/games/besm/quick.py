"""A question with no scenario file: one weapon against one target."""

from pydantic import Field

from fracas.core.game import QuickQuestion
from fracas.core.spec import Amount, Data, Length, Name, Rank
from fracas.games.besm.setting import Edge

_ATTACKER = {"acv", "massive_damage", "superstrength"}
_ATTACK = {"distance", "edge", "defence_edge", "surprise", "spray", "single_shot", "indirect"}


class Quick(QuickQuestion):
    weapon: str
    """A stat line, such as 'Weapon Level 5 "Longbow" (Range 3; Hands)'."""
    acv: Rank = Field(4, title="ACV")
    """The attacker's Attack Combat Value."""
    massive_damage: Rank = 0
    """The attacker's levels of it."""
    superstrength: Rank = 0
    """The attacker's levels of it."""
    dcv: Rank | None = Field(None, title="DCV")
    """The target's Defence Combat Value. By default, from its Stats."""
    body: Rank = 4
    """The target's Body."""
    mind: Rank = 4
    """The target's Mind."""
    soul: Rank = 4
    """The target's Soul."""
    health: Amount | None = None
    """The target's Health. By default, from its Stats."""
    armour_rating: Amount = 0
    """The damage that the target's Armour stops."""
    force_field: Rank = 0
    """The target's levels of it."""
    immutable: Rank = 0
    """The target's levels of it."""
    mind_shield: Rank = 0
    """The target's levels of it."""
    tags: tuple[Name, ...] = ()
    """What the target is, for Targetted and Exclusive."""
    distance: Length | None = None
    """Metres to the target."""
    edge: Edge = 0
    """The attack's edge: 1 minor, 2 major. An obstacle is negative."""
    defence_edge: Edge = 0
    """The same for the defence."""
    surprise: bool = False
    """The target gets no defence roll."""
    spray: bool = False
    """Sweep an Autofire weapon."""
    single_shot: bool = False
    """Fire one shot from an Autofire weapon that has Ammo."""
    indirect: bool = False
    """Lob an Indirect weapon."""

    def scenario(self) -> Data:
        attacker = {"name": "Attacker", "weapons": [self.weapon], **self.model_dump(include=_ATTACKER)}
        defences = self.model_dump(exclude={"weapon", *_ATTACKER, *_ATTACK}, exclude_defaults=True)
        return {
            "combatants": [attacker, {"name": "Target", **defences}],
            "attack": self.model_dump(include=_ATTACK, exclude_defaults=True),
        }
