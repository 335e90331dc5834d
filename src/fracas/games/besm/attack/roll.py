"""The attack roll against each defence roll."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, When
from fracas.core.effects import Cure
from fracas.core.outcome import VictimPart, VictimResult, each
from fracas.core.wording import counted
from fracas.games.besm.attack import called_shots
from fracas.games.besm.attack.after_the_dice import can_improve, roll_with_mulligans, spend_energy
from fracas.games.besm.attack.damage import apply_hits, immunity
from fracas.games.besm.attack.explain import explain_attack_roll
from fracas.games.besm.blow import Blow, CalledShot, Shot
from fracas.games.besm.dice import AVERAGE, MINOR, counted_bonus, counted_edge, dice, situational_edge
from fracas.games.besm.modifiers import DCV, DEFENCE_EDGE, TARGET_EDGE
from fracas.games.besm.state import DEFLECTED, BesmCombatant, defence_value, held_conditions, helpless
from fracas.games.besm.traits.hooks import WeaponTrait

# A score is a number of hits, or one of these.
MISS, NEAR_MISS = 0, -1


class _Defence(NamedTuple):
    """What one target sets against the attack roll."""

    who: str
    value: int
    """Its DCV, or the Target Number to place a Trap."""
    edge: int | None
    """None if it gets no roll."""
    near_miss: int
    """The widest miss after which the shot comes back."""


def victim_parts(shot: Shot, targets: Sequence[str], chance: Chance) -> tuple[VictimPart, ...] | None:
    """A part for each target, or None if the weapon jams."""
    if len(targets) == 1 and (shot.final or not shot.blow.weapon.jams_on):
        # Nothing else depends on the attack roll, so the one part makes it. That keeps exact odds quick.
        return (VictimPart(_attack_and_defend, targets[0], shot),)
    total = roll_attack(shot, chance)
    return None if total is None else defence_parts(shot, total, targets)


def roll_against(victim: BesmCombatant, shot: Shot, chance: Chance) -> int:
    """The score of a shot that cannot jam, against one target."""
    if chance.explaining:
        explain_attack_roll(shot, chance)
    score = chance.stage(_roll_both, shot, _defence_of(victim, shot, chance))
    return _unless_avoided(victim, shot, score, chance)


def defence_parts(shot: Shot, total: int, targets: Sequence[str]) -> tuple[VictimPart, ...]:
    """A part for each target, against an attack roll that came to `total`."""
    parts = [VictimPart(_defend, who, (shot, total)) for who in targets[:1]]
    if others := targets[1:]:
        beside = shot._replace(blow=shot.blow._replace(delivery=shot.blow.delivery._replace(bystander=True)))
        parts += (VictimPart(_defend, who, (beside, total)) for who in others)
    return tuple(parts)


def bystander_parts(blow: Blow, bystanders: Iterable[str], target_number: int) -> tuple[VictimPart, ...]:
    """A part for each bystander."""
    return each(_endanger_bystander, ((who, (blow, target_number)) for who in dict.fromkeys(bystanders)))


def roll_attack(shot: Shot, chance: Chance) -> int | None:
    """The attack's total, or None if the weapon jams."""
    if chance.explaining:
        explain_attack_roll(shot, chance)
    weapon = shot.blow.weapon
    if not weapon.needs_attack_roll:
        return 0
    natural = chance.roll("attack", dice(shot.edge), by=shot.blow.source.who)
    return None if _jams(shot, natural, chance) else _total(shot, natural, chance)


def roll_attack_with_choices(
    attacker: BesmCombatant, shot: Shot, chance: Chance
) -> tuple[BesmCombatant, int | None]:
    """Like `roll_attack`, but the attacker may reroll and spend Energy. It is returned once it has paid."""
    if not (shot.blow.weapon.needs_attack_roll and can_improve(attacker, shot.blow.rules)):
        return attacker, roll_attack(shot, chance)
    explain_attack_roll(shot, chance)
    attacker, natural = roll_with_mulligans(attacker, "attack", dice(shot.edge), None, chance)
    if _jams(shot, natural, chance):
        return attacker, None
    attacker, bonus = (
        spend_energy(attacker, natural, 0, chance) if shot.blow.rules.energy_on_rolls else (attacker, 0)
    )
    return attacker, _total(shot, natural + bonus, chance)


