"""Healing by the rules: stimpacks, repair patches, Medicine, and recovery after a fight."""

from typing import Self

from fracas.core.actions import Choices, CombatantAction, Cost, Who
from fracas.core.chance import Chance
from fracas.core.effects import AddValue, Heal, SetValue
from fracas.core.errors import in_field
from fracas.core.fight import Fight
from fracas.core.gm_actions import among
from fracas.core.names import match
from fracas.core.outcome import Outcome
from fracas.core.spec import Data, Name
from fracas.core.wording import added_up
from fracas.games.starwars import state
from fracas.games.starwars.actions.check import CheckAction, roll_check
from fracas.games.starwars.actions.maneuver import Maneuver
from fracas.games.starwars.checks import AVERAGE, EASY, HARD, HiddenChange, better_skill
from fracas.games.starwars.crew import distance_to_touch
from fracas.games.starwars.criticals.roll import ALL_CRITICALS, healed, suffered
from fracas.games.starwars.dice import DiceChange
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import Skill
from fracas.games.starwars.state import Fighter, HealWounds
from fracas.games.starwars.supplies import has_kit
from fracas.games.starwars.terms import ENGAGED, STRAIN, WOUNDS
from fracas.games.starwars.traits import healing as talents

_MOST_IN_A_DAY = 5
_FIRST_STIMPACK, _REPAIR_PATCH = 5, 3


def _why_not_treated(fight: Fight[Sheet], who: str, patient: Fighter) -> str | None:
    if patient.sheet.vehicle or patient.has("dead"):
        return f"{patient.name} is {'a vehicle' if patient.sheet.vehicle else 'dead'}, and cannot be healed."
    if distance_to_touch(fight, who, patient.name) != ENGAGED:
        return f"{who} is not engaged with {patient.name}. Move there first."
    return None


class _UseSupply(Maneuver):
    patient: Who | None = None
    """Who is healed. By default it is the user, and anyone else must be engaged."""

    def _patient(self, fight: Fight[Sheet]) -> Fighter:
        return fight.combatants[self.patient or self.who]

    def _why_not(self, fight: Fight[Sheet], supply: str, left: int) -> str | None:
        patient = self._patient(fight)
        if left <= 0:
            return f"{self.who} has no {supply}."
        if reason := _why_not_treated(fight, self.who, patient):
            return reason
        if patient.values[state.DOSES] >= _MOST_IN_A_DAY:
            return f"{patient.name} has had five today, and another {supply} does nothing."
        if not patient.harm[WOUNDS]:
            return f"{patient.name} has no wounds."
        helps = patient.after(HealWounds(1)).harm != patient.harm
        return None if helps else f"Only the fallen of {patient.name} have wounds, and none comes back."

    def _heal(
        self, fight: Fight[Sheet], supply: str, used: str, usual: int, bonus: int, chance: Chance
    ) -> Fight[Sheet]:
        patient = self._patient(fight).name
        template = "{who} uses a {supply}." if patient == self.who else "{who} uses a {supply} on {patient}."
        chance.say(template, who=self.who, supply=supply, patient=patient)
        terms = added_up((usual, supply), (bonus, "talent"))
        chance.note(supply.capitalize(), "wounds healed: {terms}", shows=(self.who, patient), terms=terms)
        fight = fight.apply(self.who, AddValue(used))
        return fight.apply(patient, HealWounds(usual + bonus), AddValue(state.DOSES))


class Stimpack(_UseSupply):
    """Use a stimpack. It heals 5 wounds, and 1 less for each that the patient has had today."""

    id = "stimpack"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        if (patient := self._patient(fight)).sheet.droid:
            return f"{patient.name} is a droid. Use a repair patch."
        return self._why_not(fight, "stimpack", state.stimpacks_left(fighter))

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        usual = max(0, _FIRST_STIMPACK - self._patient(fight).values[state.DOSES])
        bonus = fighter.sheet.ranks_in(talents.StimpackSpecialization)
        return self._heal(fight, "stimpack", state.STIMPACKS_USED, usual, bonus, chance)


class RepairPatch(_UseSupply):
    """Use a repair patch. It heals a droid 3 wounds, five times a day."""

    id = "repair-patch"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        if not (patient := self._patient(fight)).sheet.droid:
            return f"{patient.name} is not a droid. Use a stimpack."
        return self._why_not(fight, "repair patch", state.repair_patches_left(fighter))

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        bonus = fighter.sheet.ranks_in(talents.RepairPatchSpecialization)
        return self._heal(fight, "repair patch", state.REPAIR_PATCHES_USED, _REPAIR_PATCH, bonus, chance)


