"""The talents that need more than a row of talents.toml. A rule asks for one with `Sheet.ranks_in`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from fracas.core.data_traits.amounts import Formula
from fracas.core.data_traits.definition import Among, Clause, Infliction
from fracas.core.data_traits.schema import Period, Recipient
from fracas.core.data_traits.vocabulary import ATTACK
from fracas.core.traits import UNRANKED, Status
from fracas.games.starwars.skills import BRAWL, COMBAT, MELEE
from fracas.games.starwars.state import CRITICALS, Fighter, rank
from fracas.games.starwars.terms import WOUNDS, Characteristic
from fracas.games.starwars.traits.definitions import PER_RANK, define
from fracas.games.starwars.traits.hooks import (
    TRIUMPH_ONLY,
    Modifiers,
    Situation,
    StarWarsCondition,
    Talent,
    allows_shortcuts,
)
from fracas.games.starwars.traits.vocabulary import VOCABULARY
from fracas.games.starwars.turn import uses_this_round

if TYPE_CHECKING:
    from fracas.games.starwars.sheet import Sheet

INITIATIVE = "initiative"
"""The `use` of a talent that is offered as a fight begins."""


# Soak, thresholds and defense, which a stated figure has already


class FigureTalent(Talent):
    figure: ClassVar[str]
    """The field of the sheet that it raises."""
    per_rank: ClassVar[int] = 1

    def bonus(self, sheet: Sheet) -> int:
        return self.per_rank * (self.ranks if self.legal_ranks else 1)

    @classmethod
    def status_for(cls, sheet: Sheet) -> Status:
        return Status.APPLIED if getattr(sheet, cls.figure) is None else Status.INCLUDED


class Enduring(FigureTalent):
    """Adds 1 soak per rank. A stated `soak` has it already."""

    name = "Enduring"
    figure = "soak"


class Blubber(Enduring):
    """Adds 1 soak. A stated `soak` has it already."""

    name = "Blubber"
    legal_ranks = UNRANKED


class ArmorMaster(FigureTalent):
    """Adds 1 soak while its owner wears armor. A stated `soak` has it already."""

    name = "Armor Master"
    spellings = ("Armour Master",)
    legal_ranks = UNRANKED
    figure = "soak"

    def bonus(self, sheet: Sheet) -> int:
        return int(sheet.armor is not None)


class Toughened(FigureTalent):
    """Adds 2 per rank to the wound threshold. A stated `wound_threshold` has it already."""

    name = "Toughened"
    figure = "wound_threshold"
    per_rank = 2


class Grit(FigureTalent):
    """Adds 1 per rank to the strain threshold. A stated `strain_threshold` has it already."""

    name = "Grit"
    figure = "strain_threshold"


class _DefenseTalent(Talent):
    legal_ranks = UNRANKED
    raises: ClassVar[tuple[str, ...]]

    @classmethod
    def status_for(cls, sheet: Sheet) -> Status:
        stated = sheet.defense_includes_gear or any(getattr(sheet, each) for each in cls.raises)
        return Status.INCLUDED if stated else Status.APPLIED

    def works(self, sheet: Sheet) -> bool:
        return self.status_for(sheet) is Status.APPLIED

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        return Modifiers(**dict.fromkeys(self.raises, 1)) if self.works(owner.sheet) else None


class SixthSense(_DefenseTalent):
    """Adds 1 ranged defense. A stated `ranged_defense` has it already."""

    name = "Sixth Sense"
    raises = ("ranged_defense",)


class SuperiorReflexes(_DefenseTalent):
    """Adds 1 melee defense. A stated `melee_defense` has it already."""

    name = "Superior Reflexes"
    raises = ("melee_defense",)


class ImprovedArmorMaster(_DefenseTalent):
    """Adds 1 defense while its owner wears armor of soak 2 or more. A stated defense has it already."""

    name = "Armor Master (Improved)"
    raises = ("melee_defense", "ranged_defense")

    def works(self, sheet: Sheet) -> bool:
        return super().works(sheet) and sheet.armor is not None and sheet.armor.protection.soak >= 2


# Lightsaber forms


class Technique(Talent):
    legal_ranks = UNRANKED
    characteristic: ClassVar[Characteristic]


class AtaruTechnique(Technique):
    """Lightsaber checks use Agility, where that is higher."""

    name = "Ataru Technique"
    characteristic = Characteristic.AGILITY


class MakashiTechnique(Technique):
    """Lightsaber checks use Presence, where that is higher."""

    name = "Makashi Technique"
    characteristic = Characteristic.PRESENCE


class NimanTechnique(Technique):
    """Lightsaber checks use Willpower, where that is higher."""

    name = "Niman Technique"
    characteristic = Characteristic.WILLPOWER


class ShienTechnique(Technique):
    """Lightsaber checks use Cunning, where that is higher."""

    name = "Shien Technique"
    characteristic = Characteristic.CUNNING


class SoresuTechnique(Technique):
    """Lightsaber checks use Intellect, where that is higher."""

    name = "Soresu Technique"
    characteristic = Characteristic.INTELLECT


# Attacks


class DeadlyAccuracy(Talent):
    """Adds the ranks of its owner's only combat skill to one hit with that skill.

    An owner with several names one, as in "Deadly Accuracy (Melee)". Until then it is a reminder.
    """

    name = "Deadly Accuracy"
    legal_ranks = UNRANKED

    @staticmethod
    def skill(sheet: Sheet) -> str | None:
        trained = [name for name, (_, ranks) in sheet.training.items() if name in COMBAT and ranks]
        return trained[0] if len(trained) == 1 else None

    @classmethod
    def status_for(cls, sheet: Sheet) -> Status:
        return Status.APPLIED if cls.skill(sheet) else Status.REMINDER

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        skill = self.skill(owner.sheet)
        return Modifiers(first_hit_damage=rank(owner, skill)) if skill and skill == situation.skill else None


class WookieeRage(Talent):
    """Adds 1 damage to Brawl and Melee hits while its owner has wounds, or 2 while it has a critical."""

    name = "Wookiee Rage"
    spellings = ("Wookie Rage", "Berserk Rage", "Berzerk Rage")
    legal_ranks = UNRANKED

    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        if situation.skill not in (BRAWL, MELEE):
            return None
        return Modifiers(damage=2 if owner.values[CRITICALS] else min(1, owner.harm[WOUNDS]))


class Knockdown(Talent):
    """On a close-combat hit, a Triumph knocks a character prone. A sheet may call it Knockdown."""

    # A weapon quality has the plain name.
    name = "Knockdown (talent)"
    legal_ranks = UNRANKED
    left_to_gm = "Whether a larger target takes more Triumphs."
    definition = define(
        name,
        None,
        when={
            VOCABULARY.tests["combat"]: Among(wanted=frozenset(["close"]), barred=frozenset()),
            VOCABULARY.tests["target_is"]: Among(wanted=frozenset(), barred=frozenset(["vehicle"])),
        },
        price=TRIUMPH_ONLY,
        inflicts=Infliction("prone", None, Formula(0), Recipient.TARGET),
    )


class IronBody(Talent):
    """Per rank, its unarmed Critical is 1 less, and Coordination and Resilience checks lose a Setback."""

    name = "Iron Body"

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        if situation.skill in ("Coordination", "Resilience"):
            return Modifiers(setback=-self.ranks)
        return Modifiers(critical_rating=-self.ranks) if situation.weapon is owner.sheet.unarmed else None


class MasterGrenadier(Talent):
    """Blast costs its owner 1 Advantage less."""

    name = "Master Grenadier"
    legal_ranks = UNRANKED


class Burly(Talent):
    """Lowers the Cumbersome rating of its owner's weapons by 1 per rank, down to 1."""

    name = "Burly"


