"""What a hit does: through Force Field and Armour to the victim, and then its other effects."""

from collections.abc import Sequence

from fracas.core.chance import Chance
from fracas.core.effects import AddValue, Effect
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome, VictimResult, each, resolve_victims
from fracas.games.besm.attack import called_shots
from fracas.games.besm.attack.data_traits import blow_outcome, inflict_on_victim, with_defender_traits
from fracas.games.besm.attack.explain import explain_change, explain_hit
from fracas.games.besm.blow import UNSCALED, Blow, CalledShot, Hit, HitResult, Protection, blow_now
from fracas.games.besm.dice import counted_bonus
from fracas.games.besm.harm.recovery import HOURLY, recovering
from fracas.games.besm.harm.wounds import wound
from fracas.games.besm.modifiers import ARMOUR, ARMOUR_IGNORED, DAMAGE, DAMAGE_TAKEN
from fracas.games.besm.state import FIELD_LOST, HEALTH, BesmCombatant, field_levels
from fracas.games.besm.traits.attributes import ForceField
from fracas.games.besm.traits.hooks import CharacterTrait, WeaponTrait
from fracas.games.besm.weapons.model import Weapon
from fracas.games.besm.weapons.saved import saved_weapon

Losses = tuple[tuple[str, int], ...]


def apply_hits(victim: BesmCombatant, blow: Blow, hits: int, chance: Chance) -> VictimResult:
    """Apply a blow that has hit `hits` times."""
    return _apply_hits(victim, victim, blow, hits, chance)


def apply_one_hit(victim: BesmCombatant, blow: Blow, chance: Chance) -> VictimResult:
    """Apply a blow that needs no roll."""
    return apply_hits(victim, blow, 1, chance)


def strike(fight: Fight, targets: Sequence[str], blow: Blow, chance: Chance) -> Outcome:
    """The outcome of a blow that needs no roll, and so meets no reaction."""
    fight, blow = with_defender_traits(fight, blow, targets, chance, may_react=False)
    return blow_outcome(fight, blow, each(apply_one_hit, [(who, blow) for who in targets]), chance)


def strike_now(fight: Fight, who: str, blow: Blow, chance: Chance) -> Fight:
    """Land a blow that needs no roll, and settle it before anything else happens."""
    return resolve_victims(strike(fight, (who,), blow, chance), chance).fight


def splash(
    fight: Fight, weapon: Weapon, damage: int, attacker: str, behind: Sequence[str], chance: Chance
) -> Fight:
    """Deal the plain damage that a use of the weapon does around its user, hit or miss."""
    for trait in weapon.traits_with[WeaponTrait.splash]:
        blast = saved_weapon(fight, f'Weapon Level 0 "{trait.name}"')
        for who, share in trait.splash(attacker, behind, damage):
            chance.note(trait.name, "{who} is caught for {damage}", attacker, who=who, damage=share)
            fight = strike_now(fight, who, blow_now(fight, blast, share, attacker), chance)
    return fight


def apply_effects(
    victim: BesmCombatant, hit: Hit, losses: Losses, chance: Chance
) -> tuple[BesmCombatant, bool]:
    """The victim after those losses and the weapon's special effects, and whether there were any."""
    blow = hit.blow
    tags = blow.wound_tags
    for track, amount in losses:
        victim = wound(victim, track, amount, tags, blow.rules)
        if tags or track != HEALTH:
            victim = recovering(victim, blow.time, blow.rules, HOURLY)
    affected = bool(losses)
    for trait in blow.weapon.traits_with[WeaponTrait.on_hit]:
        if effects := tuple(trait.on_hit(hit, chance)):
            victim, affected = victim.after(*effects), True
    if blow.inflicts and (effects := tuple(inflict_on_victim(hit, chance))):
        victim, affected = victim.after(*effects), True
    return victim, affected


def immunity(victim: BesmCombatant, blow: Blow) -> tuple[str, str] | None:
    """The rule by which the blow can do nothing at all to this victim, and why."""
    for own in victim.sheet.traits_with[CharacterTrait.immunity]:
        if reason := own.immunity(blow.weapon):
            return own.name, reason
    for trait in blow.weapon.traits_with[WeaponTrait.immunity]:
        if reason := trait.immunity(blow, victim):
            return trait.name, reason
    return None


