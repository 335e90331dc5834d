"""The steps that explain an attack's figures."""

from collections.abc import Iterable

from fracas.core.chance import Chance
from fracas.core.wording import Term, added_up, counted
from fracas.games.counts.attack.damage import AttackFigures, IncomingAttack, Modifiers
from fracas.games.counts.attack.defense import shield_bonus, why_shield_is_ignored
from fracas.games.counts.lots import Lot
from fracas.games.counts.sheet import CountsCombatant, DefensiveManeuver
from fracas.games.counts.state import AttackTiming
from fracas.games.counts.traits.hooks import DAMAGE, DEFENSE, OFFENSE, PROTECTION, PROTECTION_IGNORED
from fracas.games.counts.traits.timing import timing_options

_AGAINST = {
    DefensiveManeuver.NONE: "undefended",
    DefensiveManeuver.ACTIVE: "against an active defense",
    DefensiveManeuver.SHIELDWORK: "against Shieldwork",
}


def explain_time(who: str, weapon: str, timing: AttackTiming, chance: Chance) -> None:
    if chance.explaining:
        terms = added_up((timing.effort, "Effort"), *_timing_terms(timing))
        counts = counted(timing.counts, "Count")
        chance.note(
            "Time", "{weapon}: {terms} = {counts}", shows=who, weapon=weapon, terms=terms, counts=counts
        )


def explain_check(
    attack: IncomingAttack,
    maneuver: DefensiveManeuver,
    modifiers: Modifiers,
    figures: AttackFigures,
    chance: Chance,
) -> None:
    """Explain Offense and Defense."""
    offense = [*_timing_terms(attack.details.timing), *modifiers.get(OFFENSE, ())]
    _explain_from_prowess("Offense", attack.attacker, offense, figures.offense, chance)
    sheet, details = attack.target.sheet, attack.details
    shield = sheet.shield.name if sheet.shield else ""
    defense = [
        (shield_bonus(sheet, maneuver, details.shield_applies), f"{shield} shield"),
        (sheet.defense_bonus, "bonus"),
        (details.circumstance, "circumstance"),
        *modifiers.get(DEFENSE, ()),
    ]
    _explain_from_prowess("Defense", attack.target, defense, figures.defense, chance)
    if shield and (why := why_shield_is_ignored(sheet, maneuver, details.shield_applies)):
        chance.ignore("Shield", "{shield} ignored: {why}", shows=details.target, shield=shield, why=why)


def explain_accuracy(
    attack: IncomingAttack,
    maneuver: DefensiveManeuver,
    lot: Lot,
    figures: AttackFigures,
    chance: Chance,
) -> None:
    shift = lot if isinstance(lot, int) else 0
    defense = f"{'-' if figures.defense >= 0 else '+'} {abs(figures.defense)} Defense"
    terms = added_up((figures.offense, f"Offense {defense}"), (shift, "fate"))
    template = "{terms} = {accuracy}: it {result} "
    if not isinstance(lot, int):
        template += "by fate"
    else:
        template += "{defense}" if figures.lands else "{defense}, needing 1"
    result = "lands" if figures.lands else "misses"
    values = {"terms": terms, "accuracy": figures.accuracy, "result": result, "defense": _AGAINST[maneuver]}
    chance.note("Accuracy", template, shows=(attack.attacker.name, attack.target.name), **values)


def explain_damage(
    attack: IncomingAttack, modifiers: Modifiers, figures: AttackFigures, chance: Chance
) -> None:
    both, accuracy = (attack.attacker.name, attack.target.name), figures.accuracy
    if accuracy < 0 and not attack.rules.negative_accuracy_lowers_damage:
        template = "{accuracy} ignored: it takes nothing from a hit"
        chance.ignore("Accuracy", template, shows=both, accuracy=accuracy)
        accuracy = 0
    added = [(accuracy, "Accuracy"), *modifiers.get(DAMAGE, ())]
    if not figures.damage:
        template = "{terms} leaves none"
    else:
        template = "{terms} = {damage}" if any(amount for amount, _ in added) else "{terms}"
    terms = added_up((attack.details.effort, "Weapon Damage"), *added)
    chance.note("Damage", template, shows=both, terms=terms, damage=figures.damage)


def explain_pain(
    attack: IncomingAttack, modifiers: Modifiers, figures: AttackFigures, chance: Chance
) -> None:
    who, sheet = attack.target.name, attack.target.sheet
    protections = [(sheet.armor.protection, sheet.armor.name), (sheet.protection, "extra Protection")]
    changes = [*modifiers.get(PROTECTION, ()), *_negated(modifiers.get(PROTECTION_IGNORED, ()))]
    if changes:
        template = "{terms} = {protection}" if figures.protection else "{terms} leaves none"
        terms = added_up((sheet.total_protection, "Protection"), *changes)
        chance.note("Protection", template, shows=who, terms=terms, protection=figures.protection)
        protections = [(figures.protection, "Protection")]
    terms = added_up((figures.damage, "Damage"), *_negated(protections))
    if not figures.pain:
        template = "{terms} leaves none" if figures.damage else "none, with no Damage"
    else:
        template = "{terms} = {pain}" if figures.protection else "{pain}, with no Protection"
    # The target's player may see this: its own Pain and Protection give the Damage away in any case.
    chance.note("Pain", template, shows=who, terms=terms, pain=figures.pain)
    for note in attack.weapon.notes:
        template = "{weapon}, for the game master to apply: {note}"
        chance.ruling("Touch", template, shows=attack.attacker.name, weapon=attack.weapon.name, note=note)


def _negated(terms: Iterable[Term]) -> list[Term]:
    return [(-amount, why) for amount, why in terms]


def _timing_terms(timing: AttackTiming) -> list[Term]:
    return [(option.amount(timing), option.name) for option in timing_options()]


def _explain_from_prowess(
    label: str, owner: CountsCombatant, added: list[Term], total: int, chance: Chance
) -> None:
    # A sum with only one term needs no total.
    template = "{who}: {terms} = {total}" if any(amount for amount, _ in added) else "{who}: {terms}"
    terms = added_up((owner.sheet.prowess, "Prowess"), *added)
    chance.note(label, template, shows=owner.name, who=owner.name, terms=terms, total=total)
