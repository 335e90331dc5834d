"""The two rolls of a feint."""

from fracas.core.chance import Chance
from fracas.games.gurps.attributes import attribute_modifiers
from fracas.games.gurps.state import GurpsCombatant, is_ready
from fracas.games.gurps.success_rolls import THREE_DICE, Terms, margin, total, working
from fracas.games.gurps.traits.groups import conditions_of


def roll_feint(who: str, terms: Terms, chance: Chance) -> int:
    """The feinter's margin of success, or 0 if it fails."""
    return _margin("feint", who, terms, chance)


def resist_feint(foe: GurpsCombatant, made_by: int, chance: Chance) -> int:
    """How much a feint with that margin lowers the foe's defenses."""
    # One who has made an All-Out Attack still rolls, since it may defend again by the time of the blow.
    if not made_by or (foe.conditions and conditions_of(foe).prevents_defense):
        return made_by
    chance.purpose(f"resist:{foe.name}", "Melee skill or DX against the feint")
    terms = [skill_against_feints(foe), *attribute_modifiers(foe, "DX")]
    return max(0, made_by - _margin("resist", foe.name, terms, chance))


def skill_against_feints(foe: GurpsCombatant) -> tuple[int, str]:
    sheet = foe.sheet
    skills = [each.weapon.skill or 0 for each in sheet.profiles if each.melee and is_ready(foe, each)]
    return max((sheet.dx, "DX"), (max([sheet.shield or 0, *skills]), "skill"))


def _margin(kind: str, who: str, terms: Terms, chance: Chance) -> int:
    skill, name = total(terms), kind if kind == "feint" else f"{kind}:{who}"

    def made_by(roll: int) -> int:
        return max(0, margin(roll, skill))

    roll = chance.roll(name, THREE_DICE, made_by, by=who)
    if chance.explaining:
        result = f"makes it by {made_by(roll)}" if margin(roll, skill) >= 0 else "fails"
        text = "{who}: {working}, and {roll} {result}"
        chance.note("Feint", text, who, who=who, working=working(terms), roll=roll, result=result)
    return made_by(roll)
