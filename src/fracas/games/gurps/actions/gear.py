"""Readying and reloading a weapon."""

from typing import Self

from fracas.core.actions import WeaponName
from fracas.core.chance import Chance
from fracas.core.effects import AddValue, SetValue
from fracas.core.errors import InvalidInput
from fracas.core.wording import counted
from fracas.games.gurps.actions.maneuver import Maneuver
from fracas.games.gurps.attack.action import not_in_hand
from fracas.games.gurps.limbs import has_no_hand
from fracas.games.gurps.state import (
    BROKEN,
    FIRED,
    FLUNG,
    RELOADING,
    GurpsCombatant,
    GurpsFight,
    armed_with,
    held,
    is_ready,
    without_aim,
)
from fracas.games.gurps.weapons.profile import WeaponProfile


class Ready(Maneuver):
    """Take another weapon in hand, or pick up one that was dropped."""

    id = "ready"

    weapon: WeaponName
    """The weapon to take."""

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        profile = who.sheet.profiles_by_name[self.weapon]
        if BROKEN + profile.handling.item in who.values:
            return f"{self.weapon} is broken."
        if has_no_hand(who) and profile.weapon.needs_a_hand:
            return f"{who.name} has no hand left to hold it."
        return f"{self.weapon} is already in hand." if held(who) is profile else None

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        if (flung := FLUNG + who.sheet.profiles_by_name[self.weapon].handling.item) in who.values:
            chance.say("{who} goes to fetch {weapon}.", who=who.name, weapon=self.weapon)
            return without_aim(who).after(SetValue(flung, 0))
        chance.say("{who} readies {weapon}.", who=who.name, weapon=self.weapon)
        return without_aim(who).wielding(self.weapon)


class Reload(Maneuver):
    """Spend a second on reloading. The weapon is full once its reload time has been spent."""

    id = "reload"

    weapon: WeaponName | None = None
    """By default the one in hand."""

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        profile = self._profile(who)
        if not is_ready(who, profile):
            return not_in_hand(who, profile)
        return None if who.values[FIRED + profile.name] else f"{profile.name} needs no reloading."

    def completed(self, fight: GurpsFight) -> Self:
        self._profile(fight.combatants[self.who])
        return self

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        profile, who = self._profile(who), without_aim(who)
        name = profile.name
        left = profile.weapon.reload - who.values[RELOADING + name] - 1
        if left > 0:
            text = "{who} is reloading {weapon}, with {left} to go."
            chance.say(text, who=who.name, weapon=name, left=counted(left, "second"))
            return who.after(AddValue(RELOADING + name))
        chance.say("{who} reloads {weapon}.", who=who.name, weapon=name)
        return who.after(SetValue(RELOADING + name, 0), SetValue(FIRED + name, 0))

    def _profile(self, who: GurpsCombatant) -> WeaponProfile:
        profile = armed_with(who, self.weapon)
        if profile is None:
            raise InvalidInput(f"{who.name} has no weapon in hand to reload.")
        return profile
