"""What the data traits of both sides add to a blow, and the choice to use those that are optional.

They are read before the roll, once for each victim. The blow then carries only their figures.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from fracas.core.chance import Chance
from fracas.core.combatant import Phase, When
from fracas.core.data_traits.definition import Ranked
from fracas.core.data_traits.inflicting import inflicted
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet, condition_traits
from fracas.core.data_traits.options import offer
from fracas.core.data_traits.schema import Recipient
from fracas.core.data_traits.use import recipients
from fracas.core.data_traits.vocabulary import ATTACK, REACTION
from fracas.core.effects import Effect, Harm
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome, VictimPart, VictimResult, resolve_victims
from fracas.core.wording import Term, as_words, counted
from fracas.games.besm.blow import NO_TARGET, Addition, Blow, Hit, PendingCondition
from fracas.games.besm.modifiers import (
    ACV,
    ARMOUR_IGNORED,
    ATTACK_ROLL,
    DAMAGE,
    DEFENCE_MODIFIERS,
    EDGE,
    TARGET_EDGE,
    Situation,
    carried_traits,
)
from fracas.games.besm.state import ENERGY, BesmCombatant, held_conditions, helpless
from fracas.games.besm.traits.hooks import AttackChoices, WeaponUse
from fracas.games.besm.weapons.model import Weapon

_FIRST_TURN = When(1, Phase.TURN_START)


def choose_traits(
    use: WeaponUse, attack: AttackChoices, owed: int, chance: Chance
) -> tuple[WeaponUse, TraitSet]:
    """Ask the attacker which optional traits it uses, and pay for them. The Energy `owed` is set aside."""
    weapon, owner, fight = use
    attacker = fight.combatants[attack.attacker]
    situation = Situation(attacker, fight.combatants[attack.targets[0]], weapon, fight, attack)
    sets = attacker.sheet.data_traits, weapon.data_traits
    attacker, used = offer(ATTACK, attacker.after(Harm(ENERGY, owed)), situation, fight.time, chance, *sets)
    fight = fight.put(attacker.after(Harm(ENERGY, -owed)))
    return WeaponUse(weapon, fight.combatants[owner.name], fight), used


def with_attacker_traits(
    blow: Blow,
    fight: Fight,
    wielder: BesmCombatant,
    targets: Sequence[str],
    attack: AttackChoices | None = None,
    used: TraitSet = NO_TRAITS,
    *,
    is_passenger: bool = False,
) -> Blow:
    weapon = blow.weapon
    of_sheet = wielder.sheet.traits_as_passenger if is_passenger else wielder.sheet.data_traits
    # A Linked weapon gets none of its wielder's bonuses.
    of_conditions = _of_conditions(wielder)
    own = () if weapon.is_linked else (of_sheet, used, of_conditions)
    if not (sets := [each for each in (weapon.data_traits, *own) if each.traits]):
        return blow
    additions: list[Addition] = []
    inflicts: list[PendingCondition] = []
    for who in targets:
        situation = Situation(wielder, fight.combatants.get(who), weapon, fight, attack)
        if not (applying := [each for each in sets if each.any_holds(wielder, situation)]):
            continue
        additions += _attack_additions(who, weapon, partial(_terms, applying, wielder, situation))
        # A condition's `inflicts` comes with the condition, and not with its holder's hits.
        hitting = (each for each in applying if each is not of_conditions)
        inflicts += (
            _pending(who, trait, wielder) for each in hitting for trait in each.inflicting(wielder, situation)
        )
    return (
        blow._replace(additions=tuple(additions), inflicts=tuple(inflicts)) if additions or inflicts else blow
    )


def with_vehicle_traits(
    blow: Blow, use: WeaponUse, targets: Sequence[str], attack: AttackChoices | None
) -> Blow:
    """With what a vehicle's size and strength add to a weapon of its own that a passenger fires."""
    weapon, vehicle, fight = use
    additions = list(blow.additions)
    for who in () if weapon.is_linked else targets:
        situation = Situation(vehicle, fight.combatants.get(who), weapon, fight, attack)
        terms_of = partial(_terms, (vehicle.sheet.traits_as_vehicle,), vehicle, situation)
        additions += _attack_additions(who, weapon, terms_of)
    return blow._replace(additions=tuple(additions))


def with_defender_traits(
    fight: Fight,
    blow: Blow,
    targets: Sequence[str],
    chance: Chance,
    attack: AttackChoices | None = None,
    *,
    may_react: bool = True,
) -> tuple[Fight, Blow]:
    """The fight once the targets have paid for their reactions, and the blow with their figures."""
    additions: list[Addition] = []
    for who in targets:
        victim = fight.combatants[who]
        if not (victim.conditions or victim.sheet.has_defensive_traits):
            continue
        situation = Situation(fight.combatants.get(blow.source.who), victim, blow.weapon, fight, attack)
        sets = (*carried_traits(victim), _of_conditions(victim))
        if not (applying := [each for each in sets if each.traits and each.any_holds(victim, situation)]):
            continue
        if may_react and _can_react(victim, attack):
            paid, used = offer(REACTION, victim, situation, fight.time, chance, *applying)
            fight = fight.put(paid)
            applying.append(used)
        additions += _additions(who, partial(_terms, applying, victim, situation), DEFENCE_MODIFIERS)
    return fight, _with_additions(blow, additions) if additions else blow


