"""Stat rolls, healing, cures, and letting time pass."""

from typing import Self

from fracas.core.actions import Action, Choices, CombatantAction, Cost, WeaponName, Who
from fracas.core.agenda import expire_at_slot, run_until, soonest
from fracas.core.chance import Chance
from fracas.core.combatant import Phase, When
from fracas.core.conditions import without_conditions
from fracas.core.effects import SetValue
from fracas.core.errors import InvalidInput, in_field
from fracas.core.fight import Fight
from fracas.core.gm_actions import among, chosen
from fracas.core.names import match
from fracas.core.outcome import Outcome
from fracas.core.spec import Amount, Data, LenientEnum, Modifier, Name, Rank
from fracas.core.wording import as_words
from fracas.games.besm.attack import Edge
from fracas.games.besm.clock import DAY, HOUR, MINUTE, later, span_text
from fracas.games.besm.condition_names import DEAD
from fracas.games.besm.deeds.footwork import MOVED
from fracas.games.besm.recovery import recovering
from fracas.games.besm.rolls import AVERAGE, StatRoll
from fracas.games.besm.stats import HEALTH, Stat, helpless
from fracas.games.besm.traits.accuracy import Potent
from fracas.games.besm.wielding import chosen_weapon
from fracas.games.besm.wounds import INCURABLE, UNCURED, can_be_treated, can_heal, mend, untag, wounds

_INCURABLE = "incurable"


class Check(CombatantAction):
    """Make a Stat or Skill roll against a Target Number."""

    id = "check"
    cost = Cost.FREE
    gm_fields = ("target_number", "edge", "movement")

    stat: Stat = Stat.BODY
    """The Stat to roll."""
    target_number: Rank = AVERAGE
    """12 is average, 15 difficult and 18 challenging."""
    bonus: Modifier = 0
    """A Skill's Level, or any other addition."""
    edge: Edge = 0
    """1 minor, 2 major. An obstacle is negative."""
    weapon: WeaponName | None = None
    """A Potent weapon that helps."""
    movement: bool | None = None
    """Whether it takes movement, which a Tangle hinders. By default only a Body roll does."""

    @property
    def takes_movement(self) -> bool:
        return self.stat is Stat.BODY if self.movement is None else self.movement

    def refusal(self, fight: Fight) -> str | None:
        if self.takes_movement and (why := helpless(fight.combatants[self.who])):
            return f"{self.who} is {why}, and can make no roll that takes movement."
        return None

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        fighter, bonus = fight.combatants[self.who], self.bonus
        if self.weapon and (potent := chosen_weapon(fighter, self.weapon).find(Potent)):
            chance.note("Potent", "+{bonus} from {weapon}", self.who, bonus=potent.ranks, weapon=self.weapon)
            bonus += potent.ranks
        elif self.weapon:
            chance.ignore("Potent", "{weapon} is not Potent", shows=self.who, weapon=self.weapon)
        roll = StatRoll("Check", str(self.stat), self.target_number, self.edge, bonus, self.takes_movement)
        failed = roll.fails(fighter, chance)
        template = "{who} fails a {stat} roll." if failed else "{who} makes a {stat} roll."
        chance.say(template, who=self.who, stat=self.stat.capitalize())
        return Outcome(fight, hit=not failed)


class Means(LenientEnum):
    HEALING = "healing"
    REGENERATION = "regeneration"
    DRUGS = "drugs"
    TECHNOLOGY = "technology"
    REPAIR = "repair"


