"""What other sides are not told: who makes an Inconspicuous attack, and that a Trap is laid."""

from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Source
from fracas.core.fight import Fight
from fracas.games.besm.codecs import ARRIVAL, HELPER_FIRED, HOMING_RETURN, READY, RECHARGE, ReturningShot
from fracas.games.besm.distances import carrier
from fracas.games.besm.state import BesmCombatant
from fracas.games.besm.traits.hooks import BesmCondition
from fracas.games.besm.weapons.model import Weapon
from fracas.games.besm.weapons.saved import flying_weapon, restored_shot

UNSEEN = "An unseen attack"

_OPENLY = nullcontext()


def attacking(weapon: Weapon, who: str, chance: Chance) -> AbstractContextManager[None]:
    """Wraps what would tell who attacks with that weapon."""
    return chance.concealing(who) if weapon.inconspicuous else _OPENLY


def handling(weapon: Weapon, who: str, chance: Chance) -> AbstractContextManager[None]:
    """Wraps what would tell that `who` lays that weapon, or makes it ready."""
    return chance.concealing(who) if weapon.inconspicuous or weapon.trap else _OPENLY


def following_up(fight: Fight, entry: AgendaEntry, chance: Chance) -> AbstractContextManager[None]:
    """Wraps what would tell whose attack an entry on its victim's agenda comes from."""
    source = entry.source
    return chance.concealing(source.who) if source and _is_unseen(fight, source) else _OPENLY


def without_secrets(fight: Fight, fighter: BesmCombatant, friends: Collection[str]) -> BesmCombatant:
    own = [] if fighter.name in friends else _secret_weapons(fighter)
    known = fighter.sheet.condition_traits
    seen = (known.get(each.name, BesmCondition)(each).seen_by_foes(fight, own) for each in fighter.conditions)
    due = (_reworded(fight, each, friends) for each in fighter.due if not _entry_is_secret(fight, each, own))
    return fighter._replace(conditions=tuple(filter(None, seen)), due=tuple(due))


def _secret_weapons(fighter: BesmCombatant) -> list[Weapon]:
    sheet = fighter.sheet
    return [each for each in sheet.weapons if each.trap or each.name in sheet.unseen_weapons]


def _is_unseen(fight: Fight, source: Source) -> bool:
    """The weapon is the attacker's own, or one that a passenger fires."""
    owners = (source.who, carrier(fight, source.who)) if source.who in fight.combatants else ()
    return any(source.weapon in fight.combatants[owner].sheet.unseen_weapons for owner in owners)


def _entry_is_secret(fight: Fight, entry: AgendaEntry, secret: list[Weapon]) -> bool:
    """Whether its holder has it from using one of those weapons."""
    if entry.kind in (READY, RECHARGE, HELPER_FIRED):
        return any(entry.data == (each.name,) for each in secret)
    if entry.kind == ARRIVAL:
        return bool(secret) and flying_weapon(fight, entry).inconspicuous
    return any(entry.kind in each.leaves_on_owner for each in secret)


def _reworded(fight: Fight, entry: AgendaEntry, friends: Collection[str]) -> AgendaEntry:
    if entry.kind == HOMING_RETURN:
        returning = ReturningShot.decode(entry.data)
        blow = restored_shot(fight, returning.shot, returning.attacker).blow
        source, unseen = blow.source, blow.weapon.inconspicuous or bool(blow.weapon.trap)
    elif entry.source:
        source, unseen = entry.source, _is_unseen(fight, entry.source)
    else:
        return entry
    if not unseen or source.who in friends:
        return entry
    return entry._replace(text=UNSEEN + entry.text.removeprefix(source.weapon))
