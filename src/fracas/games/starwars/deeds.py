"""The actions besides attacking: struggles, other checks, spoofing, and the game master's healing."""

from typing import Self

from fracas.core.actions import Choices, CombatantAction, Cost, WeaponName
from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import AddValue, Cure, Effect, SetValue
from fracas.core.effects import Heal as Recover
from fracas.core.errors import InvalidInput, in_field
from fracas.core.fight import Fight
from fracas.core.gm_actions import among, chosen
from fracas.core.names import match
from fracas.core.outcome import Outcome
from fracas.core.spec import Amount, Data, LenientEnum, Name, Rank
from fracas.core.wording import counted, possessive
from fracas.games.starwars import criticals
from fracas.games.starwars.checks import AVERAGE, EASY, HARD, attempt_check, rank
from fracas.games.starwars.dice import Change
from fracas.games.starwars.fire import BURNING, Extinguish, unquenchable
from fracas.games.starwars.pool import handling
from fracas.games.starwars.readiness import weapon_of
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import PILOTING, SKILLS, read_skill
from fracas.games.starwars.state import AMMO_USED, CRITICALS, DESTROYED, WEAR, Fighter, Note, wear
from fracas.games.starwars.terms import TRACKS, WEAR_STEPS
from fracas.games.starwars.weapon import SkillName


class _Effort(CombatantAction):
    """An action that is one skill check."""

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        fighter = fight.combatants[self.who]
        if fighter.has("staggered"):
            return f"{self.who} is staggered, and cannot take an action."
        return self.needless(fighter)

    def needless(self, fighter: Fighter) -> str | None:
        return None

    def try_to(
        self,
        fight: Fight[Sheet],
        aim: str,
        skill: str,
        task: list[Change],
        gains: list[Effect],
        chance: Chance,
    ) -> Outcome:
        fighter, succeeded = attempt_check(fight.combatants[self.who], read_skill(skill), task, chance)
        chance.say(
            "{who} {result} to {aim}.", who=self.who, result="manages" if succeeded else "fails", aim=aim
        )
        return Outcome(fight.put(fighter.after(*gains) if succeeded else fighter), succeeded)


class BreakFree(_Effort):
    """Break free of Ensnare, with a Hard Athletics check."""

    id = "break-free"

    def needless(self, fighter: Fighter) -> str | None:
        return None if fighter.has("immobilized") else f"{self.who} is not immobilized."

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        task = Change("Hard", difficulty=HARD)
        return self.try_to(fight, "break free", "Athletics", [task], [Cure("immobilized")], chance)


class Ground(LenientEnum):
    HARD = "hard"
    SOFT = "soft"


class PutOut(_Effort):
    """Roll on the ground to put out a fire, with a Coordination check."""

    id = "put-out"
    gm_fields = ("ground",)

    ground: Ground = Ground.HARD
    """Average on hard ground, such as a deck, and Easy on soft."""

    def needless(self, fighter: Fighter) -> str | None:
        return unquenchable(fighter)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        task = Change(
            f"{self.ground.title()} ground", difficulty=AVERAGE if self.ground is Ground.HARD else EASY
        )
        outcome = self.try_to(fight, "put out the fire", "Coordination", [task], [Extinguish()], chance)
        if outcome.hit and outcome.fight.combatants[self.who].has(BURNING):
            chance.say("The chemical burn goes on.")
        return outcome


class Escape(_Effort):
    """Escape a tractor beam, with a Piloting check against its rating."""

    id = "escape"

    def needless(self, fighter: Fighter) -> str | None:
        return None if fighter.has("tractored") else f"{self.who} is not held by a tractor beam."

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        fighter = fight.combatants[self.who]
        beam, nimble = fighter.condition("tractored"), fighter.sheet.handling
        rating = max(1, beam.value if beam else 0)
        task = Change(
            "Tractor and handling" if nimble else "Tractor", max(0, nimble), max(0, -nimble), rating
        )
        skill = max(PILOTING, key=lambda name: rank(fighter, name))
        return self.try_to(fight, "escape the beam", skill, [task], [Cure("tractored")], chance)


class SkillCheck(_Effort):
    """Make any other skill check, with all that injuries and conditions do to it."""

    id = "check"
    gm_fields = ("difficulty", "upgrade_difficulty")

    skill: SkillName
    """Any skill: "Athletics", "Piloting (Space)"."""
    difficulty: Rank = AVERAGE
    """Difficulty dice."""
    boost: Rank = 0
    """Boost dice to add."""
    setback: Rank = 0
    """Setback dice to add."""
    upgrade: Rank = 0
    """Upgrades of its dice, as for a Destiny point."""
    upgrade_difficulty: Rank = 0
    """Upgrades of the difficulty."""
    weapon: WeaponName | None = None
    """One that the check uses, whose weight, make and damage then count."""

    @classmethod
    def choices(cls, fight: Fight[Sheet], field: str, given: Data) -> Choices | None:
        # A characteristic in brackets is allowed too.
        return among(SKILLS, closed=False) if field == "skill" else None

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        task = Change(
            "The task", self.boost, self.setback, self.difficulty, self.upgrade, self.upgrade_difficulty
        )
        fighter = fight.combatants[self.who]
        tool = handling(fighter, weapon_of(fighter, self.weapon)) if self.weapon else ()
        return self.try_to(fight, f"pass the {self.skill} check", self.skill, [task, *tool], [], chance)


class Spoof(CombatantAction):
    """Use a countermeasure, which adds defense against Guided weapons until the next round ends."""

    id = "spoof"
    cost = Cost.FREE
    gm_fields = ("defense",)

    defense: Rank = 1
    """How much it adds."""

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        chance.say("{who} spoofs guided weapons.", who=self.who)
        chance.ruling(
            "Spoofing",
            "defense +{defense}, if the countermeasure suits",
            shows=self.who,
            defense=self.defense,
        )
        spoofing = [Note(Condition("spoofing", fight.end_of_round(1), self.defense))] if self.defense else []
        return Outcome(fight.apply(self.who, Cure("spoofing"), *spoofing))


_OLD = "old"


def _healable(fighter: Fighter) -> list[str]:
    named = criticals.suffered(fighter)
    return [*named, *([_OLD] if fighter.values[CRITICALS] > sum(named.values()) else [])]


class Heal(CombatantAction):
    """Heal or repair a combatant: harm on any track, or one critical."""

    id = "heal"
    cost = Cost.FREE
    referee_only = True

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
            fighter = fighter.after(Recover(fight.game.track_for(fighter, track.id), getattr(self, track.id)))
        chance.say(
            "{who} is {tended}.", who=self.who, tended="repaired" if fighter.sheet.vehicle else "tended"
        )
        if self.critical:
            chance.note("Critical", "{name} is removed", shows=(), name=self.critical)
            fighter = criticals.healed(fighter, None if self.critical == _OLD else self.critical)
        return Outcome(fight.put(fighter))


class Repair(CombatantAction):
    """Repair a damaged item."""

    id = "repair"
    cost = Cost.FREE
    referee_only = True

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
    referee_only = True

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


DEEDS = (BreakFree, PutOut, Escape, Spoof, SkillCheck, Heal, Repair, Restock)
