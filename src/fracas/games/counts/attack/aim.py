"""Who can strike whom, and the two cases in which a long weapon changes who strikes first."""

from fracas.core.agenda import Due
from fracas.core.chance import Chance
from fracas.games.counts.attack.damage import IncomingAttack
from fracas.games.counts.distance import FLIGHT, band_between, band_name
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.state import AttackDetails, attack_details, declaration, move_details
from fracas.games.counts.weapons.model import Weapon


def in_reach(fight: CountsFight, who: str, weapon: Weapon, target: str) -> bool:
    return band_between(fight, who, target) <= weapon.farthest


def reach_refusal(fight: CountsFight, who: str, weapon: Weapon, details: AttackDetails) -> str | None:
    """Why the attack could not reach when it resolves, going by what is declared now."""
    target = details.target
    if in_reach(fight, who, weapon, target):
        return None
    if (soonest := soonest_attack(fight, who, weapon, details)) is not None:
        if fight.time + details.timing.counts >= soonest:
            return None
        return f"{target} cannot be struck with the {weapon.name} before Count {soonest}. Wait, or go slower."
    apart = band_name(band_between(fight, who, target))
    return (
        f"{target} is at {apart}, and the {weapon.name} strikes only within {band_name(weapon.farthest)}. "
        f"Move closer, or declare after {target} has begun to close in."
    )


def soonest_attack(fight: CountsFight, who: str, weapon: Weapon, details: AttackDetails) -> int | None:
    """The first Count on which the attack could strike a target whose declared move brings it in reach."""
    arrives = _arrival(fight, who, weapon, details.target)
    if arrives is None:
        return None
    # Only a Reach weapon's first strike can resolve on the Count on which its target arrives.
    return (
        arrives if details.strike_first and _meets_charge(fight, who, weapon, details.target) else arrives + 1
    )


def may_be_charged(fight: CountsFight, who: str) -> bool:
    """Whether it has a Reach weapon, and a foe beyond that weapon's reach."""
    fighter = fight.combatants[who]
    for weapon in fighter.sheet.weapons:
        if weapon.has_reach and not all(in_reach(fight, who, weapon, foe) for foe in fight.foe_names(who)):
            return True
    return False


def note_long_range(fight: CountsFight, who: str, details: AttackDetails, chance: Chance) -> None:
    """The chapter gives ranged weapons no range. That is said only at Flight, the farthest distance."""
    ranged = fight.combatants[who].sheet.weapons_by_name[details.weapon].ranged
    if ranged and band_between(fight, who, details.target) == FLIGHT:
        template = "whether the {weapon} carries to Flight is for the game master"
        chance.ruling("Distance", template, shows=(), weapon=details.weapon)


def stops_a_charge(fight: CountsFight, due: Due) -> bool:
    """Whether this is a Reach attack on a target who closes in, and is in reach by this Count's end."""
    found = attack_and_weapon(fight, due)
    if found is None:
        return False
    details, weapon = found
    target = details.target
    if not details.strike_first:
        return False
    return _meets_charge(fight, due.who, weapon, target) and (
        in_reach(fight, due.who, weapon, target) or _arrival(fight, due.who, weapon, target) == fight.time
    )


def is_crowded(attack: IncomingAttack, targets_attack: IncomingAttack | None) -> bool:
    """Whether this weapon is too close to a target who strikes with a shorter melee weapon."""
    if targets_attack is None or targets_attack.weapon.ranged:
        return False
    return _too_close(attack.weapon, attack.band) and not _too_close(targets_attack.weapon, attack.band)


def attack_and_weapon(fight: CountsFight, due: Due) -> tuple[AttackDetails, Weapon] | None:
    """The entry's attack and weapon, unless it is no attack, or the weapon or target has been taken away."""
    details = attack_details(due.entry)
    if details is None or details.target not in fight.combatants:
        return None
    weapon = fight.combatants[due.who].sheet.weapons_by_name.get(details.weapon)
    return (details, weapon) if weapon else None


def _too_close(weapon: Weapon, band: int) -> bool:
    return any(each.is_crowded(band) for each in weapon.coded_properties)


def _meets_charge(fight: CountsFight, who: str, weapon: Weapon, target: str) -> bool:
    move = move_details(declaration(fight.combatants[target]))
    band = band_between(fight, who, target)
    closing = move is not None and move.closes_on(who) and move.to < band
    return closing and any(each.meets_a_charge(band) for each in weapon.coded_properties)


def _arrival(fight: CountsFight, who: str, weapon: Weapon, target: str) -> int | None:
    """The Count on which the target's declared move brings it within the weapon's reach."""
    entry = declaration(fight.combatants[target])
    move = move_details(entry)
    if entry and move and move.closes_on(who) and move.to <= weapon.farthest:
        return entry.when.time
    return None
