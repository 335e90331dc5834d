"""One weapon against one target, with no scenario file."""

from fracas.core.game import QuickQuestion
from fracas.core.spec import Amount, Data, Length, Modifier, Rank
from fracas.games.gurps.sheet import Tolerance
from fracas.games.gurps.weapons.card import read_weapon, table_of
from fracas.games.gurps.weapons.profile import profile_of

_USUAL_SKILL, _USUAL_DISTANCE = 12, 10


class Quick(QuickQuestion):
    weapon: str
    """A damage line with its shape: "4d burn; cone 20x5; dissipation"."""
    skill: Rank | None = None
    """The attacker's skill. By default the line's, or 12."""
    st: Rank = 10
    """The attacker's ST."""
    distance: Length | None = None
    """Yards to the target. By default 10, or the nearest to that within the weapon's range."""
    aim: Rank = 0
    """Seconds spent aiming."""
    modifier: Modifier = 0
    """Any other modifier to hit."""
    hp: Amount = 10
    """The target's hit points."""
    ht: Rank = 10
    """The target's HT."""
    dr: Amount = 0
    """The target's DR."""
    dodge: Rank = 8
    """The target's Dodge."""
    sm: Modifier = 0
    """The target's Size Modifier."""
    tolerance: Tolerance = Tolerance.LIVING
    """The target's Injury Tolerance."""

    def scenario(self) -> Data:
        weapon = read_weapon(self.weapon)
        skill = next(each for each in (self.skill, weapon.skill, _USUAL_SKILL) if each is not None)
        profile = profile_of(weapon, self.st)
        usual = max(min(_USUAL_DISTANCE, int(profile.max_range or _USUAL_DISTANCE)), profile.min_range or 0)
        attacker = {
            "name": "Attacker",
            "at": [0, 0],
            "st": self.st,
            "hp": max(self.st, 1),
            "weapons": [table_of(weapon) | {"skill": skill}],
        }
        target = {"name": "Target", "at": [usual if self.distance is None else self.distance, 0]}
        target |= self.model_dump(mode="json", include={"hp", "ht", "dr", "dodge", "sm", "tolerance"})
        return {"combatants": [attacker, target], "attack": {"aim": self.aim, "modifier": self.modifier}}
