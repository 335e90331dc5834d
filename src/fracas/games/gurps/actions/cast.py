"""Casting a spell, which takes a Concentrate maneuver for each second."""

from typing import Self

from fracas.core.actions import WeaponName
from fracas.core.chance import Chance
from fracas.core.effects import SetValue
from fracas.core.errors import InvalidInput
from fracas.core.wording import counted
from fracas.games.gurps.actions.maneuver import Maneuver
from fracas.games.gurps.attack.readiness import spent
from fracas.games.gurps.attack.spells import (
    ENERGY,
    MISSILE,
    cannot_cast,
    casting_terms,
    energy_for,
    is_missile,
    roll_spell,
    seconds_to_go,
)
from fracas.games.gurps.maneuvers import CONCENTRATE, concentrate
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, armed_with
from fracas.games.gurps.weapons.model import AtLeastOne
from fracas.games.gurps.weapons.profile import WeaponProfile


class Cast(Maneuver):
    """Spend a second on a spell. A missile is rolled for in its last second, and thrown with an attack."""

    id = "cast"

    weapon: WeaponName | None = None
    """The spell. By default the one that is being cast, or else the first."""
    energy: AtLeastOne | None = None
    """All the energy that it is to have. A missile gains up to Magery in a second, for three seconds."""

    def completed(self, fight: GurpsFight) -> Self:
        who = fight.combatants[self.who]
        spells = [each.name for each in who.sheet.profiles if each.weapon.spell]
        if self.weapon and self.weapon not in spells:
            raise InvalidInput(f"{self.weapon} is not a spell.", field="weapon")
        if not spells:
            raise InvalidInput(f"{who.name} has no spell among its weapons.")
        under_way = (name for name in spells if who.values[CONCENTRATE + name])
        return self.model_copy(update={"weapon": self.weapon or next(under_way, spells[0])})

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        profile = self._profile(who)
        energy = energy_for(who, profile, self.energy)
        if not (is_missile(profile) or seconds_to_go(who, profile, energy)):
            return f"{profile.name} has only its last second to go. Attack with it."
        return spent(who, profile) or cannot_cast(who, profile, energy)

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        profile = self._profile(who)
        name, energy = profile.name, energy_for(who, profile, self.energy)
        who = concentrate(who, name).after(SetValue(ENERGY + name, energy))
        left = seconds_to_go(who, profile, energy) + (not is_missile(profile))
        if left:
            text = "{who} is casting {weapon}, with {left} to go."
            chance.say(text, who=who.name, weapon=name, left=counted(left, "second"))
            return who
        who, works = roll_spell(who, profile, energy, casting_terms(who, profile), chance)
        return who.after(SetValue(MISSILE + name, energy)) if works else who

    def _profile(self, who: GurpsCombatant) -> WeaponProfile:
        profile = armed_with(who, self.weapon)
        assert profile
        return profile
