"""What other sides are not told: who makes an Inconspicuous attack, and that a Trap is laid."""

from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Condition, Source
from fracas.core.fight import Fight
from fracas.games.besm.blow import ARRIVAL, Flight
from fracas.games.besm.condition_names import CONTAGIOUS, FIELD_OFF, JAMMED, LINGERING
from fracas.games.besm.positions import carrier
from fracas.games.besm.recovery import FADE, FIELD_RECOVERY
from fracas.games.besm.stats import Fighter
from fracas.games.besm.traits.accuracy import HOMING_RETURN, Inconspicuous
from fracas.games.besm.traits.afflictions import Vampiric
from fracas.games.besm.traits.delivery import STATION
from fracas.games.besm.traits.upkeep import READY, RECHARGE, Fieldless
from fracas.games.besm.weapon import Weapon
from fracas.games.besm.wielding import restored_shot

UNSEEN = "An unseen attack"

_OPENLY = nullcontext()


def attacking(weapon: Weapon, who: str, chance: Chance) -> AbstractContextManager[None]:
    """Wraps what would tell who attacks with that weapon."""
    return chance.concealing(who) if weapon.inconspicuous else _OPENLY


def handling(weapon: Weapon, who: str, chance: Chance) -> AbstractContextManager[None]:
    """Wraps what would tell that `who` lays that weapon, or makes it ready."""
    return chance.concealing(who) if weapon.inconspicuous or weapon.is_trap else _OPENLY


def following_up(fight: Fight, entry: AgendaEntry, chance: Chance) -> AbstractContextManager[None]:
    """Wraps what would tell whose attack an entry on its victim's agenda comes from."""
    source = entry.source
    return chance.concealing(source.who) if source and _is_unseen(fight, source) else _OPENLY


def without_secrets(fight: Fight, fighter: Fighter, friends: Collection[str]) -> Fighter:
    own = [] if fighter.name in friends else _secret_weapons(fighter)
    conditions = (_anonymous(each) for each in fighter.conditions if not _condition_is_secret(each, own))
    due = (_reworded(fight, each, friends) for each in fighter.due if not _entry_is_secret(fight, each, own))
    return fighter._replace(conditions=tuple(conditions), due=tuple(due))


def flying_weapon(fight: Fight, entry: AgendaEntry) -> Weapon:
    return restored_shot(fight, Flight(*entry.data).shot, "").blow.weapon


def _secret_weapons(fighter: Fighter) -> list[Weapon]:
    sheet = fighter.sheet
    return [each for each in sheet.weapons if each.is_trap or each.name in sheet.unseen_weapons]


def _is_unseen(fight: Fight, source: Source) -> bool:
    """The weapon is the attacker's own, or one that a passenger fires."""
    owners = (source.who, carrier(fight, source.who)) if source.who in fight.combatants else ()
    return any(source.weapon in fight.combatants[owner].sheet.unseen_weapons for owner in owners)


def _condition_is_secret(condition: Condition, secret: list[Weapon]) -> bool:
    """Whether its holder has it from using one of those weapons."""
    if condition.name == FIELD_OFF:
        return condition.ends is not None and any(each.find(Fieldless) for each in secret)
    return condition.name in (JAMMED, LINGERING) and any(each.name == condition.detail for each in secret)


def _anonymous(condition: Condition) -> Condition:
    """A contagion holds the stat line of the weapon that began it."""
    unseen = condition.name == CONTAGIOUS and Inconspicuous.name in condition.detail
    return condition._replace(detail="") if unseen else condition


def _entry_is_secret(fight: Fight, entry: AgendaEntry, secret: list[Weapon]) -> bool:
    """Whether its holder has it from using one of those weapons."""
    if entry.kind in (READY, RECHARGE, STATION):
        return any(entry.data == (each.name,) for each in secret)
    if entry.kind == ARRIVAL:
        return bool(secret) and flying_weapon(fight, entry).inconspicuous
    cause = {FADE: Vampiric, FIELD_RECOVERY: Fieldless}.get(entry.kind)
    return cause is not None and any(each.find(cause) for each in secret)


def _reworded(fight: Fight, entry: AgendaEntry, friends: Collection[str]) -> AgendaEntry:
    if entry.kind == HOMING_RETURN:
        attacker, saved = entry.data
        blow = restored_shot(fight, saved, attacker).blow
        source, unseen = blow.source, blow.weapon.inconspicuous or blow.weapon.is_trap
    elif entry.source:
        source, unseen = entry.source, _is_unseen(fight, entry.source)
    else:
        return entry
    if not unseen or source.who in friends:
        return entry
    return entry._replace(text=UNSEEN + entry.text.removeprefix(source.weapon))
