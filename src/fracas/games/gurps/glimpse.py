"""How little of a victim an attack reads before the victim's own rolls: `Game.glimpse`."""

from fracas.core.combatant import Combatant, Condition
from fracas.core.effects import Harm
from fracas.core.game import Glimpse
from fracas.games.gurps.attack import Attack
from fracas.games.gurps.state import (
    DEAD,
    HP,
    PRONE,
    UNCONSCIOUS,
    Battle,
    Fighter,
    armed_with,
    defeated,
    shots_left,
    step,
)

_DEAD, _OUT, _PRONE = ((Condition(name),) for name in (DEAD, UNCONSCIOUS, PRONE))


def glimpse(fight: Battle, attack: Attack) -> Glimpse:
    attacker = fight.combatants[attack.attacker]
    profile = armed_with(attacker, attack.weapon)
    if profile is None or shots_left(attacker, profile) == 0:
        return _while_reloading
    return _as_a_screen if profile.footprint and profile.footprint.bodies_screen else _as_a_mark


def _while_reloading(who: Fighter) -> Fighter:
    return Combatant(who.name, who.side, who.sheet, conditions=_OUT if defeated(who) else ())


def _as_a_mark(who: Fighter) -> Fighter:
    """Where it is, whether it is alive to be caught, and whether and how far it can dive."""
    if defeated(who):
        return Combatant(
            who.name, who.side, who.sheet, conditions=_DEAD if who.has(DEAD) else _OUT, at=who.at
        )
    unhurt = Combatant(who.name, who.side, who.sheet, at=who.at)
    return unhurt if step(unhurt) == step(who) else unhurt.after(Harm(HP, who.sheet.hp))


def _as_a_screen(who: Fighter) -> Fighter:
    seen = _as_a_mark(who)
    return seen._replace(conditions=_PRONE) if who.has(PRONE) and not seen.conditions else seen
