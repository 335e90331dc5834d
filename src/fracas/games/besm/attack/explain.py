"""The longer lines of an attack's working."""

from collections.abc import Sequence

from fracas.core.chance import Chance
from fracas.games.besm.blow import Blow, Protection, Shot
from fracas.games.besm.dice import counted_bonus, dice
from fracas.games.besm.modifiers import DAMAGE
from fracas.games.besm.state import BesmCombatant
from fracas.games.besm.traits.hooks import WeaponTrait
from fracas.games.besm.weapons.model import Weapon


def explain_damage(weapon: Weapon, owner: BesmCombatant, value: int, chance: Chance) -> None:
    who, sheet = owner.name, owner.sheet
    working = weapon.damage_text(sheet, value)
    chance.note("Damage", "{weapon}: {working}", shows=who, weapon=weapon.name, working=working)
    if sheet.superstrength and (bar := weapon.superstrength_bar):
        chance.ignore("Superstrength", "a weapon with {trait} needs Muscle for it", shows=who, trait=bar.name)
    for trait in weapon.traits:
        if trait.not_applied and type(trait) in sheet.known_traits.homebrew:
            chance.ruling(trait.name, "left to the game master: {rest}", shows=who, rest=trait.not_applied)
        elif trait.left_to_gm:
            detail = f" ({trait.detail})" if trait.detail else ""
            template = "the game master rules on {question}{detail}"
            chance.ruling(trait.name, template, shows=who, question=trait.left_to_gm, detail=detail)


def explain_added_damage(blow: Blow, targets: Sequence[str], chance: Chance) -> None:
    for who in targets:
        figure = f"damage against {who}" if len(targets) > 1 else "damage"
        counted_bonus(blow.terms(who, DAMAGE), figure, chance, blow.source.who)


def explain_hit(who: str, label: str, damage: int, faced: Protection, chance: Chance) -> None:
    layers = (("Force Field", faced.field), ("Armour", faced.armour))
    stopped = "".join(f" - {rating} {name}" for name, rating in layers if rating)
    template = "{damage}{stopped} = {past} to {who}" if stopped else "{past} to {who}"
    past = max(0, damage - sum(faced))
    chance.note(label, template, shows=who, who=who, damage=damage, stopped=stopped, past=past)


def explain_change(who: str, trait: WeaponTrait, change: Protection, chance: Chance) -> None:
    for layer, amount in (("the Force Field", change.field), ("Armour", change.armour)):
        if amount:
            how = "more" if amount > 0 else "less"
            chance.note(
                trait.name, "{layer} stops {amount} {how}", who, layer=layer, amount=abs(amount), how=how
            )
    if not any(change):
        chance.ignore(trait.name, "{who} has no protection that it changes", shows=who, who=who)


def explain_attack_roll(shot: Shot, chance: Chance) -> None:
    if shot.blow.weapon.needs_attack_roll:
        who, template = shot.blow.source.who, "{who} attacks with ACV {value} + {dice}"
        chance.note("Attack", template, who, who=who, dice=dice(shot.edge).label, value=shot.attack_value)