class PowerfulBlast(Talent):
    """Adds 1 per rank to the damage of its owner's Blast."""

    name = "Powerful Blast"


class CripplingBlow(StarWarsCondition):
    """It suffers 1 strain whenever it moves. A hit gives it this only if the hit does harm."""

    name = "crippling_blow"
    words = "suffers strain when moving"
    matters_to_target = False
    needs_harm = True


class Resolve(Talent):
    """Strain that its owner does not choose to suffer is 1 less per rank, down to 1."""

    name = "Resolve"


# The turn


class RapidReaction(Talent):
    """Before initiative is rolled, each strain that its owner suffers adds a success, up to its ranks."""

    name = "Rapid Reaction"
    definition = define(name, INITIATIVE, strain=PER_RANK, planned=True)


class ConstantVigilance(Talent):
    """Its initiative uses Vigilance where that is better than Cool."""

    name = "Constant Vigilance"
    legal_ranks = UNRANKED


class CunningAmbusher(Talent):
    """Foes who roll Vigilance for initiative add a Setback die per rank."""

    name = "Cunning Ambusher"


class PackInstincts(Talent):
    """Its `assist` gives two Boost dice."""

    name = "Pack Instincts"
    legal_ranks = UNRANKED


class IntenseFocus(Talent):
    """A maneuver and 1 strain upgrade its attack or other check once."""

    name = "Intense Focus"
    legal_ranks = UNRANKED
    definition = replace(
        define(name, ATTACK, planned=True),
        cost={"maneuver": Formula(1), "strain": Formula(1)},
        clauses=(Clause({}, {"upgrade": Formula(1)}),),
    )