def _apply_hits(
    before: BesmCombatant, victim: BesmCombatant, blow: Blow, hits: int, chance: Chance
) -> VictimResult:
    """`before` is the victim as the whole attack found it, which a Linked weapon's victim no longer is."""
    if immune := immunity(victim, blow):
        rule, reason = immune
        chance.note(rule, "no effect on {who}: {reason}", shows=victim.name, who=victim.name, reason=reason)
        return VictimResult(victim, hits)
    weapon = blow.weapon
    for trait in weapon.traits_with[WeaponTrait.in_place_of_damage]:
        if (effects := trait.in_place_of_damage(blow, victim, chance)) is not None:
            return VictimResult(victim.after(*effects), hits)
    called_shot = blow.delivery.called_shot
    if called_shot and called_shots.replaces_damage(called_shot, victim.name, chance):
        return VictimResult(victim, hits)
    factor = _targetted_factor(victim, blow, chance) if weapon.traits_with[WeaponTrait.doubles] else 1
    damage = factor * blow.damage_to(victim.name)
    if blow.additions and (damage or blow.damage):
        added = counted_bonus(blow.terms(victim.name, DAMAGE_TAKEN), "damage taken", chance, victim.name)
        # Only the whole sum stops at 0, so that the Sizes of two small fighters cancel.
        below_zero = min(0, blow.damage + sum(amount for amount, _ in blow.terms(victim.name, DAMAGE)))
        damage = max(0, damage + below_zero + added)
    victim, through, rating = _penetrate(victim, blow, damage, hits, chance)
    returns: tuple[Effect, ...] = ()
    if through and (called_shot or victim.sheet.traits):
        through = _doubled_after_protection(victim, blow, through, chance)
    if weapon.only_wounds and not (blow.inflicts or called_shot):
        victim = wound(victim, HEALTH, through, weapon.wound_tags, blow.rules)
    else:
        victim, returns = _apply_side_effects(victim, Hit(blow, before, factor, rating), through, chance)
    for linked in blow.linked:
        if any(trait.follows(linked, victim.name, through, chance) for trait in linked.weapon.traits):
            outcome = _apply_hits(before, victim, linked, 1, chance)
            victim, returns = outcome.victim, returns + outcome.returns
    return VictimResult(victim, hits, returns)


def _apply_side_effects(
    victim: BesmCombatant, hit: Hit, through: int, chance: Chance
) -> tuple[BesmCombatant, tuple[Effect, ...]]:
    """Apply the damage that got through and the special effects. Those on the attacker are returned."""
    traits_with = hit.blow.weapon.traits_with
    for trait in traits_with[WeaponTrait.potency]:
        hit = hit._replace(potency=trait.potency(hit, chance))
    losses = _losses(hit, through, chance)
    victim, affected = apply_effects(victim, hit, losses, chance)
    # A weapon whose only effect is the game master's to describe affects whomever it hits.
    special = traits_with[WeaponTrait.losses] or traits_with[WeaponTrait.on_hit] or hit.blow.inflicts
    has_known_effect = special or hit.blow.damage_to(victim.name)
    result = HitResult(losses, affected or not has_known_effect)
    for trait in traits_with[WeaponTrait.after_hit]:
        victim = victim.after(*trait.after_hit(hit, result, chance))
    returns: tuple[Effect, ...] = ()
    for trait in traits_with[WeaponTrait.returns]:
        returns += tuple(trait.returns(hit, result, chance))
    return victim, returns


def _targetted_factor(victim: BesmCombatant, blow: Blow, chance: Chance) -> int:
    who = victim.name
    for trait in blow.weapon.traits_with[WeaponTrait.doubles]:
        if trait.doubles(victim):
            chance.note(trait.name, "made for {kind}: damage and effects are doubled", who, kind=trait.detail)
            return 2
        chance.ignore(trait.name, "made for {kind}, which {who} is not", who, kind=trait.detail, who=who)
    return 1


