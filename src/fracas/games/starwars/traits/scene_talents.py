"""The talents that read more of the fight than an attacker and its target, such as who stands nearby."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from fracas.core.data_traits.amounts import Formula
from fracas.core.fight import Fight
from fracas.core.traits import ANY_RANK, UNRANKED
from fracas.games.starwars.skills import LIGHTSABER, MELEE
from fracas.games.starwars.state import Fighter, members
from fracas.games.starwars.terms import ENGAGED, SHORT
from fracas.games.starwars.traits.definitions import define
from fracas.games.starwars.traits.hooks import Modifiers, Talent

if TYPE_CHECKING:
    from fracas.games.starwars.sheet import Sheet
    from fracas.games.starwars.weapons.model import Weapon


class AttackInFight(NamedTuple):
    fight: Fight[Sheet]
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    target_in_cover: bool

    def is_near(self, owner: Fighter, other: Fighter) -> bool:
        """Whether `other` is the owner, or its ally within short range."""
        if owner.name == other.name:
            return True
        return owner.side == other.side and self.fight.distance(owner.name, other.name) <= SHORT

    def engaged(self, who: Fighter, allies: bool) -> int:
        """How many of its allies, or of its foes, are engaged with it. Each minion counts."""
        others = (each for each in self.fight.standing() if each.name != who.name)
        return sum(
            members(each) if each.sheet.minion else 1
            for each in others
            if (each.side == who.side) == allies and self.fight.distance(who.name, each.name) == ENGAGED
        )


class SceneTalent(Talent):
    """It is asked about every attack in the fight while its owner stands. Of several owners, one counts."""

    legal_ranks = UNRANKED

    def in_scene(self, owner: Fighter, attack: AttackInFight) -> Modifiers | None:
        """What it adds to the attack, or to the first target's protection."""
        return None


class BlindSpot(SceneTalent):
    """Its owner, and allies within short range, add an Advantage to attacks from cover."""

    name = "Blind Spot"

    def in_scene(self, owner: Fighter, attack: AttackInFight) -> Modifiers | None:
        helped = attack.attacker.has("cover") and attack.is_near(owner, attack.attacker)
        return Modifiers(advantage=1) if helped else None


class PrimePositions(SceneTalent):
    """In cover, its owner and allies within short range have 1 more soak per rank against shots."""

    name = "Prime Positions"
    legal_ranks = ANY_RANK

    def in_scene(self, owner: Fighter, attack: AttackInFight) -> Modifiers | None:
        covered = attack.target_in_cover and not attack.weapon.close_combat
        return Modifiers(soak=self.ranks) if covered and attack.is_near(owner, attack.target) else None


class JuyoSavagery(SceneTalent):
    """Its Lightsaber criticals add 5 for each dark point in the Destiny pool."""

    name = "Juyo Savagery"

    def in_scene(self, owner: Fighter, attack: AttackInFight) -> Modifiers | None:
        pool, own = attack.fight.setting.destiny, owner.name == attack.attacker.name
        applies = pool and own and attack.weapon.used_with.name == LIGHTSABER
        return Modifiers(critical=5 * pool.dark) if applies else None


class VaapadControl(SceneTalent):
    """For 1 strain, a Lightsaber attack's difficulty is downgraded once per light Destiny point."""

    name = "Vaapad Control"
    definition = define(name, name, strain=Formula(1), planned=True)


class SuppressingFire(SceneTalent):
    """Once a round, 1 Advantage on a miss inflicts 1 strain per rank. Allies in short range share it."""

    name = "Suppressing Fire"
    legal_ranks = ANY_RANK


class Overbalance(SceneTalent):
    """3 Threat or a Despair on an engaged foe's attack staggers that foe through its next turn."""

    name = "Overbalance"


class ImprovedSideStep(SceneTalent):
    """During Side Step, 3 Threat or a Despair on an attack on it buys a shot back for base damage."""

    name = "Side Step (Improved)"


class CorneredFury(SceneTalent):
    """Its attack is upgraded while more foes than allies, itself included, are engaged with it."""

    name = "Cornered Fury"

    def in_scene(self, owner: Fighter, attack: AttackInFight) -> Modifiers | None:
        if owner.name != attack.attacker.name:
            return None
        own = (members(owner) if owner.sheet.minion else 1) + attack.engaged(owner, allies=True)
        return Modifiers(upgrade=1) if attack.engaged(owner, allies=False) > own else None


class DuelistsTraining(SceneTalent):
    """Adds a Boost to its Melee and Lightsaber attacks while exactly one foe is engaged with it."""

    name = "Duelist's Training"

    def in_scene(self, owner: Fighter, attack: AttackInFight) -> Modifiers | None:
        own = owner.name == attack.attacker.name and attack.weapon.used_with.name in (MELEE, LIGHTSABER)
        return Modifiers(boost=1) if own and attack.engaged(owner, allies=False) == 1 else None
