"""A question asked with options alone: `fracas odds counts --weapon spear --prowess 6 --armor mail`."""

from fracas.core.game import QuickQuestion
from fracas.core.spec import Amount, Data, Modifier, Rank
from fracas.games.counts.sheet import DefensiveManeuver


class Quick(QuickQuestion):
    weapon: str = "sword"
    """A name from the table, or a stat line."""
    prowess: Rank = 5
    """The attacker's Prowess."""
    effort: Rank | None = None
    """By default the top of the weapon's range."""
    shift: Modifier = 0
    """Negative to Rush, positive to Take Care."""
    aim: Rank = 0
    """Counts of Careful Aim."""
    target_prowess: Rank = 5
    """The target's Prowess."""
    armor: str = "none"
    """The target's armor."""
    protection: Rank = 0
    """The target's Protection beyond its armor."""
    shield: str = "none"
    """The target's shield."""
    defense: DefensiveManeuver = DefensiveManeuver.NONE
    """The target's Defensive Maneuver."""
    pain_limit: Amount | None = None
    """A house rule: the Pain that puts the target out."""

    def scenario(self) -> Data:
        def stated(*fields: str) -> Data:
            return self.model_dump(mode="json", include=set(fields), exclude_none=True)

        attacker = {"name": "Attacker", "prowess": self.prowess, "weapons": [self.weapon]}
        target = {"name": "Target", "prowess": self.target_prowess}
        return {
            "combatants": [attacker, {**target, **stated("armor", "protection", "shield", "pain_limit")}],
            "attack": stated("effort", "shift", "aim", "defense"),
        }
