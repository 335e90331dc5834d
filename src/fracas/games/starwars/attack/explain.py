"""A shot, and the arithmetic of its damage, set out for people to read."""

from collections import Counter
from collections.abc import Iterable

from fracas.core.chance import Chance
from fracas.core.wording import added_up, as_words, counted, listed, possessive
from fracas.games.starwars.attack.shot import Blow, Shot, Strike, Target
from fracas.games.starwars.checks import dice_changes
from fracas.games.starwars.criticals.roll import STEP, earlier_criticals_bonus
from fracas.games.starwars.dice import Pool
from fracas.games.starwars.skills import COMBAT
from fracas.games.starwars.state import DESTROYED, Fighter, Strain, wear, why_unused
from fracas.games.starwars.terms import PLANETARY_POINT, TRACKS
from fracas.games.starwars.traits.attacking import PressurePoint
from fracas.games.starwars.traits.hooks import Quality
from fracas.games.starwars.traits.modifiers import Addition, OnHit
from fracas.games.starwars.weapons.model import Item, Weapon

_WORDS = {track.id: (track.one, track.many) for track in TRACKS}


def explain_shot(
    pool: Pool, shot: Shot, attacker: Fighter, target: Fighter, harder: Iterable[str], chance: Chance
) -> None:
    """`harder` names the other targets who are harder to hit in one respect, though easier in another."""
    strike, skill = shot.strike, shot.strike.weapon.used_with.name
    for each_shot in filter(None, (shot, shot.second_weapon)):
        weapon = each_shot.strike.weapon
        weapon.explain_attachments(attacker.name, chance)
        for note in weapon.notes:
            template = "{weapon}, for the game master to apply: {note}"
            chance.ruling("Note", template, shows=attacker.name, weapon=weapon.name, note=note)
    if target.sheet.armor:
        target.sheet.armor.explain_attachments(target.name, chance)
    if strike.ignores_soak:
        chance.note(PressurePoint.name, "the strain ignores soak", shows=attacker.name)
    if skill not in COMBAT and strike.weapon in attacker.sheet.weapons:
        template = "{skill} is not a combat skill: its difficulty is taken from the range"
        chance.ruling("Skill", template, shows=(), skill=skill)
    for name in harder:
        template = "{who} is harder to hit in one respect: the game master may name it first"
        chance.ruling("Auto-fire", template, who=name)
    for each in (attacker, target):
        if talents := listed(filter(None, (entry.not_applied for entry in each.sheet.talent_entries))):
            template = "{talents}: not applied for {who}"
            chance.ignore("Talents", template, shows=each.name, who=each.name, talents=talents)
    if strike.weapon.soak_ignored and not shot.targets[0].resists_piercing:
        _explain_unused_protection(target, chance)
    if strike.item and not shot.item_steps:
        why = (
            "it is destroyed"
            if wear(target, strike.item) == DESTROYED
            else _sunder_proof(target, strike.item)
        )
        rule = next(each.name for each in strike.weapon.actives.values() if each.breaks_items)
        chance.ignore(rule, "{item} cannot be sundered: {why}", shows=target.name, item=strike.item, why=why)
    chance.note("Pool", "{pool} ({letters})", shows=attacker.name, pool=pool, letters=pool.letters or "none")


def explain_defense(target: Fighter, weapon: Weapon, chance: Chance) -> None:
    """What the target's Defensive or Deflection adds against this weapon, and why any adds nothing."""
    included = "the stated defense already includes gear" if target.sheet.defense_includes_gear else None
    for item in target.sheet.equipment:
        for quality in item.traits:
            if quality.melee_defense() if weapon.close_combat else quality.ranged_defense():
                unused = why_unused(target, item)
                _explain_item(target, item, quality, included or unused, chance)
                if included and unused:
                    template = "if the stated defense counts {item}, remove that Setback: {why}"
                    chance.ruling(quality.name, template, shows=target.name, item=item.name, why=unused)


def _explain_unused_protection(target: Fighter, chance: Chance) -> None:
    for item in target.sheet.equipment:
        why = "on a weapon it only stops Sunder" if isinstance(item, Weapon) else why_unused(target, item)
        if item.stops_piercing and why:
            _explain_item(target, item, item.stops_piercing, why, chance)


def _explain_item(owner: Fighter, item: Item, quality: Quality, why_not: str | None, chance: Chance) -> None:
    name = next((gear.short_name for gear in owner.sheet.worn if gear.item is item), item.name)
    values = {"whose": possessive(owner.name), "item": name, "quality": quality}
    if why_not:
        template = "{whose} {item}: {quality} does not count, since {why}"
        chance.ignore(quality.name, template, shows=owner.name, why=why_not, **values)
    else:
        chance.note(quality.name, "{whose} {item}: {quality} adds to defense", shows=owner.name, **values)


