"""The steps that explain an attack's figures."""

from collections.abc import Iterable

from fracas.core.chance import Chance
from fracas.core.wording import Term, added_up, counted
from fracas.games.counts.attack.damage import AttackFigures, IncomingAttack
from fracas.games.counts.attack.defense import shield_bonus, why_shield_is_ignored
from fracas.games.counts.lots import Lot
from fracas.games.counts.sheet import CountsCombatant, DefensiveManeuver
from fracas.games.counts.state import AttackTiming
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
    victim: CountsCombatant,
    maneuver: DefensiveManeuver,
    figures: AttackFigures,
    chance: Chance,
) -> None:
    """Explain Offense and Defense."""
    sheet, details = victim.sheet, attack.details
    terms = added_up((attack.prowess, "Prowess"), *_timing_terms(details.timing))
    template = "{who}: {terms}" + _total_template(_timing_terms(details.timing))
    chance.note(
        "Offense", template, shows=attack.attacker, who=attack.attacker, terms=terms, total=figures.offense
    )
    shield = sheet.shield.name if sheet.shield else ""
    modifiers = [
        (shield_bonus(sheet, maneuver, details.shield_applies), f"{shield} shield"),
        (sheet.defense_bonus, "bonus"),
        (details.circumstance, "circumstance"),
    ]
    terms = added_up((sheet.prowess, "Prowess"), *modifiers)
    template = "{who}: {terms}" + _total_template(modifiers)
    chance.note("Defense", template, shows=victim.name, who=victim.name, terms=terms, total=figures.defense)
    if shield and (why := why_shield_is_ignored(sheet, maneuver, details.shield_applies)):
        chance.ignore("Shield", "{shield} ignored: {why}", shows=victim.name, shield=shield, why=why)


def explain_accuracy(
    attack: IncomingAttack,
    victim: CountsCombatant,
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
    chance.note("Accuracy", template, shows=(attack.attacker, victim.name), **values)


def explain_harm(
    attack: IncomingAttack, victim: CountsCombatant, figures: AttackFigures, chance: Chance
) -> None:
    """Explain the Damage and Pain of an attack that landed."""
    both, sheet, added = (attack.attacker, victim.name), victim.sheet, figures.accuracy
    if added < 0 and not attack.rules.negative_accuracy_lowers_damage:
        chance.ignore(
            "Accuracy", "{accuracy} ignored: it takes nothing from a hit", shows=both, accuracy=added
        )
        added = 0
    terms = added_up((attack.details.effort, "Weapon Damage"), (added, "Accuracy"))
    template = "{terms} leaves none" if not figures.damage else "{terms} = {damage}" if added else "{terms}"
    chance.note("Damage", template, shows=both, terms=terms, damage=figures.damage)
    protections = [(-sheet.armor.protection, sheet.armor.name), (-sheet.protection, "extra Protection")]
    terms = added_up((figures.damage, "Damage"), *protections)
    if not figures.pain:
        template = "{terms} leaves none" if figures.damage else "none, with no Damage"
    else:
        template = "{terms} = {pain}" if sheet.total_protection else "{pain}, with no Protection"
    # The victim's player may see this: its own Pain and Protection give the Damage away in any case.
    chance.note("Pain", template, shows=victim.name, terms=terms, pain=figures.pain)
    for note in attack.weapon.notes:
        template = "{weapon}, for the game master to apply: {note}"
        chance.ruling("Touch", template, shows=attack.attacker, weapon=attack.weapon.name, note=note)


def _timing_terms(timing: AttackTiming) -> list[Term]:
    return [(option.amount(timing), option.name) for option in timing_options()]


def _total_template(modifiers: Iterable[Term]) -> str:
    """A sum with only one term needs no total."""
    return " = {total}" if any(amount for amount, _ in modifiers) else ""