def defend(victim: BesmCombatant, shot: Shot, total: int, chance: Chance) -> tuple[BesmCombatant, int]:
    """The victim once it has paid for any reroll or bonus, and the score of that attack total against it."""
    defence, rules = _defence_of(victim, shot, chance), shot.blow.rules
    natural = None
    if defence.edge is not None and can_improve(victim, rules):
        needed = total - defence.value + 1
        victim, natural = roll_with_mulligans(
            victim, f"defence:{victim.name}", dice(defence.edge), needed, chance
        )
        if rules.energy_on_rolls and natural < needed:
            victim, bonus = spend_energy(victim, natural, needed - natural, chance)
            natural += bonus
    return victim, _unless_avoided(victim, shot, _roll_defence(shot, defence, total, natural, chance), chance)


def _jams(shot: Shot, natural: int, chance: Chance) -> bool:
    weapon = shot.blow.weapon
    if shot.final or natural > weapon.jams_on:
        return False
    template = "a natural {natural} cancels the attack, and jams {weapon}"
    rule = weapon.traits_with[WeaponTrait.jams_on][0].name
    chance.note(rule, template, shot.blow.source.who, natural=natural, weapon=weapon.name)
    return True


def apply_score(victim: BesmCombatant, scored: tuple[Shot, int], chance: Chance) -> VictimResult:
    shot, score = scored
    if score > 0:
        return apply_hits(victim, shot.blow, score, chance)
    if score == NEAR_MISS:
        for trait in shot.blow.weapon.traits_with[WeaponTrait.on_near_miss]:
            victim = victim.after(*trait.on_near_miss(shot, victim.name, chance))
    elif victim.sheet.reflects and (blow := shot.blow).weapon.ranged and not blow.weapon.trap:
        deflected = Condition(DEFLECTED, When(blow.time), blow.damage_to(victim.name), blow.weapon.fired_line)
        victim = victim.after(Cure(DEFLECTED), blow.give(victim.name, deflected))
    return VictimResult(victim)


def _total(shot: Shot, natural: int, chance: Chance) -> int:
    value = shot.attack_value
    if chance.explaining:
        template = "{natural} + {value} ACV = {total}"
        chance.note(
            "Attack", template, shot.blow.source.who, natural=natural, value=value, total=natural + value
        )
    return natural + value


def _roll_both(shot: Shot, defence: _Defence, chance: Chance) -> int:
    total, blow = 0, shot.blow
    if blow.weapon.needs_attack_roll:
        total = _total(shot, chance.roll("attack", dice(shot.edge), by=blow.source.who), chance)
    return _roll_defence(shot, defence, total, None, chance)


def _attack_and_defend(victim: BesmCombatant, shot: Shot, chance: Chance) -> VictimResult:
    if can_improve(victim, shot.blow.rules):
        return _defend(victim, (shot, roll_attack(shot, chance) or 0), chance)
    return apply_score(victim, (shot, roll_against(victim, shot, chance)), chance)


def _defend(victim: BesmCombatant, attack: tuple[Shot, int], chance: Chance) -> VictimResult:
    shot, total = attack
    victim, score = defend(victim, shot, total, chance)
    return chance.stage(apply_score, victim, (shot, score))


