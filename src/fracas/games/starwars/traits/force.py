"""The Force rating and the powers, as entries of `talents`. Their rules are in the `force` package."""

from typing import TYPE_CHECKING, ClassVar

from fracas.core.traits import UNRANKED, Status
from fracas.games.starwars.force.upgrades import Power
from fracas.games.starwars.skills import letters
from fracas.games.starwars.traits.hooks import StarWarsCondition, Talent

if TYPE_CHECKING:
    from fracas.games.starwars.sheet import Sheet


class ForceRating(Talent):
    """It rolls one Force die per rank. If `force_rating` is stated too, the higher counts."""

    name = "Force Rating"


class DarkSider(Talent):
    """Its dark pips are Force points, and its light pips cost a Destiny point and strain."""

    name = "Dark Side Force User"
    spellings = ("Dark Sider", "Dark Side")
    legal_ranks = UNRANKED


class ForcePower(Talent):
    legal_ranks = UNRANKED
    powers: ClassVar[tuple[Power, ...]]

    def __init_subclass__(cls) -> None:
        short = cls.name.removeprefix("Force Power: ")
        cls.powers = tuple(map(Power, short.lower().split("/")))
        cls.spellings = (short, f"Force {short}")
        super().__init_subclass__()

    @classmethod
    def status_for(cls, sheet: "Sheet") -> Status:
        if cls.note_for(sheet):
            return Status.PARTIAL
        useless = all(sheet.upgrades_of(power).uses == () for power in cls.powers)
        return Status.NO_EFFECT if useless else Status.APPLIED

    @classmethod
    def note_for(cls, sheet: "Sheet") -> str:
        """A stat block's own wording of a power outranks the rulebook's, and Fracas cannot read it."""
        names = {letters(each) for each in (cls.name, *cls.spellings)}
        wording = next((text for name, text in sheet.descriptions.items() if letters(name) in names), "")
        return wording and f"The rulebook's power is applied, and not this wording: {wording}"


class MovePower(ForcePower):
    """`hurl` is a Discipline attack for 10 damage per silhouette, or 5 at 0. `disarm` takes a weapon."""

    name = "Force Power: Move"
    left_to_gm = "What there is to hurl, and moving anything else."


class Sense(ForcePower):
    """A committed die upgrades an attacker's difficulty once a round, and another its owner's attack."""

    name = "Force Power: Sense"
    left_to_gm = "Sensing living things and their thoughts."


class Enhance(ForcePower):
    """Force points add to Brawl, Athletics, Coordination and Resilience, and `leap` engages.

    A committed die adds 1 Brawn or Agility.
    """

    name = "Force Power: Enhance"
    left_to_gm = "Force dice on Piloting, and a leap to anywhere but a combatant."


class Influence(ForcePower):
    """`influence` inflicts 1 strain. `belief` is an opposed Discipline check to plant a feeling or belief."""

    name = "Force Power: Influence"
    left_to_gm = "What the target does about the feeling or belief."


class Unleash(ForcePower):
    """`unleash` is an Average Discipline attack for Willpower in damage, with Critical 4."""

    name = "Force Power: Unleash"


class Protect(ForcePower):
    """`protect` is an Average Discipline check that takes Willpower plus its successes off one energy hit."""

    name = "Force Power: Protect"
    left_to_gm = "Which hits are energy. Fracas counts shots, lightsabers and Unleash."


class Bind(ForcePower):
    """`bind` immobilizes through its user's next turn. With a dark pip it also inflicts a wound per point."""

    name = "Force Power: Bind"


class HealPower(ForcePower):
    """`heal` heals a living target of its user's Intellect in wounds. A dark sider cannot use it."""

    name = "Force Power: Heal"


class HarmPower(ForcePower):
    """`harm` inflicts its user's Intellect in wounds on a living target, with no soak."""

    name = "Force Power: Harm"


class HealHarm(ForcePower):
    """It gives both Heal and Harm."""

    name = "Force Power: Heal/Harm"


class MakashiFinish(Talent):
    """Its Force dice join a Lightsaber attack, and each point adds 10 to the critical rolls."""

    name = "Makashi Finish"
    legal_ranks = UNRANKED


class EssentialKill(Talent):
    """Its Force dice join an attack other than Gunnery. A point adds an Advantage, and 3 a Triumph."""

    name = "Essential Kill"
    legal_ranks = UNRANKED


class Committed(StarWarsCondition):
    """One of its Force dice is committed to what the detail names, and is not rolled."""

    name = "committed"
    words = "has committed a Force die"
    raises_characteristic = True


class Influenced(StarWarsCondition):
    """It holds a feeling or a false belief that a Force user planted."""

    name = "influenced"
    matters_to_target = False
    left_to_gm = "What it does about that."


class Protected(StarWarsCondition):
    """Its next energy hit does its value less. With the detail "any", so does a hit of another kind."""

    name = "protected"
    words = "is protected by the Force"
