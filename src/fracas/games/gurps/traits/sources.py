"""Enhancements that say what an attack is made of, which a victim's traits ask about."""

from fracas.games.gurps.traits.hooks import Enhancement
from fracas.games.gurps.weapons.enhancements import Intensity


class PassesDR(Enhancement):
    fits_weapon = False

    def against_dr(self, dr: int, intensity: Intensity) -> int:
        return 0


class RespiratoryAgent(PassesDR):
    """It ignores DR, and must be inhaled."""

    name = "Respiratory Agent"


class BloodAgent(PassesDR):
    """It ignores DR, and is a poison that needs blood to work on."""

    name = "Blood Agent"
    left_to_gm = "Whether it reaches a wound, the eyes or the mouth."


class ContactAgent(PassesDR):
    """It ignores DR, and is a poison that works through the skin."""

    name = "Contact Agent"
    left_to_gm = "Whether it reaches bare skin."


class Magical(Enhancement):
    """It is magic, for Magic Resistance and for a bane."""

    name = "Magical"
    spellings = ("Magic", "Enchanted")
    fits_weapon = False


class Silver(Enhancement):
    """It is silver, for a Vulnerability or a bane."""

    name = "Silver"
    spellings = ("Silvered",)
    fits_weapon = False