def _defence_of(victim: BesmCombatant, shot: Shot, chance: Chance) -> _Defence:
    who, blow = victim.name, shot.blow
    weapon = blow.weapon
    if weapon.trap and weapon.needs_attack_roll:
        return _Defence(who, AVERAGE, None, _near_miss(victim, shot))
    value = defence_value(victim)
    if blow.additions:
        value += counted_bonus(blow.terms(who, DCV), "DCV", chance, who)
    if why := _why_no_defence(victim, shot):
        chance.note("Defence", "{who} is {why}, and gets no defence roll", shows=(), who=who, why=why)
        return _Defence(who, value, None, 0)
    edge = 0
    if shot.defence_edge or victim.conditions:
        edge = situational_edge(victim, shot.defence_edge, weapon, blow.rules, chance, is_attacker=False)
    if blow.delivery.called_shot and blow.delivery.called_shot == CalledShot.TINY_SPOT:
        edge += counted_edge(called_shots.RULE, MINOR, "the defence", chance)
    for trait in weapon.traits_with[WeaponTrait.defence_edge]:
        edge += counted_edge(trait.name, trait.defence_edge(), "the defence", chance)
    if blow.additions:
        for amount, name in blow.terms(who, TARGET_EDGE):
            edge += counted_edge(name, amount, "the defence", chance, blow.audience(name))
        for amount, name in blow.terms(who, DEFENCE_EDGE):
            edge += counted_edge(name, amount, "the defence", chance, who)
    if chance.explaining:
        template = "{who} defends with DCV {value} + {dice}"
        chance.note("Defence", template, shows=who, who=who, dice=dice(edge).label, value=value)
    return _Defence(
        who, value, edge, _near_miss(victim, shot) if weapon.traits_with[WeaponTrait.near_miss] else 0
    )


def _near_miss(victim: BesmCombatant, shot: Shot) -> int:
    widest = 0
    for trait in () if shot.final else shot.blow.weapon.traits_with[WeaponTrait.near_miss]:
        widest += trait.near_miss(victim)
    return widest


def _why_no_defence(victim: BesmCombatant, shot: Shot) -> str | None:
    if not shot.blow.weapon.needs_attack_roll:
        return "walking into it"
    if shot.surprise:
        return "surprised"
    for condition in held_conditions(victim) if victim.conditions else ():
        if condition.prevents_defence:
            return condition.name
    return helpless(victim)


def _trap_score(rule: str, shot: Shot, defence: _Defence, total: int, chance: Chance) -> int:
    """The score of a Trap that is thrown, whose attack roll only has to put it in the right place."""
    margin = total - defence.value
    result = "it is placed, with no defence roll" if margin >= 0 else "it lands in the wrong place"
    template = "{total} against Target Number {target}: {result}"
    chance.note(rule, template, shot.blow.source.who, total=total, target=defence.value, result=result)
    return 1 if margin >= 0 else NEAR_MISS if margin >= -defence.near_miss else MISS


def _roll_defence(shot: Shot, defence: _Defence, total: int, natural: int | None, chance: Chance) -> int:
    """The score against the attack's `total`. `natural` is the defence roll, if that is already made."""
    who, value, edge, near_miss = defence
    weapon = shot.blow.weapon
    if weapon.trap:
        return _trap_score(weapon.trap.name, shot, defence, total, chance) if weapon.needs_attack_roll else 1
    bursts = weapon.traits_with[WeaponTrait.extra_hits]
    lead = total - value

    def score(natural: int) -> int:
        margin = lead - natural
        if margin < 0 and edge is not None:
            return NEAR_MISS if margin >= -near_miss else MISS
        hits = 1
        for trait in bursts:
            hits += trait.extra_hits(margin)
        return hits

    if natural is None:
        natural = 0 if edge is None else chance.roll(f"defence:{who}", dice(edge), score, by=who)
    scored = score(natural)
    if chance.explaining:
        if edge is not None:
            template = "{natural} + {value} DCV = {total}: {result}"
            result = "hit" if scored > 0 else "missed"
            chance.note(
                "Defence", template, who, natural=natural, value=value, total=natural + value, result=result
            )
        for trait in bursts if scored > 0 else ():
            template = "a margin of {margin} scores {hits}"
            shows = (who, shot.blow.source.who)
            chance.note(trait.name, template, shows, margin=lead - natural, hits=counted(scored, "hit"))
    return scored


def _unless_avoided(victim: BesmCombatant, shot: Shot, score: int, chance: Chance) -> int:
    for trait in shot.blow.weapon.traits_with[WeaponTrait.avoided] if score > 0 else ():
        if trait.avoided(victim, chance):
            return MISS
    return score


def _endanger_bystander(bystander: BesmCombatant, danger: tuple[Blow, int], chance: Chance) -> VictimResult:
    blow, target_number = danger
    if not immunity(bystander, blow):
        for trait in blow.weapon.traits_with[WeaponTrait.endangers]:
            bystander = bystander.after(*trait.endangers(bystander, blow, target_number, chance))
    return VictimResult(bystander)