def inflict_on_victim(hit: Hit, chance: Chance) -> Iterator[Effect]:
    """Targetted, Blight and Incurable change how long these last, as they do for the book's effects."""
    who = hit.victim.name
    for pending in hit.blow.inflicts:
        if (pending.victim, pending.on) != (who, Recipient.TARGET):
            continue
        turns = hit.rounds(pending.turns)
        if pending.turns and not turns:
            chance.ignore(pending.trait, "cut to less than a round", shows=())
        else:
            yield _given(hit.blow, who, pending._replace(turns=turns if hit.ends(turns) else 0), chance)


def blow_outcome(fight: Fight, blow: Blow, parts: tuple[VictimPart, ...], chance: Chance) -> Outcome:
    """The outcome of a blow's parts, with what a hit gives to the attacker and its allies."""
    by = blow.source.who
    if by not in fight.combatants:
        return Outcome(fight, None, parts)
    outcome = Outcome(fight, None, parts, blow.source)
    if not (blow.inflicts or blow.linked) or not (gains := list(_gains(blow))):
        return outcome
    # No victim's part can reach an ally, so the parts are rolled here.
    fight, hit, hits, _ = resolve_victims(outcome, chance)
    for pending in dict.fromkeys(each._replace(victim=NO_TARGET) for each in gains if hits.get(each.victim)):
        for who in recipients(fight, pending.on, by, by):
            fight = fight.apply(who, _given(blow, who, pending, chance))
    return Outcome(
        fight, hit, tuple(VictimPart(_already_hit, who, n) for who, n in hits.items()), blow.source
    )


def _gains(blow: Blow) -> Iterator[PendingCondition]:
    """The conditions that a hit gives to the attacker or its allies."""
    yield from (each for each in blow.inflicts if each.on is not Recipient.TARGET)
    for linked in blow.linked:
        yield from _gains(linked)


def _already_hit(victim: BesmCombatant, hits: int, chance: Chance) -> VictimResult:
    return VictimResult(victim, hits)


def _given(blow: Blow, who: str, pending: PendingCondition, chance: Chance) -> Effect:
    span = f"for {counted(pending.turns, 'turn')}" if pending.turns else "until it is ended"
    name = as_words(pending.condition)
    chance.note(pending.trait, "{who}: {condition} {span}", shows=who, who=who, condition=name, span=span)
    return blow.give_pending(who, pending)


def _of_conditions(fighter: BesmCombatant) -> TraitSet:
    return condition_traits(fighter) if fighter.conditions else NO_TRAITS


def _can_react(victim: BesmCombatant, attack: AttackChoices | None) -> bool:
    unaware = (attack and attack.surprise) or any(each.prevents_defence for each in held_conditions(victim))
    return not (unaware or helpless(victim))


def _terms(sets: Sequence[TraitSet], owner: BesmCombatant, situation: Situation, modifier: str) -> list[Term]:
    return [term for each in sets for term in each.terms(modifier, owner, situation)]


def _additions(who: str, terms_of: Callable[[str], list[Term]], modifiers: Sequence[str]) -> list[Addition]:
    return [
        Addition(who, name, amount, trait) for name in modifiers for amount, trait in terms_of(name) if amount
    ]


def _attack_additions(who: str, weapon: Weapon, terms_of: Callable[[str], list[Term]]) -> list[Addition]:
    damage = [Addition(who, DAMAGE, n, trait) for n, trait in weapon.added_damage(terms_of) if n]
    return _additions(who, terms_of, (ACV, ATTACK_ROLL, EDGE, TARGET_EDGE, ARMOUR_IGNORED)) + damage


def _with_additions(blow: Blow, additions: Sequence[Addition]) -> Blow:
    linked = tuple(_with_additions(each, additions) for each in blow.linked)
    return blow._replace(additions=(*blow.additions, *additions), linked=linked)


def _pending(victim: str, trait: Ranked, owner: BesmCombatant) -> PendingCondition:
    assert trait.definition.inflicts
    # For one whose next turn is in round 1, the round in which it ends is the number of its turns.
    name, ends, value, _ = inflicted(trait, owner, _FIRST_TURN).condition
    turns = ends.time if ends else 0
    return PendingCondition(victim, trait.definition.name, name, turns, value, trait.definition.inflicts.on)
