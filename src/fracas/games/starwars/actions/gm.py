"""The game master heals, repairs and restocks."""

from typing import Self

from fracas.core.actions import Choices, CombatantAction, Cost, WeaponName
from fracas.core.chance import Chance
from fracas.core.effects import AddValue, Heal, SetValue
from fracas.core.errors import InvalidInput, in_field
from fracas.core.fight import Fight
from fracas.core.gm_actions import among, chosen
from fracas.core.names import match
from fracas.core.outcome import Outcome
from fracas.core.spec import Amount, Data, Name, Rank
from fracas.core.wording import counted, possessive
from fracas.games.starwars.criticals.roll import healed, suffered
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import AMMO_USED, CRITICALS, DESTROYED, WEAR, Fighter, wear
from fracas.games.starwars.terms import TRACKS, WEAR_STEPS
from fracas.games.starwars.weapons.readiness import weapon_of

_OLD = "old"


def _healable(fighter: Fighter) -> list[str]:
    named = suffered(fighter)
    return [*named, *([_OLD] if fighter.values[CRITICALS] > sum(named.values()) else [])]


class HealCombatant(CombatantAction):
    """Heal or repair a combatant: harm on any track, or one critical."""

    id = "heal"
    cost = Cost.FREE
    gm_only = True

    wounds: Amount = 0
    strain: Amount = 0
    hull: Amount = 0
    system: Amount = 0
    critical: Name | None = None
    """The name of a critical to remove, or "old" for one that it came with."""

    @classmethod
    def choices(cls, fight: Fight[Sheet], field: str, given: Data) -> Choices | None:
        names = (name for each in chosen(fight, given) for name in _healable(each))
        return among(names) if field == "critical" else None

    def completed(self, fight: Fight[Sheet]) -> Self:
        if self.critical is None:
            if not any(getattr(self, track.id) for track in TRACKS):
                raise InvalidInput("say what to heal: wounds, strain, hull, system or critical.")
            return self
        known = _healable(fight.combatants[self.who])
        with in_field("critical"):
            return self.model_copy(update={"critical": match("critical", self.critical, known)})

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        fighter = fight.combatants[self.who]
        for track in TRACKS:
            fighter = fighter.after(Heal(fight.game.track_for(fighter, track.id), getattr(self, track.id)))
        chance.say(
            "{who} is {tended}.", who=self.who, tended="repaired" if fighter.sheet.vehicle else "tended"
        )
        if self.critical:
            chance.note("Critical", "{name} is removed", shows=(), name=self.critical)
            fighter = healed(fighter, None if self.critical == _OLD else self.critical)
        return Outcome(fight.put(fighter))


class Repair(CombatantAction):
    """Repair a damaged item."""

    id = "repair"
    cost = Cost.FREE
    gm_only = True

    item: Name
    """A weapon, or a piece of gear."""
    steps: Rank = DESTROYED
    """Steps of damage to mend. By default all."""

    @classmethod
    def choices(cls, fight: Fight[Sheet], field: str, given: Data) -> Choices | None:
        damaged = (item for each in chosen(fight, given) for item in each.sheet.items if wear(each, item))
        return among(damaged) if field == "item" else None

    def completed(self, fight: Fight[Sheet]) -> Self:
        with in_field("item"):
            return self.model_copy(update={"item": fight.combatants[self.who].sheet.item_named(self.item)})

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        steps = wear(fight.combatants[self.who], self.item)
        if steps == DESTROYED:
            return f"{self.item} is destroyed, and beyond repair."
        return None if steps else f"{self.item} is not damaged."

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        fighter = fight.combatants[self.who]
        left = max(0, wear(fighter, self.item) - self.steps)
        chance.say("{whose} {item} is repaired.", whose=possessive(self.who), item=self.item)
        chance.note("Repair", "{item}: {wear}", shows=self.who, item=self.item, wear=WEAR_STEPS[left])
        return Outcome(fight.apply(self.who, SetValue(WEAR + self.item, left)))


class Restock(CombatantAction):
    """Add to the ammunition of a weapon that counts its `ammo`."""

    id = "restock"
    cost = Cost.FREE
    gm_only = True

    weapon: WeaponName | None = None
    """By default the one in hand."""
    ammo: Amount | None = None
    """Rounds to add. By default, all that it has used."""

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        weapon = weapon_of(fight.combatants[self.who], self.weapon)
        return f"{weapon.name} has no ammo to count, so it has enough." if weapon.ammo is None else None

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        fighter = fight.combatants[self.who]
        name = weapon_of(fighter, self.weapon).name
        added = max(0, fighter.values[AMMO_USED + name]) if self.ammo is None else self.ammo
        chance.say("{who} restocks {weapon}.", who=self.who, weapon=name)
        chance.note("Restock", "{rounds} added", shows=self.who, rounds=counted(added, "round"))
        return Outcome(fight.apply(self.who, AddValue(AMMO_USED + name, -added)))
