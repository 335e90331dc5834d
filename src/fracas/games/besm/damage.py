"""What a hit does: through Force Field and Armour to the victim, and then its other effects."""

from collections.abc import Iterator

from fracas.core.chance import Chance
from fracas.core.combatant import EMPTY_HANDED, IN_HAND, Condition
from fracas.core.effects import AddValue, Effect, Inflict, SetValue
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome, VictimResult, each, resolve_victims
from fracas.games.besm.blow import UNSCALED, Blow, Hit, Manoeuvre, Protection, Upshot
from fracas.games.besm.condition_names import DISARMED, PRONE
from fracas.games.besm.recovery import HOURLY, recovering
from fracas.games.besm.stats import FIELD_LOST, HEALTH, Fighter, field_levels
from fracas.games.besm.traits.hooks import WeaponTrait
from fracas.games.besm.weapon import Weapon
from fracas.games.besm.wounds import wound

Losses = tuple[tuple[str, int], ...]

FIELD_RATING = 10
"""For each level."""


def land(victim: Fighter, blow: Blow, hits: int, chance: Chance) -> VictimResult:
    """An attack that has hit, `hits` times."""
    return _land(victim, victim, blow, hits, chance)


def land_once(victim: Fighter, blow: Blow, chance: Chance) -> VictimResult:
    """An attack that needs no roll."""
    return land(victim, blow, 1, chance)


def strike(fight: Fight, who: str, blow: Blow, chance: Chance) -> Fight:
    """Land a blow that needs no roll, and settle it before anything else happens."""
    return resolve_victims(Outcome(fight, None, each(land_once, [(who, blow)]), blow.source), chance).fight


def afflict(victim: Fighter, hit: Hit, losses: Losses, chance: Chance) -> tuple[Fighter, bool]:
    """The victim after those losses and the weapon's special effects, and whether there were any."""
    blow = hit.blow
    tags = blow.weapon.wound_tags
    for track, amount in losses:
        victim = wound(victim, track, amount, tags, blow.rules)
        if tags or track != HEALTH:
            victim = recovering(victim, blow.time, blow.rules, HOURLY)
    affected = bool(losses)
    for trait in blow.weapon.having[WeaponTrait.on_hit]:
        if effects := tuple(trait.on_hit(hit, chance)):
            victim, affected = victim.after(*effects), True
    return victim, affected


def immunity(victim: Fighter, blow: Blow) -> tuple[str, str] | None:
    """The rule by which the blow can do nothing at all to this victim, and why."""
    if victim.sheet.incorporeal and not blow.weapon.affects_incorporeal:
        return "Incorporeal", "the attack passes through"
    for trait in blow.weapon.having[WeaponTrait.spares]:
        if reason := trait.spares(blow, victim):
            return trait.name, reason
    return None


def _land(before: Fighter, victim: Fighter, blow: Blow, hits: int, chance: Chance) -> VictimResult:
    """`before` is the victim as the whole attack found it, which a Linked weapon's victim no longer is."""
    if immune := immunity(victim, blow):
        rule, reason = immune
        chance.note(rule, "no effect on {who}: {reason}", shows=victim.name, who=victim.name, reason=reason)
        return VictimResult(victim, hits)
    if blow.manner.manoeuvre:
        return VictimResult(victim.after(*_outmanoeuvred(victim, blow, chance)), hits)
    weapon = blow.weapon
    factor = _factor(victim, blow, chance)
    victim, through, rating = _penetrate(victim, blow, factor * blow.damage, hits, chance)
    returns: tuple[Effect, ...] = ()
    if weapon.only_wounds:
        victim = wound(victim, HEALTH, through, weapon.wound_tags, blow.rules)
    else:
        victim, returns = _take_effect(victim, Hit(blow, before, factor, rating), through, chance)
    for linked in blow.linked:
        if not through:
            template = "{name} fails: its master did not get through"
            chance.ignore("Linked", template, blow.source.who, name=linked.source.weapon)
            continue
        past = "Armour" if blow.rules.linked_faces_field else "Armour or Force Field"
        template = "{name} strikes too, past any {past}, for {damage}"
        name = linked.source.weapon
        chance.note("Linked", template, blow.source.who, name=name, past=past, damage=linked.damage)
        fate = _land(before, victim, linked, 1, chance)
        victim, returns = fate.victim, returns + fate.returns
    return VictimResult(victim, hits, returns)


def _take_effect(
    victim: Fighter, hit: Hit, through: int, chance: Chance
) -> tuple[Fighter, tuple[Effect, ...]]:
    """The victim after the damage that got through and all else that the weapon does, and what returns."""
    having = hit.blow.weapon.having
    for trait in having[WeaponTrait.potency]:
        hit = hit._replace(potency=trait.potency(hit, chance))
    losses = _losses(hit, through, chance)
    victim, affected = afflict(victim, hit, losses, chance)
    # A weapon whose only effect is the game master's to describe affects whomever it hits.
    measurable = hit.blow.damage or having[WeaponTrait.losses] or having[WeaponTrait.on_hit]
    upshot = Upshot(losses, affected or not measurable)
    for trait in having[WeaponTrait.after_hit]:
        victim = victim.after(*trait.after_hit(hit, upshot, chance))
    returns: tuple[Effect, ...] = ()
    for trait in having[WeaponTrait.returns]:
        returns += tuple(trait.returns(hit, upshot, chance))
    return victim, returns


