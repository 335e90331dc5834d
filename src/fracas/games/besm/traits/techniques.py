"""The Combat Techniques that have logic of their own. The others are in `attributes.toml`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from fracas.core.data_traits.definition import Clause
from fracas.core.traits import ANY_RANK, Status
from fracas.games.besm.traits.details import clause
from fracas.games.besm.traits.hooks import Attribute, ranks
from fracas.games.besm.traits.lasting_harm import Stun

if TYPE_CHECKING:
    from fracas.games.besm.sheet import BesmSheet
    from fracas.games.besm.weapons.design import Design
    from fracas.games.besm.weapons.model import Weapon

_DARKNESS = "Darkness and unseen foes. Leave their obstacle out of `edge` and `defence_edge`."


class CombatTechnique(Attribute):
    """Each Level buys a Technique: "Combat Technique 2: Brutal, Lethal Blow". Each can be listed alone."""

    name = "Combat Technique"
    spellings = ("Combat Techniques",)
    legal_ranks = ANY_RANK
    detail_hint = "its Techniques"

    def why_never_applies(self, sheet: BesmSheet) -> str | None:
        # One that names its Techniques is replaced by them.
        return 'It names no Technique. Write it as in "Combat Technique 1: Brutal".'


class BlindFighting(Attribute):
    """Being blinded is no obstacle to its attack and defence rolls in melee."""

    name = "Blind Fighting"
    status = Status.PARTIAL
    not_applied = _DARKNESS

    def ignores_blindness(self, weapon: Weapon, is_attacker: bool) -> bool:
        return not weapon.ranged


class BlindShooting(Attribute):
    """Being blinded is no obstacle to its ranged attacks."""

    name = "Blind Shooting"
    status = Status.PARTIAL
    not_applied = _DARKNESS

    def ignores_blindness(self, weapon: Weapon, is_attacker: bool) -> bool:
        return weapon.ranged and is_attacker


class Brutal(Attribute):
    """Its unarmed attack is of Level 1."""

    name = "Brutal"

    def unarmed(self, usual: Design) -> Design:
        return replace(usual, level=usual.level + 1)


class LethalBlow(Attribute):
    """Its unarmed attack is not Stun damage."""

    name = "Lethal Blow"

    def unarmed(self, usual: Design) -> Design:
        lethal = replace(usual, traits=tuple(each for each in usual.traits if each.name != Stun.name))
        return replace(lethal, level=lethal.level + usual.effective_level - lethal.effective_level)


class ExtendedRange(Attribute):
    """Its weapons with Range reach twice as far."""

    name = "Extended Range"


class LightningReflexes(Attribute):
    """A minor edge on Initiative, or a major edge if it is taken twice."""

    name = "Lightning Reflexes"
    legal_ranks = ranks(1, 2)
    repeats = True

    def clauses(self) -> Iterator[Clause]:
        yield clause({}, initiative_edge=self.ranks)


class Reflection(Attribute):
    """After it defends against a shot, the action `reflect` sends the shot at any target in range. That
    takes its next action."""

    name = "Reflection"
    status = Status.PARTIAL
    not_applied = "Which shots it can turn aside. Odds and simulated fighters reflect none."