def _doubled_after_protection(victim: BesmCombatant, blow: Blow, through: int, chance: Chance) -> int:
    who, template = victim.name, "{why}: {through} x 2 = {doubled}"
    if blow.delivery.called_shot == CalledShot.VITAL_SPOT:
        chance.note(
            called_shots.RULE, template, who, why="a vital spot", through=through, doubled=2 * through
        )
        through *= 2
    for trait in victim.sheet.traits_with[CharacterTrait.doubles_loss]:
        if trait.doubles_loss(blow.weapon):
            chance.note(trait.name, template, who, why=trait.detail, through=through, doubled=2 * through)
            return 2 * through
        if trait.detail:
            chance.ignore(trait.name, "this attack is not {form}", shows=who, form=trait.detail)
    return through


def _penetrate(
    victim: BesmCombatant, blow: Blow, damage: int, hits: int, chance: Chance
) -> tuple[BesmCombatant, int, int]:
    """The victim with its Force Field worn down, the damage that gets through, and the first hit's rating."""
    who, weapon = victim.name, blow.weapon
    for trait in weapon.traits_with[WeaponTrait.bypass]:
        if bypass := trait.bypass(weapon, victim.sheet):
            name, rating = bypass
            through = hits * max(0, damage - rating)
            template = "passes Force Field and Armour: {hits} x ({damage} - {rating} {ward}) = {through}"
            chance.note(
                trait.name, template, who, hits=hits, damage=damage, rating=rating, ward=name, through=through
            )
            return victim, through, rating
    passes_field = weapon.is_linked and not blow.rules.linked_faces_field
    levels = full_levels = 0 if passes_field else field_levels(victim)
    worn, ignored = (0 if weapon.is_linked else victim.sheet.armour_rating), 0
    if blow.additions and not weapon.is_linked:
        worn = max(0, worn + counted_bonus(blow.terms(who, ARMOUR), "Armour", chance, who))
        ignored = counted_bonus(blow.terms(who, ARMOUR_IGNORED), "Armour ignored", chance, blow.source.who)
    if blow.delivery.called_shot:
        worn = called_shots.armour_faced(blow.delivery.called_shot, worn, who, chance)
    field, armour = _protection(victim, weapon, levels, worn, ignored, chance)
    through, first_rating = 0, field + armour
    for number in range(1, hits + 1):
        past = max(0, damage - field - armour)
        through += past
        if chance.explaining and damage:
            explain_hit(
                who, f"Hit {number}" if hits > 1 else "Hit", damage, Protection(field, armour), chance
            )
        if levels and damage > field:
            levels -= 1
            chance.note("Force Field", "overwhelmed, it drops to level {levels}", shows=who, levels=levels)
            if number < hits:
                field, armour = _protection(victim, weapon, levels, worn, ignored, chance)
    if levels < full_levels:
        victim = victim.after(AddValue(FIELD_LOST, full_levels - levels))
    return victim, through, first_rating


def _protection(
    victim: BesmCombatant, weapon: Weapon, levels: int, worn: int, ignored: int, chance: Chance
) -> tuple[int, int]:
    """The ratings of a Force Field of those `levels` and of Armour, of which data traits ignore some."""
    field = ForceField.rating_per_level * levels
    changing = weapon.traits_with[WeaponTrait.protection_change]
    if not (changing or ignored):
        return field, worn
    rated = Protection(field, worn)
    armour = worn - ignored if worn else 0
    for trait in changing:
        change = trait.protection_change(rated, victim.sheet)
        field, armour = field + change.field, armour + change.armour
        if chance.explaining:
            explain_change(victim.name, trait, change, chance)
    return max(0, field), max(0, armour)


def _losses(hit: Hit, through: int, chance: Chance) -> Losses:
    taken = hit.scaled(through)
    if hit.potency != UNSCALED and through:
        chance.note(
            "Total", "{through} becomes {taken} Health", hit.victim.name, through=through, taken=taken
        )
    losses: Losses = ((HEALTH, taken),) if taken else ()
    for trait in hit.blow.weapon.traits_with[WeaponTrait.losses]:
        losses += tuple((track, amount) for track, amount in trait.losses(hit, chance) if amount)
    return losses
