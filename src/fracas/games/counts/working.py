"""The explanation of an attack's sums."""

from collections.abc import Iterable

from fracas.core.chance import Chance
from fracas.core.wording import Term, added_up, counted
from fracas.games.counts.blow import Blow, Reckoning
from fracas.games.counts.defense import shield_bonus, why_shield_is_idle
from fracas.games.counts.lots import Lot
from fracas.games.counts.sheet import Fighter, Maneuver
from fracas.games.counts.timing import TEMPOS, Timing

_AGAINST = {
    Maneuver.NONE: "undefended",
    Maneuver.ACTIVE: "against an active defense",
    Maneuver.SHIELDWORK: "against Shieldwork",
}


def explain_time(who: str, weapon: str, timing: Timing, chance: Chance) -> None:
    if chance.explaining:
        terms = added_up((timing.effort, "Effort"), *_tempos(timing))
        counts = counted(timing.counts, "Count")
        chance.note(
            "Time", "{weapon}: {terms} = {counts}", shows=who, weapon=weapon, terms=terms, counts=counts
        )


def explain_check(blow: Blow, victim: Fighter, maneuver: Maneuver, sums: Reckoning, chance: Chance) -> None:
    """Offense and Defense."""
    sheet, stroke = victim.sheet, blow.stroke
    terms = added_up((blow.prowess, "Prowess"), *_tempos(stroke.timing))
    template = "{who}: {terms}" + _equals(_tempos(stroke.timing))
    chance.note("Offense", template, shows=blow.attacker, who=blow.attacker, terms=terms, total=sums.offense)
    shield = sheet.shield.name if sheet.shield else ""
    modifiers = [
        (shield_bonus(sheet, maneuver, stroke.shield_applies), f"{shield} shield"),
        (sheet.defense_bonus, "bonus"),
        (stroke.circumstance, "circumstance"),
    ]
    terms = added_up((sheet.prowess, "Prowess"), *modifiers)
    template = "{who}: {terms}" + _equals(modifiers)
    chance.note("Defense", template, shows=victim.name, who=victim.name, terms=terms, total=sums.defense)
    if shield and (why := why_shield_is_idle(sheet, maneuver, stroke.shield_applies)):
        chance.ignore("Shield", "{shield} ignored: {why}", shows=victim.name, shield=shield, why=why)


def explain_accuracy(
    blow: Blow, victim: Fighter, maneuver: Maneuver, lot: Lot, sums: Reckoning, chance: Chance
) -> None:
    fate = lot if isinstance(lot, int) else 0
    defense = f"{'-' if sums.defense >= 0 else '+'} {abs(sums.defense)} Defense"
    terms = added_up((sums.offense, f"Offense {defense}"), (fate, "fate"))
    template = "{terms} = {accuracy}: it {result} "
    if not isinstance(lot, int):
        template += "by fate"
    else:
        template += "{defense}" if sums.lands else "{defense}, needing 1"
    result = "lands" if sums.lands else "misses"
    values = {"terms": terms, "accuracy": sums.accuracy, "result": result, "defense": _AGAINST[maneuver]}
    chance.note("Accuracy", template, shows=(blow.attacker, victim.name), **values)


def explain_harm(blow: Blow, victim: Fighter, sums: Reckoning, chance: Chance) -> None:
    """Damage and Pain, of an attack that landed."""
    both, sheet, added = (blow.attacker, victim.name), victim.sheet, sums.accuracy
    if added < 0 and not blow.rules.negative_accuracy_lowers_damage:
        chance.ignore(
            "Accuracy", "{accuracy} ignored: it takes nothing from a hit", shows=both, accuracy=added
        )
        added = 0
    terms = added_up((blow.stroke.effort, "Weapon Damage"), (added, "Accuracy"))
    template = "{terms} leaves none" if not sums.damage else "{terms} = {damage}" if added else "{terms}"
    chance.note("Damage", template, shows=both, terms=terms, damage=sums.damage)
    protections = [(-sheet.armor.protection, sheet.armor.name), (-sheet.protection, "extra Protection")]
    terms = added_up((sums.damage, "Damage"), *protections)
    if not sums.pain:
        template = "{terms} leaves none" if sums.damage else "none, with no Damage"
    else:
        template = "{terms} = {pain}" if sheet.total_protection else "{pain}, with no Protection"
    # The victim's player may see this: its own Pain and Protection give the Damage away in any case.
    chance.note("Pain", template, shows=victim.name, terms=terms, pain=sums.pain)
    for note in blow.weapon.notes:
        template = "{weapon}, for the game master to apply: {note}"
        chance.ruling("Touch", template, shows=blow.attacker, weapon=blow.weapon.name, note=note)


def _tempos(timing: Timing) -> list[Term]:
    return [(tempo.amount(timing), tempo.name) for tempo in TEMPOS]


def _equals(modifiers: Iterable[Term]) -> str:
    """The end of a template. A lone term needs no total."""
    return " = {total}" if any(amount for amount, _ in modifiers) else ""
