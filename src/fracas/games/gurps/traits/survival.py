"""Traits that make their owner harder or easier to stop, and to kill."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from fracas.core.combatant import Condition, Source
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.effects import Heal, SetValue
from fracas.core.traits import ANY_RANK, Status
from fracas.games.gurps.state import DEAD, HP, UNCONSCIOUS, GurpsCombatant, hp_left
from fracas.games.gurps.success_rolls import succeeds, total, working
from fracas.games.gurps.traits.attack_kinds import attack_kinds
from fracas.games.gurps.traits.hooks import Advantage, DeathRisk, Disadvantage, GurpsCondition, Situation
from fracas.games.gurps.weapons.damage_line import DamageType
from fracas.games.gurps.weapons.model import Weapon
from fracas.games.gurps.weapons.profile import WeaponProfile, profile_of

if TYPE_CHECKING:
    from fracas.core.chance import Chance
    from fracas.games.gurps.attack.hit import Injury, Wound

BURNING = "burning"
BANE_INJURY = "bane_injury"
LASTING_INJURY = "lasting_injury"
_SURE_TO_IGNITE = 10
_FLAMES = profile_of(Weapon(name="Fire", damage="1d-1 burn"), st=10)


class HardToKill(Advantage):
    """Adds its rank to rolls against death. If only that saves it, it collapses."""

    name = "Hard to Kill"
    legal_ranks = ANY_RANK
    modifies = ("death",)
    reads_combatants = False

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return self.rank

    def death_roll(self, usual: str | None, margin: int) -> str | None:
        return UNCONSCIOUS if usual is None and margin < self.rank else usual


class HardToSubdue(Advantage):
    """Adds its rank to rolls to stay conscious, and to resist an attack that would knock it out."""

    name = "Hard to Subdue"
    legal_ranks = ANY_RANK
    modifies = ("consciousness", "resist")
    reads_combatants = False

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        resisted = situation.weapon and situation.weapon.resistible
        return self.rank if name == "consciousness" or (resisted and resisted.effect == UNCONSCIOUS) else 0


class KilledByABane(Advantage):
    """The usual rules of death hold only for injury from the kinds of attack that its detail names."""

    detail_hint = "its bane"
    outlives_certain_death = True
    counter: ClassVar = BANE_INJURY, "the HP that it has lost to its bane"

    def shortfall(self) -> tuple[Status, str] | None:
        return attack_kinds(self.detail).shortfall()

    def after_wound(self, injury: Injury, wound: Wound, chance: Chance) -> Injury:
        is_bane = attack_kinds(self.detail).cover(wound.hit.profile)
        return injury.counting(BANE_INJURY, injury.hp) if is_bane else injury

    def death_risk(self, usual: DeathRisk, owner: GurpsCombatant, injury: Injury) -> DeathRisk:
        if injury.counted(BANE_INJURY) or not (usual.rolls or usual.result):
            return usual
        return DeathRisk(reason=f"has {self.name}, and does not die of this")


class Unkillable(KilledByABane):
    """It rolls against death only for injury from its bane: `Unkillable (Achilles' Heel: Fire)`. At -10 x HP
    it dies, or with `Total` or a rank above 1 is only unconscious.
    """

    name = "Unkillable"
    legal_ranks = range(1, 4)

    def death_risk(self, usual: DeathRisk, owner: GurpsCombatant, injury: Injury) -> DeathRisk:
        risk = super().death_risk(usual, owner, injury)
        if risk.result or hp_left(owner) > -10 * owner.sheet.hp:
            return risk
        comes_back = self.rank > 1 or "total" in self.detail.lower()
        return DeathRisk(0, UNCONSCIOUS if comes_back else DEAD, "is at -10 x HP, and its body is ruined")


class SupernaturalDurability(KilledByABane):
    """It suffers no shock, stun or knockout. Only below 0 HP can it be crippled or slowed. Only its bane
    kills it, or 10 x HP from one attack.
    """

    name = "Supernatural Durability"
    prevents_stun = stays_conscious = True
    modifies = ("shock",)
    reads_combatants = False

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return -4

    def ignores_effect(self, weapon: WeaponProfile) -> bool:
        return bool(weapon.resistible and weapon.resistible.effect == UNCONSCIOUS)

    def reeling(self, usual: bool, hp_left: int) -> bool:
        return hp_left < 0

    def can_be_crippled(self, hp_left: int) -> bool:
        return hp_left < 0

    def death_risk(self, usual: DeathRisk, owner: GurpsCombatant, injury: Injury) -> DeathRisk:
        if injury.hp >= 10 * owner.sheet.hp:
            return DeathRisk(0, DEAD, "takes 10 x HP at once, and is destroyed")
        return super().death_risk(usual, owner, injury)


class Regeneration(Advantage):
    """As each of its turns starts, it heals 1 HP if it is `Very Fast`, 10 if `Extreme`, or what its detail
    says: `Regeneration (2 HP per second; not vs. fire)`. Slower rates do nothing in a fight.
    """

    name = "Regeneration"
    detail_hint = "its rate"
    left_to_gm = "Healing once it is defeated."
    counter: ClassVar = LASTING_INJURY, "the HP that it cannot regenerate"

    @cached_property
    def _rate(self) -> int:
        detail = self.detail.lower()
        if written := re.search(r"\b([0-9]{1,3}) ?hp ?(?:per|a|each|every|/) ?(?:sec|turn|s\b)", detail):
            return int(written[1])
        return 10 if "extreme" in detail else int("very fast" in detail)

    @cached_property
    def _exceptions(self) -> str:
        found = re.search(r"\b(?:not|except|bane)\b[^;]*", self.detail.lower())
        return found[0] if found else ""

    def shortfall(self) -> tuple[Status, str] | None:
        if self._rate:
            return attack_kinds(self._exceptions).shortfall()
        if re.search(r"slow|regular|fast|minute|hour|day", self.detail.lower()):
            return Status.NO_EFFECT, "It is too slow to matter in a fight."
        return Status.REMINDER, 'Give its rate, as in "Regeneration (Very Fast)".'

    def after_wound(self, injury: Injury, wound: Wound, chance: Chance) -> Injury:
        lasts = self._rate and attack_kinds(self._exceptions).cover(wound.hit.profile)
        return injury.counting(LASTING_INJURY, injury.hp) if lasts else injury

    def start_turn(self, owner: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        lost, lasting = owner.harm[HP], owner.values[LASTING_INJURY]
        if lasting > lost:
            # Some other healing has mended it.
            return owner.after(SetValue(LASTING_INJURY, lost))
        if healed := min(self._rate, lost - lasting):
            chance.say("{who} regenerates.", who=owner.name)
            return owner.after(Heal(HP, healed))
        return owner


class Fragile(Disadvantage):
    """Stands for the traits in its brackets: `Fragile (Brittle, Unnatural)`."""

    name = "Fragile"
    detail_hint = "Brittle, Combustible or Unnatural"
    only_groups = True

    def includes(self) -> Iterable[str]:
        return filter(None, map(str.strip, re.split(r"[,;]| and ", self.detail)))


class Unnatural(Disadvantage):
    """It dies at -1 x HP, with no roll."""

    name = "Unnatural"

    def death_risk(self, usual: DeathRisk, owner: GurpsCombatant, injury: Injury) -> DeathRisk:
        if hp_left(owner) > -owner.sheet.hp:
            return usual
        return DeathRisk(0, DEAD, "is Unnatural, and is destroyed at -1 x HP with no roll")


class Brittle(Disadvantage):
    """Any failed roll against death destroys it, and a crippled limb breaks off."""

    name = "Brittle"

    def death_roll(self, usual: str | None, margin: int) -> str | None:
        return DEAD if margin < 0 else usual

    def after_injury(self, owner: GurpsCombatant, injury: Injury, chance: Chance) -> GurpsCombatant:
        for limb in dict.fromkeys(part.location for part in injury.crippled):
            chance.note(self.name, "the {limb} of {who} breaks off", (), limb=limb, who=owner.name)
        return owner


class Combustible(Disadvantage):
    """It catches fire from 10 HP of burning or explosion, or from such a major wound if HT fails."""

    name = "Combustible"

    def after_wound(self, injury: Injury, wound: Wound, chance: Chance) -> Injury:
        hit, damage = wound.hit, wound.hit.profile.damage
        if hit.profile is _FLAMES or not (damage and (damage.type is DamageType.BURNING or damage.explosive)):
            return injury
        if injury.hp < _SURE_TO_IGNITE and (2 * injury.hp <= hit.victim.hp or self._resists(wound, chance)):
            return injury
        chance.note(self.name, "{who} catches fire", (), who=hit.victim.name)
        fire = GiveCondition(Condition(BURNING), hit.next_turn, Source(hit.attacker, hit.profile.name))
        return injury._replace(afflictions=(*injury.afflictions, fire))

    def _resists(self, wound: Wound, chance: Chance) -> bool:
        who, terms = wound.hit.victim.name, [(wound.hit.victim.ht, "HT"), *wound.hit.modifiers.ht_rolls]
        chance.purpose(f"ignition:{who}", "HT not to catch fire")
        resists = succeeds(f"ignition:{who}", total(terms), chance, by=who)
        text = "{who}: {working}, and " + ("does not catch fire" if resists else "fails")
        chance.note(self.name, text, who, who=who, working=working(terms))
        return resists


class Burning(GurpsCondition):
    """It takes 1d-1 of burning damage on the torso as each of its turns starts."""

    name = BURNING
    left_to_gm = "Putting the fire out."
    strikes_each_turn = _FLAMES