class Heal(Action):
    """Restore Health. Only a repair mends Incurable 1 or 2, and nothing mends 3 or an uncured poison."""

    id = "heal"
    cost = Cost.FREE
    referee_only = True

    target: Who
    """Who is healed."""
    points: Amount
    """The most Health that it restores."""
    means: Means = Means.HEALING
    """How it is done."""

    def refusal(self, fight: Fight) -> str | None:
        return f"{self.target} is dead." if fight.combatants[self.target].has(DEAD) else None

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        heals = can_heal if self.means is Means.REPAIR else can_be_treated
        patient = fight.combatants[self.target]
        chance.say("{who} is treated with {means}.", who=self.target, means=self.means)
        for tags, amount in wounds(patient, HEALTH).items():
            if not heals(tags):
                rule = "Continuing" if UNCURED in tags else "Incurable"
                template = "{amount} of the damage cannot be restored by {means}"
                chance.note(rule, template, shows=self.target, amount=amount, means=self.means)
        return Outcome(fight.put(mend(patient, HEALTH, self.points, heals)))


class CureEffect(Action):
    """End a lasting effect: neutralise Continuing, cure a contagion, or supply Incurable's special cure."""

    id = "cure"
    cost = Cost.FREE
    referee_only = True

    target: Who
    """Who is cured."""
    effect: Name
    """One of their conditions, or "incurable" to let such wounds heal."""

    @classmethod
    def choices(cls, fight: Fight, field: str, given: Data) -> Choices | None:
        patients = chosen(fight, {"who": given.get("target")})
        held = (condition.name for each in patients for condition in each.conditions)
        return among((*held, _INCURABLE)) if field == "effect" else None

    def completed(self, fight: Fight) -> Self:
        conditions = dict.fromkeys(each.name for each in fight.combatants[self.target].conditions)
        with in_field("effect"):
            return self.model_copy(update={"effect": match("effect", self.effect, [*conditions, _INCURABLE])})

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        ended = [each for each in fight.combatants[self.target].conditions if each.name == self.effect]
        patient = without_conditions(fight, self.target, ended, chance).combatants[self.target]
        if self.effect == _INCURABLE:
            patient = untag(patient, *INCURABLE)
        chance.say("{who} is cured: {effect} ends.", who=self.target, effect=as_words(self.effect))
        return Outcome(fight.put(recovering(patient, fight.time, fight.setting.rules)))


class PassTime(Action):
    """Let time pass with nobody acting. Wounds heal, poisons work, and the same turn is then taken afresh."""

    id = "pass-time"
    cost = Cost.FREE
    referee_only = True

    rounds: Rank = 0
    """Rounds, 20 to the minute."""
    minutes: Rank = 0
    """Minutes, besides those."""
    hours: Rank = 0
    """Hours, besides those."""
    days: Rank = 0
    """Days, besides those."""

    @property
    def span(self) -> int:
        return self.rounds + self.minutes * MINUTE + self.hours * HOUR + self.days * DAY

    def completed(self, fight: Fight) -> Self:
        if not self.span:
            raise InvalidInput("say how long: give rounds, minutes, hours or days.")
        return self

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        chance.say("Time passes: {span}.", span=span_text(self.span))
        until = later(fight.time, self.span)
        # The clock jumps from one entry to the next, so an idle year costs no more than an idle round.
        fight = _all_recovering(fight)
        while (when := soonest(fight)) is not None and when <= until:
            fight = chance.stage(_run_to, fight, when)
        fight = expire_at_slot(run_until(fight, until, chance), chance)
        for who in fight.combatants:
            if who not in fight.turn.waiting:
                phase = Phase.TURN_START if who == fight.turn.who else Phase.TURN_END
                fight = run_until(fight, When(fight.time, phase), chance, only=who)
        if fight.turn.who:
            fight = fight.apply(fight.turn.who, SetValue(MOVED, 0))
        return Outcome(fight._replace(turn=fight.turn._replace(acted=False)))


def _run_to(fight: Fight, when: When, chance: Chance) -> Fight:
    return _all_recovering(run_until(fight, when, chance))


def _all_recovering(fight: Fight) -> Fight:
    hurt = (each for each in fight.combatants.values() if each.harm)
    return fight.put(*(recovering(each, fight.time, fight.setting.rules) for each in hurt))