class Substitution(Talent):
    """Once in a fight, as an incidental, its owner's next check uses another characteristic."""

    legal_ranks = UNRANKED
    left_to_gm = "Keeping it to once in a session."
    characteristic: ClassVar[Characteristic]

    def __init_subclass__(cls) -> None:
        cls.definition = replace(define(cls.name, "incidental"), per=Period.ENCOUNTER)
        super().__init_subclass__()


class WorksLikeACharm(Substitution):
    """Once in a fight, `use` makes its next check use Presence."""

    name = "Works Like a Charm"
    characteristic = Characteristic.PRESENCE


class CleverSolution(Substitution):
    """Once in a fight, `use` makes its next check use Cunning."""

    name = "Clever Solution"
    characteristic = Characteristic.CUNNING


class StrokeOfGenius(Substitution):
    """Once in a fight, `use` makes its next check use Intellect."""

    name = "Stroke of Genius"
    characteristic = Characteristic.INTELLECT


class QuickDraw(Talent):
    """Once a round, `draw` takes no maneuver."""

    name = "Quick Draw"
    legal_ranks = UNRANKED
    makes_incidental = "draw"


class ImprovedQuickDraw(QuickDraw):
    """Quick Draw works twice a round."""

    name = "Quick Draw (Improved)"


class JumpUp(Talent):
    """Once a round, `stand` takes no maneuver."""

    name = "Jump Up"
    legal_ranks = UNRANKED
    makes_incidental = "stand"


class AdditionalLimbs(Talent):
    """Its owner's second maneuver of a turn is free too."""

    name = "Additional Limbs"
    legal_ranks = UNRANKED


class Ponderous(Talent):
    """Its owner can move only once in a round."""

    name = "Ponderous"
    legal_ranks = UNRANKED


class Immobile(Talent):
    """Its owner cannot move."""

    name = "Immobile"
    legal_ranks = UNRANKED


class Momentum(Talent):
    """Adds 1 damage to one Melee hit for each range band that its owner has moved in this round."""

    name = "Momentum"
    legal_ranks = UNRANKED

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        bands = uses_this_round(owner, self.name)
        return Modifiers(first_hit_damage=bands) if situation.skill == MELEE else None


class TacticalEvasion(Talent):
    """Upgrades the difficulty of shots at its owner once for each move that it has made in this round."""

    name = "Tactical Evasion"
    legal_ranks = UNRANKED

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        if situation.weapon is None or situation.weapon.close_combat:
            return None
        return Modifiers(upgrade_difficulty_against=uses_this_round(owner, self.name))
