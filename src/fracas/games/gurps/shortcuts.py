"""How little of a victim an attack reads before the victim's own rolls: `Game.glimpse`."""

from fracas.core.combatant import Combatant, Condition
from fracas.core.effects import Harm
from fracas.core.game import VictimProjection
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.conditions import Paralyzed
from fracas.games.gurps.state import (
    DEAD,
    HP,
    PRONE,
    UNCONSCIOUS,
    USE_RETREAT,
    GurpsCombatant,
    GurpsFight,
    armed_with,
    can_defend,
    can_retreat,
    defeated,
    shots_left,
    step,
)

_DEAD, _OUT, _PRONE, _PARALYZED = ((Condition(name),) for name in (DEAD, UNCONSCIOUS, PRONE, Paralyzed.name))


def victim_projection(fight: GurpsFight, attack: Attack) -> VictimProjection:
    attacker = fight.combatants[attack.attacker]
    profile = armed_with(attacker, attack.weapon)
    if profile is None or shots_left(attacker, profile) == 0:
        return _while_reloading
    return _as_a_screen if profile.shape and profile.shape.bodies_screen else _as_a_mark


def _while_reloading(who: GurpsCombatant) -> GurpsCombatant:
    return Combatant(who.name, who.side, who.sheet, conditions=_OUT if defeated(who) else ())


def _as_a_mark(who: GurpsCombatant) -> GurpsCombatant:
    """Where it is, whether it is alive to be caught, and whether and how far it can dive or retreat."""
    if defeated(who):
        return Combatant(
            who.name, who.side, who.sheet, conditions=_DEAD if who.has(DEAD) else _OUT, at=who.at
        )
    seen = Combatant(who.name, who.side, who.sheet, at=who.at)
    if not can_defend(who):
        return seen._replace(conditions=_PARALYZED)
    if who.sheet.retreats and not can_retreat(who):
        seen = seen.after(USE_RETREAT)
    return seen if step(seen) == step(who) else seen.after(Harm(HP, who.sheet.hp))


def _as_a_screen(who: GurpsCombatant) -> GurpsCombatant:
    seen = _as_a_mark(who)
    return (
        seen._replace(conditions=seen.conditions + _PRONE) if who.has(PRONE) and not defeated(who) else seen
    )