def explain_damage(victim: Fighter, blow: Blow, parried: int, chance: Chance) -> None:
    strike, target = blow.strike, blow.target
    if not blow.hits and not blow.blasts:
        return
    if target.track is None:
        template = "{weapon} does no damage to {who}"
        chance.ignore("Damage", template, shows=(), weapon=strike.weapon.name, who=target.name)
        return
    _explain_piercing(blow, chance)
    both = (strike.source.who, target.name)
    if parried:
        template = "{who} takes {less} off one hit, for {strain} strain"
        rule = next(
            each.name for each in target.sheet.applied_talents if each.parry(strike.weapon.close_combat)
        )
        chance.note(
            rule, template, shows=target.name, who=target.name, less=parried, strain=target.parry_strain
        )
        chance.paid(rule, victim, victim.after(Strain(target.parry_strain)))
    alike = Counter((damage, 0 if number else parried) for number, damage in enumerate(blow.hits))
    for (damage, less), count in alike.items():
        bonus = damage - strike.base - blow.successes
        terms = added_up((strike.base, "base"), (blow.successes, "success"), (bonus, "bonus"))
        text = _sum(blow, terms, damage, less)
        chance.note(
            "Each hit" if count > 1 else "Hit", "{who}: {text}", shows=both, who=target.name, text=text
        )
    for damage, count in Counter(blow.blasts).items():
        rating = damage - blow.successes - strike.blast_bonus
        terms = added_up((rating, "Blast"), (blow.successes, "success"), (strike.blast_bonus, "bonus"))
        text = _sum(blow, terms, damage, 0) + (f", to each of {count}" if count > 1 else "")
        chance.note("Blast", "{who}: {text}", shows=both, who=target.name, text=text)


def _sum(blow: Blow, terms: str, damage: int, parried: int) -> str:
    target = blow.target
    harm = counted(target.harm(damage, parried), *_WORDS[target.track or ""])
    if target.sheet.vehicle and blow.strike.planetary and not target.soak % PLANETARY_POINT:
        return f"{terms} - {target.soak // PLANETARY_POINT} armor = {harm}"
    if blow.strike.planetary:
        terms = f"({terms}) x {target.factor} for scale"
    if parried:
        terms += f" - {parried} turned aside"
    if target.sheet.vehicle:
        return f"({terms} - {target.soak} soak from armor) / {PLANETARY_POINT} for scale = {harm}"
    resolve = f" - {target.resolve} Resolve (down to 1)" if target.resolve else ""
    return f"{terms} - {target.soak} soak{resolve} = {harm}"


def _explain_piercing(blow: Blow, chance: Chance) -> None:
    target = blow.target
    piercing = [quality for quality in blow.strike.weapon.traits if quality.soak_ignored()]
    if not piercing:
        return
    rule, names = piercing[0].name, listed(map(str, piercing))
    both = (blow.strike.source.who, target.name)
    if target.resists_piercing:
        armor = next(item.stops_piercing for item in target.sheet.proof_against_piercing)
        chance.ignore(rule, "{names} ignored: {armor} armor", shows=both, names=names, armor=armor)
    else:
        template = "{names}: soak {full} counts as {left}"
        chance.note(rule, template, shows=both, names=names, full=target.full_soak, left=target.soak)


def explain_critical_bonus(victim: Fighter, blow: Blow, bonus: int, chance: Chance) -> None:
    strike = blow.strike
    parts = {str(each): each.critical_bonus(victim.sheet, strike.rules) for each in strike.weapon.traits}
    parts["talents and bonuses"] = strike.critical_bonus + blow.target.critical_bonus
    parts["planetary scale"] = bonus - blow.target.own_critical_bonus - sum(parts.values())
    parts["the victim's criticals and talents"] = (
        earlier_criticals_bonus(victim) + blow.target.own_critical_bonus
    )
    parts["further purchases, on the first roll"] = STEP * blow.extra_criticals
    if text := ", ".join(f"{amount:+} for {why}" for why, amount in parts.items() if amount):
        chance.note("Critical bonus", "{text}", shows=(strike.source.who, victim.name), text=text)


def _sunder_proof(target: Fighter, item: str) -> str:
    own = (quality for each in target.sheet.equipment if each.name == item for quality in each.traits)
    return listed(quality.name for quality in own if quality.stops_sunder)


def explain_additions(
    strike: Strike, target: Target, own: Iterable[Addition], protection: Iterable[Addition], chance: Chance
) -> None:
    """Names each trait that changes a figure other than the pool, whose dice are explained with it."""
    other_defense = "ranged_defense" if strike.weapon.close_combat else "melee_defense"
    for owner, additions in ((strike.source.who, own), (target.name, protection)):
        for each in additions:
            if not each.amount or each.modifier == other_defense or any(dice_changes([each])):
                continue
            text = f"{owner}: {each.amount:+} {as_words(each.modifier)}"
            if each.modifier == "pierce" and target.resists_piercing:
                both = (owner, target.name)
                chance.ignore(each.why, "{text}, which the armor stops", shows=both, text=text)
            else:
                chance.note(each.why, "{text}", shows=owner, text=text)


def explain_infliction(infliction: OnHit, who: str, strike: Strike, chance: Chance) -> None:
    if chance.explaining:
        condition = as_words(infliction.condition.name)
        template = '{who} gets the condition "{condition}"'
        chance.note(infliction.trait, template, shows=strike.source.who, who=who, condition=condition)
