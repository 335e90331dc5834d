"""Using a weapon, for an attack or anything else: whether one can, what it costs, and the blow it deals."""

from typing import Any

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, Source
from fracas.core.effects import Cancel, Inflict
from fracas.core.fight import Fight
from fracas.core.wording import possessive
from fracas.games.besm.blow import Blow, Manner, Shot
from fracas.games.besm.condition_names import BROKEN, DISARMED, JAMMED
from fracas.games.besm.remedies import with_remedy
from fracas.games.besm.stats import Fighter, attack_value, condition_about, immobile
from fracas.games.besm.traits.hooks import Lack, Use, WeaponTrait
from fracas.games.besm.traits.upkeep import READY
from fracas.games.besm.weapon import UNARMED, Weapon, remembered

PLAINLY = Manner()


def chosen_weapon(owner: Fighter, name: str | None) -> Weapon:
    """The weapon of that name, or by default the one in hand. Bare hands where there is neither."""
    held: Weapon | None = owner.weapon() if name is None else owner.sheet.by_name.get(name)
    return held or UNARMED


def incapacity(fighter: Fighter) -> str | None:
    """Why it can take no action at all, if so."""
    if fighter.conditions and (why := immobile(fighter) or (fighter.has(BROKEN) and BROKEN)):
        return f"{fighter.name} is {why}, and cannot act."
    return None


def lack(use: Use) -> Lack | None:
    """What keeps the weapon from being used now. What nothing can mend comes first."""
    weapon, owner, _ = use
    found = None
    if owner.conditions and weapon is not UNARMED:
        if condition_about(owner, DISARMED, weapon.name):
            found = Lack("lies on the ground", "pick-up")
        elif condition_about(owner, JAMMED, weapon.name):
            found = Lack("is jammed", "clear-jam")
    for trait in weapon.having[WeaponTrait.lack]:
        if lacking := trait.lack(use):
            if not lacking.remedy:
                return lacking
            found = found or lacking
    return found


def unusable(use: Use) -> str | None:
    if not (lacking := lack(use)):
        return None
    problem = f"{possessive(use.owner.name)} {use.weapon.name} {lacking.reason}."
    return with_remedy(problem, lacking.remedy) if lacking.remedy else problem


def drawn(use: Use) -> Use:
    """With the weapon in hand. Drawing takes no time, but it breaks off any preparation."""
    weapon, owner, fight = use
    if owner.due and owner.coming(READY):
        owner = owner.after(Cancel(READY))
    if weapon is not UNARMED and weapon is not owner.weapon():
        owner = owner.wielding(weapon.name)
    return use if owner is use.owner else Use(weapon, owner, fight.put(owner))


def pay(use: Use, chance: Chance) -> Fight:
    """The fight with the costs of one use paid, those of the weapons Linked to it too."""
    weapon, owner, fight = use
    for trait in weapon.having[WeaponTrait.on_use]:
        fight = fight.apply(owner.name, *trait.on_use(use, chance))
    if owner.sheet.linked:
        for linked in _ready_links(use):
            fight = pay(Use(linked, fight.combatants[owner.name], fight), chance)
    return fight


def jam(use: Use) -> Fight:
    return use.fight.apply(use.owner.name, Inflict(Condition(JAMMED, detail=use.weapon.name)))


def blow_of(use: Use, wielder: Fighter, chance: Chance, manner: Manner = PLAINLY) -> Blow:
    """What the weapon deals in those hands, which are its owner's unless a passenger fires it."""
    weapon, owner, fight = use
    value = attack_value(wielder)
    if chance.explaining:
        _explain(weapon, owner, value, chance)
    linked: tuple[Blow, ...] = ()
    if owner.sheet.linked:
        linked = tuple(
            blow_of(Use(each, owner, fight), wielder, chance, manner) for each in _ready_links(use)
        )
    return blow_now(fight, weapon, weapon.damage(owner.sheet, value), wielder.name, linked, manner)


def blow_now(
    fight: Fight,
    weapon: Weapon,
    damage: int,
    by: str,
    linked: tuple[Blow, ...] = (),
    manner: Manner = PLAINLY,
) -> Blow:
    source = Source(by, weapon.name)
    return Blow(weapon, damage, source, fight.setting.rules, fight.time, fight.phase_now(), linked, manner)


def restored_blow(fight: Fight, saved: tuple[Any, ...], by: str) -> Blow:
    """The inverse of `Blow.saved`."""
    line, mode, damage, manner, linked = saved
    links = tuple(restored_blow(fight, each, by) for each in linked)
    return blow_now(fight, remembered(line, mode), damage, by, links, Manner(*manner))


def restored_shot(fight: Fight, saved: tuple[Any, ...], by: str) -> Shot:
    """The inverse of `Shot.saved`."""
    blow, *rest = saved
    return Shot(restored_blow(fight, blow, by), *rest)


def _ready_links(use: Use) -> list[Weapon]:
    links = use.owner.sheet.linked.get(use.weapon.name, ())
    return [linked for linked in links if not lack(use._replace(weapon=linked))]


def _explain(weapon: Weapon, owner: Fighter, value: int, chance: Chance) -> None:
    who, sheet = owner.name, owner.sheet
    working = weapon.damage_text(sheet, value)
    chance.note("Damage", "{weapon}: {working}", shows=who, weapon=weapon.name, working=working)
    if sheet.superstrength and (bar := weapon.superstrength_bar):
        chance.ignore("Superstrength", "a weapon with {trait} needs Muscle for it", shows=who, trait=bar.name)
    for trait in weapon.traits:
        if trait.left_to_gm:
            detail = f" ({trait.detail})" if trait.detail else ""
            template = "the game master rules on {question}{detail}"
            chance.ruling(trait.name, template, shows=who, question=trait.left_to_gm, detail=detail)
