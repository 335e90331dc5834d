"""Called shots, which are an optional rule."""

from collections.abc import Sequence

from fracas.core.chance import Chance
from fracas.core.fight import Fight
from fracas.core.wording import as_words
from fracas.games.besm.blow import CalledShot
from fracas.games.besm.dice import MAJOR, MINOR
from fracas.games.besm.weapons.model import Weapon

RULE = "Called shot"

_EDGES = {
    CalledShot.DISARM: -MINOR,
    CalledShot.KNOCKOUT: -MINOR,
    CalledShot.REDUCE_ARMOUR: -MINOR,
    CalledShot.BYPASS_ARMOUR: -MAJOR,
    CalledShot.VITAL_SPOT: -MAJOR,
    CalledShot.LARGE_SPOT: -MINOR,
    CalledShot.SMALL_SPOT: -MAJOR,
    CalledShot.TINY_SPOT: -MAJOR,
    CalledShot.TOUCH: MINOR,
}
_SPOTS = CalledShot.LARGE_SPOT, CalledShot.SMALL_SPOT, CalledShot.TINY_SPOT


def attack_edge(shot: CalledShot, weapon: Weapon) -> int:
    return -MAJOR if shot is CalledShot.DISARM and weapon.ranged else _EDGES[shot]


def refusal(shot: CalledShot, fight: Fight, targets: Sequence[str]) -> str | None:
    if not fight.setting.rules.called_shots:
        return "Called shots are an optional rule. Switch on `called_shots` under `rules`."
    if len(targets) > 1:
        return "A called shot has one target. Name only that one."
    needs_gap = shot in (CalledShot.REDUCE_ARMOUR, CalledShot.BYPASS_ARMOUR)
    if needs_gap and not fight.combatants[targets[0]].sheet.armour_has_gap:
        return f'That needs Armour with a Gap. If {targets[0]} has one, list it as in "Armour 2: Gap".'
    return None


def replaces_damage(shot: str, who: str, chance: Chance) -> bool:
    """Explain what a hit leaves to the game master, and return whether it does no damage."""
    if shot == CalledShot.DISARM:
        chance.ruling(RULE, "no damage: the game master rules on whether {who} drops a weapon", (), who=who)
    elif shot == CalledShot.TOUCH:
        chance.ruling(RULE, "no damage: the game master rules on what else a touch does", shows=())
    elif shot in _SPOTS:
        template = "it hits the {spot}: the game master rules on what else that does"
        chance.ruling(RULE, template, shows=(), spot=as_words(shot))
    elif shot == CalledShot.KNOCKOUT:
        chance.note(RULE, "a knockout does Stun damage", shows=())
    return shot in (CalledShot.DISARM, CalledShot.TOUCH)


def armour_faced(shot: str, rating: int, who: str, chance: Chance) -> int:
    if shot not in (CalledShot.REDUCE_ARMOUR, CalledShot.BYPASS_ARMOUR):
        return rating
    faced = rating // 2 if shot == CalledShot.REDUCE_ARMOUR else 0
    chance.note(RULE, "it faces {faced} of {rating} Armour", shows=who, faced=faced, rating=rating)
    return faced
