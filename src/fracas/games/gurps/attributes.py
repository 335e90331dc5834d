"""Rolls against an attribute, with what shock, fatigue and afflictions do to it."""

from fracas.core.chance import Chance
from fracas.games.gurps.maneuvers import SHOCK
from fracas.games.gurps.state import GurpsCombatant, tired
from fracas.games.gurps.success_rolls import Terms, succeeds, total, working
from fracas.games.gurps.traits.groups import modifiers

ATTRIBUTES = ("ST", "DX", "IQ", "HT", "Will", "Per")


def attribute_score(who: GurpsCombatant, attribute: str) -> Terms:
    level = who.sheet.attribute(attribute)
    weak = attribute == "ST" and tired(who)
    return [(level, attribute), (-(level // 2) * weak, "for fatigue"), *attribute_modifiers(who, attribute)]


def attribute_modifiers(who: GurpsCombatant, attribute: str) -> Terms:
    """These also count for the skills that are based on it."""
    found = modifiers(f"{attribute.lower()}_rolls", who)
    if attribute != "HT":
        found += modifiers("attribute_rolls", who)
    return [*found, (-who.values[SHOCK], "shock")] if attribute in ("DX", "IQ") else found


def attribute_roll(
    kind: str, who: str, terms: Terms, purpose: str, results: tuple[str, str], chance: Chance
) -> bool:
    """Make the roll `kind:who`. `results` has the words for success and for failure."""
    name = f"{kind}:{who}"
    chance.purpose(name, purpose)
    made = succeeds(name, total(terms), chance, by=who)
    if chance.explaining:
        text = "{who}: {working}, and {result}"
        chance.note(kind.capitalize(), text, who, who=who, working=working(terms), result=results[not made])
    return made
