"""What passes between two who touch: an Aura's harm, and contagion."""

from fracas.core.chance import Chance
from fracas.core.fight import Fight
from fracas.games.besm.condition_names import CONTAGIOUS
from fracas.games.besm.damage import strike
from fracas.games.besm.stats import condition_about
from fracas.games.besm.traits.hooks import Use
from fracas.games.besm.weapon import remembered
from fracas.games.besm.wielding import blow_now, blow_of, lack, pay


def touch(fight: Fight, one: str, other: str, chance: Chance, spare: bool | None = None) -> Fight:
    """It is the same moment for both, so each strikes as they were before it.

    `spare` is a Selective Aura's choice: by default it spares its own side.
    """
    before = fight
    for who, toucher in ((other, one), (one, other)):
        owner, victim = before.combatants[who], before.combatants[toucher]
        for aura in owner.sheet.auras:
            shows = who if aura.inconspicuous else ()
            if "spare" in aura.allows and (owner.side == victim.side if spare is None else spare):
                chance.ignore("Selective", "{aura} spares {who}", shows, aura=aura.name, who=toucher)
            elif lacking := lack(Use(aura, owner, before)):
                chance.ignore("Aura", "{aura} {reason}", shows=who, aura=aura.name, reason=lacking.reason)
            else:
                chance.note("Aura", "{aura} strikes {who} at a touch", shows, aura=aura.name, who=toucher)
                blow = blow_of(Use(aura, owner, before), owner, chance)
                fight = strike(pay(Use(aura, fight.combatants[who], fight), chance), toucher, blow, chance)
        for carried in owner.conditions:
            # One that the game master added by hand has no weapon behind it.
            from_weapon = carried.name == CONTAGIOUS and carried.detail.startswith("Weapon Level ")
            if from_weapon and not condition_about(victim, CONTAGIOUS, carried.detail):
                weapon = remembered(carried.detail)
                name = "a contagion" if weapon.inconspicuous else weapon.name
                chance.note("Contagious", "{name} passes to {who}", shows=(), name=name, who=toucher)
                fight = strike(fight, toucher, blow_now(fight, weapon, carried.value, who), chance)
    return fight
