"""Making weapons and defences ready."""

from typing import ClassVar, Self

from fracas.core.actions import Cost
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry
from fracas.core.effects import Cancel, Cure, Schedule, SetValue
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.games.besm.actions.base import TurnAction, WeaponAction
from fracas.games.besm.attack.wielding import drawn
from fracas.games.besm.codecs import READY
from fracas.games.besm.concealment import handling
from fracas.games.besm.durations import span_text
from fracas.games.besm.harm.recovery import FIELD_RECOVERY, lower_field
from fracas.games.besm.state import DISARMED, FIELD_OFF, JAMMED, condition_about
from fracas.games.besm.traits.costs import Activation, Ammo


class Reload(WeaponAction):
    """Refill a weapon that has Ammo."""

    id = "reload"

    def own_refusal(self, fight: Fight) -> str | None:
        weapon, owner, _ = self.use(fight)
        if not (ammo := weapon.find(Ammo)):
            return f"{weapon.name} has no Ammo limiter, and never needs reloading."
        if not ammo.reloads:
            return f"{weapon.name} has Ammo 4: one use and it is gone, so it cannot be reloaded."
        return None if any(owner.values[key] for key in Ammo.keys(weapon)) else f"{weapon.name} is full."

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        weapon, _, fight = drawn(self.use(fight))
        with handling(weapon, self.who, chance):
            chance.say("{who} reloads {weapon}.", who=self.who, weapon=weapon.name)
        return Outcome(fight.apply(self.who, *(SetValue(key, 0) for key in Ammo.keys(weapon))))


class Prepare(WeaponAction):
    """Start to prepare a weapon that has Activation. Using any weapon meanwhile breaks it off."""

    id = "prepare"

    def own_refusal(self, fight: Fight) -> str | None:
        use = self.use(fight)
        if not (activation := use.weapon.find(Activation)):
            return f"{use.weapon.name} has no Activation limiter, and needs no preparing."
        if not (unusable := activation.why_unusable(use)):
            return f"{use.weapon.name} is already prepared."
        return None if unusable.remedy == self.id else f"{use.weapon.name} {unusable.reason}."

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        weapon, _, fight = drawn(self.use(fight))
        activation = weapon.find(Activation)
        rounds = activation.rounds if activation else 1
        template = "{who} prepares {weapon}, which takes {span}."
        with handling(weapon, self.who, chance):
            chance.say(template, who=self.who, weapon=weapon.name, span=span_text(rounds))
        entry = AgendaEntry(
            fight.start_of_turn(self.who, rounds), READY, f"{weapon.name} is ready", (weapon.name,)
        )
        return Outcome(fight.apply(self.who, Schedule(entry)))


class _RestoreWeapon(WeaponAction):
    """Ends a condition that keeps one weapon from being used."""

    condition: ClassVar[str]
    needless: ClassVar[str]
    sentence: ClassVar[str]

    def completed(self, fight: Fight) -> Self:
        owner = fight.combatants[self.who]
        afflicted = owner.condition(self.condition)
        if self.weapon is None and afflicted and afflicted.detail in owner.sheet.by_name:
            return self.model_copy(update={"weapon": afflicted.detail})
        return self

    def own_refusal(self, fight: Fight) -> str | None:
        weapon, owner, _ = self.use(fight)
        return (
            None if condition_about(owner, self.condition, weapon.name) else f"{weapon.name} {self.needless}."
        )

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        weapon, _, fight = drawn(self.use(fight))
        with handling(weapon, self.who, chance):
            chance.say(self.sentence, who=self.who, weapon=weapon.name)
        return Outcome(fight.apply(self.who, Cure(self.condition, weapon.name), Cure(self.condition, "")))


class ClearJam(_RestoreWeapon):
    """Clear a jammed weapon."""

    id = "clear-jam"
    condition = JAMMED
    needless = "is not jammed"
    sentence = "{who} clears the jam in {weapon}."


class PickUp(_RestoreWeapon):
    """Pick up a weapon after being disarmed."""

    id = "pick-up"
    condition = DISARMED
    needless = "has not been dropped"
    sentence = "{who} picks up {weapon}."


class ForceField(TurnAction):
    """Switch a Force Field off, where it regains a level each round, or on again."""

    id = "force-field"
    cost = Cost.OWN_TURN

    def own_refusal(self, fight: Fight) -> str | None:
        fighter = fight.combatants[self.who]
        if (off := fighter.condition(FIELD_OFF)) and off.ends:
            return f"{self.who} used a Fieldless weapon, so the Force Field is off until their next turn."
        return None if fighter.sheet.force_field else f"{self.who} has no Force Field."

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        fighter = fight.combatants[self.who]
        if fighter.has(FIELD_OFF):
            chance.say("{who} switches the Force Field on.", who=self.who)
            return Outcome(fight.apply(self.who, Cure(FIELD_OFF), Cancel(FIELD_RECOVERY)))
        chance.say("{who} switches the Force Field off.", who=self.who)
        return Outcome(
            fight.apply(self.who, *lower_field(fighter, fight.start_of_turn(self.who), until=None))
        )
