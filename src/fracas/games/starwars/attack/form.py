"""Which of an attack's fields matter to this attacker and weapon, and what its options cost."""

from collections.abc import Iterator

from fracas.core.actions import PricedOption
from fracas.core.fight import Fight
from fracas.games.starwars import destiny
from fracas.games.starwars.attack.declaration import Declaration
from fracas.games.starwars.attack.modes import as_used
from fracas.games.starwars.attack.pool import TargetView
from fracas.games.starwars.attack.two_weapons import added_difficulty, why_not_paired
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import AIM
from fracas.games.starwars.traits.aiming import SniperShot

RARE_FIELDS = (
    *("spend", "threat", "upgrade", "upgrade_difficulty", "downgrade", "downgrade_difficulty"),
    *("difficulty", "extra_difficulty", "pool", "damage_bonus", "critical_bonus"),
    *("place", "sunder", "enclosed", "spare_friends", "ally", "second_weapon"),
)
_MOST_SECOND_WEAPONS = 2


def field_relevance(attack: Declaration, fight: Fight[Sheet]) -> dict[str, object]:
    attacker = fight.combatants[attack.attacker]
    holder = attack.holder(fight)
    weapon = as_used(attack.weapon_in(fight), holder.sheet, auto_fire=True, stun=True)
    return {
        "sniper_shot": holder.sheet.ranks_in(SniperShot) and not weapon.close_combat,
        "auto_fire": "auto_fire" in weapon.modes and not weapon.always_auto_fires,
        "stun": "stun" in weapon.modes,
        "second_weapon": not why_not_paired(holder, weapon, attacker.sheet.unarmed)
        or attacker.sheet.off_hand,
        "called_shot": attack.aim + attacker.values[AIM],
        "cover": not weapon.close_combat,
        "destiny": destiny.points(fight, attack.attacker),
        "zone": fight.combatants[attack.targets[0]].sheet.vehicle,
        "place": len(attack.targets) > 1,
        "sunder": weapon.sunders,
        "enclosed": weapon.has_blast,
        "spare_friends": weapon.has_blast,
    }


def priced_options(attack: Declaration, fight: Fight[Sheet]) -> Iterator[PricedOption]:
    attacker, relevant = attack.holder(fight), field_relevance(attack, fight)
    options = (
        PricedOption("auto_fire", True, "Auto-fire", "+1 difficulty, for extra hits"),
        PricedOption("stun", True, "Stun Setting", "strain, at short range"),
        PricedOption("called_shot", True, "Called shot", "Setback in place of the aim's Boost"),
        PricedOption("sniper_shot", True, SniperShot.name, "a maneuver, and an upgrade per added band"),
        PricedOption("destiny", True, "Destiny", "1 point, to upgrade a die"),
    )
    yield from (each for each in options if relevant[each.field])
    weapon, target = attack.weapon_in(fight), attack.targets[0]
    view = TargetView(fight.combatants[target], attack.distance(fight, target))
    # Any other weapon can be paired through the field, but only a like one is the usual thing.
    alike = (
        each for each in attacker.sheet.weapons if each.used_with == weapon.used_with and not each.is_used_up
    )
    seconds = [each for each in alike if not why_not_paired(attacker, weapon, each)]
    for second in seconds[:_MOST_SECOND_WEAPONS]:
        harder = added_difficulty(attacker, weapon, second, view, by_range=attack.difficulty is None)
        price = f"+{harder.difficulty} difficulty"
        yield PricedOption("second_weapon", second.name, f"With {second.name}", price)