class Medicine(CheckAction):
    """Treat wounds or a critical with Medicine, or on a droid with Mechanics."""

    id = "medicine"
    gm_fields = ("kit",)

    patient: Who | None = None
    """Who is treated. By default it is the medic, and anyone else must be engaged."""
    critical: Name | None = None
    """A critical to treat, in place of wounds."""
    kit: bool | None = None
    """Whether a medpac or tool kit is at hand. By default the medic's gear says."""

    @classmethod
    def is_usual(cls, fight: Fight[Sheet], who: str) -> bool:
        return state.rank(fight.combatants[who], "Medicine") > 0

    @classmethod
    def choices(cls, fight: Fight[Sheet], field: str, given: Data) -> Choices | None:
        patient = fight.combatants.get(str(given.get("patient") or given.get("who") or fight.turn.who))
        return among(suffered(patient)) if field == "critical" and patient else None

    def completed(self, fight: Fight[Sheet]) -> Self:
        known = suffered(fight.combatants[self.patient or self.who])
        with in_field("critical"):
            return self.model_copy(
                update={"critical": self.critical and match("critical", self.critical, known)}
            )

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        patient = fight.combatants[self.patient or self.who]
        if patient.values[state.TREATED] and not self.critical:
            return f"{patient.name} has already been treated in this encounter."
        return super().refusal(fight) or _why_not_treated(fight, self.who, patient)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        medic, patient = fight.combatants[self.who].sheet, fight.combatants[self.patient or self.who]
        name, droid = patient.name, patient.sheet.droid
        usable = set(medic.gear).difference(state.unusable_gear(fight.combatants[self.who]))
        kit = has_kit(usable, droid) if self.kit is None else self.kit
        task = [
            self._difficulty(patient),
            DiceChange("On oneself", difficulty=2 * (name == self.who)),
            DiceChange("No kit", difficulty=int(not kit)),
        ]
        skill = Skill("Mechanics" if droid else "Medicine")
        fight, result = roll_check(fight, self.who, skill, task, self.destiny, chance)
        passed = result.success > 0
        chance.say(
            "{who} {verb} {patient}.",
            who=self.who,
            verb="treats" if passed else "fails to treat",
            patient="their own injuries" if name == self.who else name,
        )
        if self.critical:
            chance.ruling("Critical", "each one may be treated only once a week", shows=())
            return Outcome(
                fight.put(healed(fight.combatants[name], self.critical)) if passed else fight, passed
            )
        fight = fight.apply(name, SetValue(state.TREATED, 1))
        if not passed:
            return Outcome(fight, False)
        surgeon, physician = (
            0 if droid else medic.ranks_in(each) for each in (talents.Surgeon, talents.Physician)
        )
        advantage = max(0, result.advantage)
        wounds = added_up((result.success, "success"), (surgeon, talents.Surgeon.name))
        strain = added_up((advantage, "advantage"), (physician, talents.Physician.name))
        chance.note(
            skill.name,
            "wounds healed: {wounds}; strain: {strain}",
            shows=self.who,
            wounds=wounds,
            strain=strain or 0,
        )
        return Outcome(
            fight.apply(name, HealWounds(result.success + surgeon), Heal(STRAIN, advantage + physician)), True
        )

    def _difficulty(self, patient: Fighter) -> DiceChange:
        if self.critical:
            return DiceChange(self.critical, difficulty=ALL_CRITICALS[self.critical].severity)
        wounds, threshold = (
            patient.harm[patient.sheet.wound_track],
            state.threshold(patient, patient.sheet.wound_track),
        )
        difficulty = HARD if wounds > threshold else AVERAGE if 2 * wounds > threshold else EASY
        return HiddenChange("The patient's wounds", difficulty=difficulty)


class Recover(CombatantAction):
    """Recover 1 strain per success after the fight, with the better of Discipline and Cool."""

    id = "recover"
    cost = Cost.FREE

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        fighter = fight.combatants[self.who]
        if fight.foes(self.who):
            return "The fight is not over yet."
        if fighter.values[state.RECOVERED]:
            return f"{self.who} has already recovered from this fight."
        return _why_not_treated(fight, self.who, fighter)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        fighter = fight.combatants[self.who]
        skill = better_skill(fighter, Skill("Discipline"), Skill("Cool"))
        fight, result = roll_check(fight, self.who, skill, [], False, chance, is_action=False)
        chance.say("{who} recovers from the fight.", who=self.who)
        if wounds := min(max(0, result.advantage), fighter.sheet.ranks_in(talents.HardBoiled)):
            chance.note(talents.HardBoiled.name, "wounds healed: {wounds}", shows=self.who, wounds=wounds)
        gains = Heal(STRAIN, max(0, result.success)), HealWounds(wounds), SetValue(state.RECOVERED, 1)
        return Outcome(fight.apply(self.who, *gains), result.success > 0)


class Rest(CombatantAction):
    """Rest for a night. It heals 1 wound, and starts a new day for stimpacks and repair patches."""

    id = "rest"
    cost = Cost.FREE
    gm_only = True

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        return _why_not_treated(fight, self.who, fight.combatants[self.who])

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        chance.say("{who} rests for a night.", who=self.who)
        new_day = SetValue(state.DOSES, 0), SetValue(state.TREATED, 0)
        return Outcome(fight.apply(self.who, HealWounds(1), *new_day))