def _outmanoeuvred(victim: Fighter, blow: Blow, chance: Chance) -> Iterator[Effect]:
    who = victim.name
    if blow.manner.manoeuvre == Manoeuvre.TRIP:
        chance.note("Trip", "{who} is pulled down, in place of damage", shows=(), who=who)
        yield Inflict(Condition(PRONE))
    elif held := victim.weapon():
        chance.note("Disarm", "{who} drops {weapon}, in place of damage", shows=(), who=who, weapon=held.name)
        yield Inflict(Condition(DISARMED, detail=held.name))
        yield SetValue(IN_HAND, EMPTY_HANDED)
    else:
        chance.ignore("Disarm", "{who} holds no weapon", shows=(), who=who)


def _factor(victim: Fighter, blow: Blow, chance: Chance) -> int:
    who = victim.name
    for trait in blow.weapon.having[WeaponTrait.doubles]:
        if trait.doubles(victim):
            chance.note(trait.name, "made for {kind}: damage and effects are doubled", who, kind=trait.detail)
            return 2
        chance.ignore(trait.name, "made for {kind}, which {who} is not", who, kind=trait.detail, who=who)
    return 1


def _penetrate(
    victim: Fighter, blow: Blow, damage: int, hits: int, chance: Chance
) -> tuple[Fighter, int, int]:
    """The victim with its Force Field worn down, the damage that gets through, and the first hit's rating."""
    who, weapon = victim.name, blow.weapon
    for trait in weapon.having[WeaponTrait.ward]:
        if ward := trait.ward(weapon, victim.sheet):
            name, rating = ward
            through = hits * max(0, damage - rating)
            template = "passes Force Field and Armour: {hits} x ({damage} - {rating} {ward}) = {through}"
            chance.note(
                trait.name, template, who, hits=hits, damage=damage, rating=rating, ward=name, through=through
            )
            return victim, through, rating
    passes_field = weapon.is_linked and not blow.rules.linked_faces_field
    levels = full_levels = 0 if passes_field else field_levels(victim)
    field, armour = first = _protection(victim, weapon, levels, chance)
    through = 0
    for number in range(1, hits + 1):
        past = max(0, damage - field - armour)
        through += past
        if chance.explaining and damage:
            _explain_hit(
                who, f"Hit {number}" if hits > 1 else "Hit", damage, Protection(field, armour), chance
            )
        if levels and damage > field:
            levels -= 1
            chance.note("Force Field", "overwhelmed, it drops to level {levels}", shows=who, levels=levels)
            if number < hits:
                field, armour = _protection(victim, weapon, levels, chance)
    if levels < full_levels:
        victim = victim.after(AddValue(FIELD_LOST, full_levels - levels))
    return victim, through, sum(first)


def _protection(victim: Fighter, weapon: Weapon, levels: int, chance: Chance) -> Protection:
    field, armour = rated = Protection(
        FIELD_RATING * levels, 0 if weapon.is_linked else victim.sheet.armour_rating
    )
    if not (adjusting := weapon.having[WeaponTrait.adjust]):
        return rated
    for trait in adjusting:
        change = trait.adjust(rated, victim.sheet)
        field, armour = field + change.field, armour + change.armour
        if chance.explaining:
            _explain_change(victim.name, trait, change, chance)
    return Protection(max(0, field), max(0, armour))


def _losses(hit: Hit, through: int, chance: Chance) -> Losses:
    taken = hit.scaled(through)
    if hit.potency != UNSCALED and through:
        chance.note(
            "Total", "{through} becomes {taken} Health", hit.victim.name, through=through, taken=taken
        )
    losses: Losses = ((HEALTH, taken),) if taken else ()
    for trait in hit.blow.weapon.having[WeaponTrait.losses]:
        losses += tuple((track, amount) for track, amount in trait.losses(hit, chance) if amount)
    return losses


def _explain_hit(who: str, label: str, damage: int, faced: Protection, chance: Chance) -> None:
    layers = (("Force Field", faced.field), ("Armour", faced.armour))
    stopped = "".join(f" - {rating} {name}" for name, rating in layers if rating)
    template = "{damage}{stopped} = {past} to {who}" if stopped else "{past} to {who}"
    past = max(0, damage - sum(faced))
    chance.note(label, template, shows=who, who=who, damage=damage, stopped=stopped, past=past)


def _explain_change(who: str, trait: WeaponTrait, change: Protection, chance: Chance) -> None:
    for layer, amount in (("the Force Field", change.field), ("Armour", change.armour)):
        if amount:
            how = "more" if amount > 0 else "less"
            chance.note(
                trait.name, "{layer} stops {amount} {how}", who, layer=layer, amount=abs(amount), how=how
            )
    if not any(change):
        chance.ignore(trait.name, "{who} has no protection that it changes", shows=who, who=who)
