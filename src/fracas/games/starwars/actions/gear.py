"""Handling weapons and countermeasures."""

from fracas.core.actions import CombatantAction, Cost, WeaponName
from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import AddValue, Cure, SetValue
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.rounds import why_defeated
from fracas.core.spec import Rank
from fracas.games.starwars.actions.maneuver import Maneuver
from fracas.games.starwars.crew import holder_of, platform_of
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import EMPTY, PREPARED, SHOTS, Fighter, InflictUnreported, is_held
from fracas.games.starwars.weapons import readiness
from fracas.games.starwars.weapons.readiness import weapon_of


class _WeaponManeuver(Maneuver):
    weapon: WeaponName | None = None
    """By default the one in hand."""

    def holder(self, fight: Fight[Sheet]) -> Fighter:
        return holder_of(fight, self.who, self.weapon)


class Draw(Maneuver):
    """Draw a weapon, or pick up one that was dropped."""

    id = "draw"

    weapon: WeaponName

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        weapon = fighter.weapon(self.weapon)
        ready = weapon is None or is_held(fighter, weapon) or fighter.sheet.vehicle
        return f"{self.weapon} need not be drawn." if ready else None

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} readies {weapon}.", who=self.who, weapon=self.weapon)
        return fight.put(fighter.wielding(self.weapon))


class Reload(_WeaponManeuver):
    """Reload a weapon, or draw the next grenade."""

    id = "reload"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        fighter = self.holder(fight)
        weapon = weapon_of(fighter, self.weapon)
        if not fighter.values[SHOTS + weapon.name] and not fighter.values[EMPTY + weapon.name]:
            return f"{weapon.name} needs no reloading."
        return readiness.why_unusable(fighter, weapon)

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        fighter = self.holder(fight)
        name = weapon_of(fighter, self.weapon).name
        if fighter.values[EMPTY + name]:
            chance.ruling("Reload", "{who} needs a spare reload to hand", shows=(), who=self.who)
        chance.say("{who} reloads {weapon}.", who=self.who, weapon=name)
        return fight.put(fighter.after(SetValue(SHOTS + name, 0), SetValue(EMPTY + name, 0)))


class PrepareWeapon(_WeaponManeuver):
    """Spend a maneuver setting up a weapon that has Prepare."""

    id = "prepare"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        fighter = self.holder(fight)
        weapon = weapon_of(fighter, self.weapon)
        return None if readiness.preparations_left(fighter, weapon) else f"{weapon.name} needs no preparing."

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        fighter = self.holder(fight)
        weapon = weapon_of(fighter, self.weapon)
        fighter = fighter.after(AddValue(PREPARED + weapon.name))
        verb = "works on preparing" if readiness.preparations_left(fighter, weapon) else "prepares"
        chance.say("{who} {verb} {weapon}.", who=self.who, verb=verb, weapon=weapon.name)
        return fight.put(fighter)


class Spoof(CombatantAction):
    """Use a countermeasure, which adds defense against Guided weapons until the next round ends."""

    id = "spoof"
    cost = Cost.FREE
    gm_fields = ("defense",)

    defense: Rank = 1
    """How much it adds."""

    @classmethod
    def is_usual(cls, fight: Fight[Sheet], who: str) -> bool:
        return False

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        return why_defeated(fight, self.who)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        chance.say("{who} spoofs guided weapons.", who=self.who)
        chance.ruling(
            "Spoofing",
            "defense +{defense}, if the countermeasure suits",
            shows=self.who,
            defense=self.defense,
        )
        spoofing = (
            [InflictUnreported(Condition("spoofing", fight.end_of_round(1), self.defense))]
            if self.defense
            else []
        )
        return Outcome(fight.apply(platform_of(fight, self.who).name, Cure("spoofing"), *spoofing))
