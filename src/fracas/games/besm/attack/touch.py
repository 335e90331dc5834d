"""What passes between two who touch: an Aura's harm, and contagion."""

from fracas.core.chance import Chance
from fracas.core.data_traits.schema import Recipient
from fracas.core.fight import Fight
from fracas.games.besm.attack.damage import strike_now
from fracas.games.besm.attack.data_traits import with_attacker_traits
from fracas.games.besm.attack.wielding import blow_of, pay, why_unusable
from fracas.games.besm.blow import Blow, Delivery, blow_now
from fracas.games.besm.modifiers import DAMAGE
from fracas.games.besm.state import BesmCombatant, held_conditions
from fracas.games.besm.traits.hooks import WeaponUse
from fracas.games.besm.weapons.model import Weapon


def touch(fight: Fight, one: str, other: str, chance: Chance, spare: bool | None = None) -> Fight:
    """It is the same moment for both, so each strikes as they were before it.

    `spare` is a Selective Aura's choice: by default it spares its own side.
    """
    if one == other:
        return fight
    before = fight
    for who, toucher in ((other, one), (one, other)):
        owner, victim = before.combatants[who], before.combatants[toucher]
        spared = owner.side == victim.side if spare is None else spare
        for aura in owner.sheet.auras:
            use = WeaponUse(aura, owner, before)
            if _aura_strikes(use, toucher, spared, chance):
                blow = blow_of(use, owner, (toucher,), chance)
                fight = pay(WeaponUse(aura, fight.combatants[who], fight), chance)
                fight = strike_now(fight, toucher, blow, chance)
        for condition in held_conditions(owner) if owner.conditions else ():
            if passed := condition.passed_by_touch(fight, victim, chance):
                fight = strike_now(fight, toucher, _contagion(fight, owner, toucher, *passed), chance)
    return fight


def _aura_strikes(use: WeaponUse, toucher: str, spared: bool, chance: Chance) -> bool:
    aura, who = use.weapon, use.owner.name
    rule = next(trait.name for trait in aura.traits if trait.strikes_on_touch)
    shows = who if aura.inconspicuous else ()
    if spared and (sparing := aura.allows.get("spare")):
        chance.ignore(sparing.name, "{aura} spares {who}", shows, aura=aura.name, who=toucher)
        return False
    if unusable := why_unusable(use):
        chance.ignore(rule, "{aura} {reason}", shows=who, aura=aura.name, reason=unusable.reason)
        return False
    chance.note(rule, "{aura} strikes {who} at a touch", shows, aura=aura.name, who=toucher)
    return True


def _contagion(fight: Fight, carrier: BesmCombatant, toucher: str, weapon: Weapon, damage: int) -> Blow:
    """Its damage is fixed. Of the data traits, it passes on only what the weapon does to its target."""
    # A touch passes on even what the first victim had to swallow.
    blow = blow_now(fight, weapon, damage, carrier.name, delivery=Delivery(swallowed=True, contagion=True))
    whole = with_attacker_traits(blow, fight, carrier, (toucher,))
    own = {each.definition.name for each in weapon.data_traits.traits}
    return blow._replace(
        additions=tuple(each for each in whole.additions if each.trait in own and each.modifier != DAMAGE),
        inflicts=tuple(each for each in whole.inflicts if each.trait in own and each.on is Recipient.TARGET),
    )
