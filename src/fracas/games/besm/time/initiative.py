"""Who acts first."""

from fracas.core.chance import Chance
from fracas.core.data_traits.modifiers import terms
from fracas.core.fight import Fight
from fracas.core.initiative import highest_first
from fracas.games.besm.attack.wielding import chosen_weapon
from fracas.games.besm.dice import counted_bonus, counted_edge, dice
from fracas.games.besm.distances import LONG_MELEE, distance
from fracas.games.besm.modifiers import ACV, INITIATIVE, INITIATIVE_EDGE, NO_ATTACK, own_terms
from fracas.games.besm.state import INSIDE_REACH, BesmCombatant, attack_value, condition_about, is_down, speed


def roll_initiative(fight: Fight, chance: Chance) -> list[str]:
    totals = {}
    for who in sorted(fight.combatants):
        value, edge = _value_and_edge(fight.combatants[who], chance)
        natural = chance.roll(f"initiative:{who}", dice(edge), by=who)
        totals[who] = natural + value
        if chance.explaining:
            plain = value == attack_value(fight.combatants[who])
            template = "{who}: {natural} + {value}" + (" ACV" if plain else "") + " = {total}"
            chance.note("Initiative", template, who, who=who, natural=natural, value=value, total=totals[who])
    return highest_first(totals, "tie", chance)


def _value_and_edge(fighter: BesmCombatant, chance: Chance) -> tuple[int, int]:
    who, value = fighter.name, attack_value(fighter)
    if not (fighter.sheet.modifiers or fighter.conditions):
        return value, 0
    # What a weapon adds to the ACV is only for its own attacks.
    added = terms(ACV, fighter, NO_ATTACK, fighter.sheet.data_traits) + own_terms(INITIATIVE, fighter)
    edges = own_terms(INITIATIVE_EDGE, fighter)
    edge = sum(counted_edge(trait, amount, "Initiative", chance, who) for amount, trait in edges)
    return value + counted_bonus(added, "Initiative", chance, who), edge


def with_reach(fight: Fight) -> tuple[str, ...]:
    """Initiative, except that a shorter melee weapon waits for each Reach weapon that it confronts."""
    order, combatants = fight.order, fight.combatants
    shorter: list[BesmCombatant] | None = None
    for who in fight.order:
        wielder = combatants[who]
        if wielder.sheet.owns_reach and not is_down(wielder) and chosen_weapon(wielder, None).strikes_first:
            if shorter is None:
                shorter = [each for each in combatants.values() if _has_short_melee_weapon(each)]
            ahead = order[: order.index(who)]
            before = set(ahead)
            if waiting := {e.name for e in shorter if e.name in before and _must_wait(fight, e, wielder)}:
                first = [name for name in ahead if name not in waiting]
                order = (*first, who, *sorted(waiting, key=fight.order.index), *order[len(ahead) + 1 :])
    return order


def _has_short_melee_weapon(fighter: BesmCombatant) -> bool:
    if is_down(fighter):
        return False
    weapon = chosen_weapon(fighter, None)
    return not (weapon.ranged or weapon.strikes_first)


def _must_wait(fight: Fight, fighter: BesmCombatant, wielder: BesmCombatant) -> bool:
    """Whether the two could come to blows this round, with the fighter still outside the longer weapon."""
    return (
        fighter.side != wielder.side
        and not condition_about(fighter, INSIDE_REACH, wielder.name)
        and distance(fight, fighter.name, wielder.name) <= LONG_MELEE + max(speed(fighter), speed(wielder))
    )
