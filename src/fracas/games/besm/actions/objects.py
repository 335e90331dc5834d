"""Attacks on things that do not defend: an entanglement, and a shot in flight."""

from typing import Self

from fracas.core.actions import Who
from fracas.core.chance import Chance
from fracas.core.effects import Cure
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.spec import Rank
from fracas.games.besm.actions.base import WeaponAction
from fracas.games.besm.attack.damage import splash
from fracas.games.besm.attack.wielding import damage_to_object, drawn, jam, pay, weapon_refusal
from fracas.games.besm.codecs import ARRIVAL, ShotInFlight
from fracas.games.besm.dice import AVERAGE, MAJOR, counted_edge
from fracas.games.besm.distances import too_far
from fracas.games.besm.state import LOOSENED, TANGLED
from fracas.games.besm.traits.hooks import WeaponUse
from fracas.games.besm.weapons.saved import flying_weapon

STOPPING_DAMAGE = 10
"""For each Level of a Stoppable weapon."""


class BreakFree(WeaponAction):
    """Deal a weapon's damage to an entanglement, one's own or another's. It needs no roll."""

    id = "break-free"
    gm_fields = ("loosen",)

    target: Who | None = None
    """Who is tangled. By default the one who acts."""
    loosen: bool = False
    """If it is damaged but holds, its obstacle becomes a minor one."""

    def own_refusal(self, fight: Fight) -> str | None:
        use, target = self.use(fight), self.target or self.who
        if not fight.combatants[target].has(TANGLED):
            return f"{target} is not tangled."
        return _aiming_refusal(use) or too_far(
            fight, self.who, target, use.owner.sheet.reach_with(use.weapon)
        )

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        use, target = drawn(self.use(fight)), self.target or self.who
        damage = damage_to_object(use, chance)
        fight = _fire(use, damage, chance)
        victim = fight.combatants[target]
        tangle = victim.condition(TANGLED)
        if not tangle or damage >= tangle.value:
            chance.say("{target} is cut free.", target=target)
            return Outcome(fight.apply(target, Cure(TANGLED)), hit=True)
        chance.say("{who} hacks at the entanglement, but it holds.", who=self.who)
        template = "the entanglement has {health} Health left"
        chance.note("Tangle", template, shows=(self.who, target), health=tangle.value - damage)
        if damage and not self.loosen and not tangle.detail:
            chance.ruling("Tangle", "the game master may loosen it, to a minor obstacle", shows=())
        cut = tangle._replace(
            value=tangle.value - damage, detail=LOOSENED if self.loosen and damage else tangle.detail
        )
        conditions = tuple(cut if each is tangle else each for each in victim.conditions)
        return Outcome(fight.put(victim._replace(conditions=conditions)), hit=False)


class Intercept(WeaponAction):
    """Attack a Stoppable shot in flight, at a major obstacle. 10 damage for each of its Levels stops it."""

    id = "intercept"
    gm_fields = ("target_number",)

    shooter: Who | None = None
    """Whose shot. By default, the foe's that will arrive first, unless it is Inconspicuous."""
    target_number: Rank = AVERAGE
    """What the attack roll must meet."""

    def completed(self, fight: Fight) -> Self:
        side = fight.combatants[self.who].side
        shooters = (
            [self.shooter] if self.shooter else [c.name for c in fight.combatants.values() if c.side != side]
        )
        flying = [
            (entry.when, who)
            for who in shooters
            if (entry := fight.combatants[who].coming(ARRIVAL))
            and (self.shooter or not flying_weapon(fight, entry).inconspicuous)
        ]
        if not flying:
            raise InvalidInput("there is no such Stoppable shot in flight.", field="shooter")
        return self.model_copy(update={"shooter": min(flying)[1]})

    def own_refusal(self, fight: Fight) -> str | None:
        return _aiming_refusal(self.use(fight))

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        shooter = self.shooter or self.who
        if not (entry := fight.combatants[shooter].coming(ARRIVAL)):
            return Outcome(fight, hit=False)
        flight = ShotInFlight.decode(entry.data)
        missile = flying_weapon(fight, entry)
        use = drawn(self.use(fight))
        damage = damage_to_object(use, chance)
        taken = flight.damage_taken + damage
        chance.ruling(
            "Stoppable", "the game master sets the Target Number, and says if it is in range", shows=()
        )
        hit = self.meets(
            fight, self.target_number, counted_edge("Stoppable", -MAJOR, "the attack", chance), chance
        )
        if not hit:
            chance.say("{who} misses {missile}.", who=self.who, missile=missile.name)
            return Outcome(jam(use) if hit is None else _fire(use, damage, chance), hit=False)
        needed = STOPPING_DAMAGE * missile.design.level
        chance.note(
            "Stoppable", "it has taken {taken} of {needed}", (self.who, shooter), taken=taken, needed=needed
        )
        template = "{who} stops {missile}." if taken >= needed else "{who} hits {missile}, but it flies on."
        chance.say(template, who=self.who, missile=missile.name)
        fight = _fire(use, damage, chance)
        owner = fight.combatants[shooter]
        place = owner.due.index(entry)
        damaged = (
            () if taken >= needed else (entry._replace(data=flight._replace(damage_taken=taken).encode()),)
        )
        return Outcome(
            fight.put(owner._replace(due=(*owner.due[:place], *damaged, *owner.due[place + 1 :]))), hit=True
        )


def _fire(use: WeaponUse, damage: int, chance: Chance) -> Fight:
    return splash(pay(use, chance), use.weapon, damage, use.owner.name, (), chance)


def _aiming_refusal(use: WeaponUse) -> str | None:
    if use.weapon.is_aimed:
        return weapon_refusal(use)
    return f"{use.weapon.name} cannot be aimed, as no Linked, Trap or Ingest weapon can. Use another."
