"""How agenda entries are written to a saved fight, and read back.

The strings and the order of values here are the file format. Add to the end, and never change the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from fracas.core.data_traits.schema import Recipient
from fracas.core.fight import Fight
from fracas.games.besm.blow import Addition, Blow, Delivery, PendingCondition, Shot, blow_now
from fracas.games.besm.modifiers import ATTACK_MODIFIERS

if TYPE_CHECKING:
    from fracas.games.besm.weapons.model import Weapon

ARRIVAL = "arrival"
CONTINUING_DAMAGE = "continuing"
HOMING_RETURN = "homing"
RECURRENCE = "relapse"

# The data of each of these kinds is the name of a weapon.
READY = "ready"
RECHARGE = "recharge"
HELPER_FIRED = "station"

Saved = tuple[Any, ...]
"""Plain values, as an agenda entry holds them."""


def encode_blow(blow: Blow) -> Saved:
    """It keeps all that the blow needs to land later, even if its attacker has left the fight."""
    weapon, how = blow.weapon, blow.delivery
    delivery: Saved = how.manoeuvre, how.brief_contact, how.swallowed, how.looking_away, how.bystander
    delivery += (how.called_shot,) if how.called_shot else ()
    linked = tuple(map(encode_blow, blow.linked))
    saved = weapon.design.line, weapon.mode.value, blow.damage, delivery, linked
    # A victim's own traits are left out, since they are read again when the blow lands.
    attackers = (each for each in blow.additions if each.modifier in ATTACK_MODIFIERS)
    additions = tuple((each.victim, each.modifier, each.amount, each.trait) for each in attackers)
    inflicts = tuple(
        (each.victim, each.trait, each.condition, each.turns, each.value, each.on.value)
        for each in blow.inflicts
    )
    return (*saved, additions, inflicts) if additions or inflicts else saved


def decode_blow(fight: Fight, saved: Saved, by: str, read: Callable[[str, str], Weapon]) -> Blow:
    """`read` gives the weapon for a stat line and a firing mode."""
    line, mode, damage, how, linked = saved[:5]
    additions, inflicts = saved[5:] or ((), ())
    delivery = Delivery(
        manoeuvre=how[0],
        brief_contact=how[1],
        swallowed=how[2],
        looking_away=how[3],
        bystander=how[4],
        called_shot=how[5] if how[5:] else "",
    )
    links = tuple(decode_blow(fight, each, by, read) for each in linked)
    return blow_now(fight, read(line, mode), damage, by, links, delivery)._replace(
        additions=tuple(
            Addition(victim=victim, modifier=modifier, amount=amount, trait=trait)
            for victim, modifier, amount, trait in additions
        ),
        inflicts=tuple(
            PendingCondition(
                victim=victim, trait=trait, condition=name, turns=turns, value=value, on=Recipient(on)
            )
            for victim, trait, name, turns, value, on in inflicts
        ),
    )


def encode_shot(shot: Shot) -> Saved:
    return encode_blow(shot.blow), shot.attack_value, shot.edge, shot.defence_edge, shot.surprise


def decode_shot(fight: Fight, saved: Saved, by: str, read: Callable[[str, str], Weapon]) -> Shot:
    blow = decode_blow(fight, saved[0], by, read)
    return Shot(blow=blow, attack_value=saved[1], edge=saved[2], defence_edge=saved[3], surprise=saved[4])


class ShotInFlight(NamedTuple):
    """The data of an `ARRIVAL`: a Stoppable shot on its way."""

    shot: Saved
    total: int
    """The total of its attack roll."""
    targets: tuple[str, ...]
    bystanders: tuple[str, ...]
    bystander_target_number: int
    damage_taken: int = 0

    def encode(self) -> Saved:
        near = self.bystanders, self.bystander_target_number
        return self.shot, self.total, self.targets, *near, self.damage_taken

    @classmethod
    def decode(cls, data: Saved) -> ShotInFlight:
        return cls(
            shot=data[0],
            total=data[1],
            targets=data[2],
            bystanders=data[3],
            bystander_target_number=data[4],
            damage_taken=data[5],
        )


class ReturningShot(NamedTuple):
    """The data of a `HOMING_RETURN`, which is on its target's agenda."""

    attacker: str
    shot: Saved

    def encode(self) -> Saved:
        return self.attacker, self.shot

    @classmethod
    def decode(cls, data: Saved) -> ReturningShot:
        return cls(attacker=data[0], shot=data[1])


class ContinuingDamage(NamedTuple):
    """The data of a `CONTINUING_DAMAGE`, which comes each round."""

    damage: int
    rounds: int
    """How many rounds are left, counting this one."""
    wound_tags: tuple[str, ...]
    detail: str = ""
    """The detail of the condition that it belongs to."""

    def encode(self) -> Saved:
        return self.damage, self.rounds, self.wound_tags, self.detail

    @classmethod
    def decode(cls, data: Saved) -> ContinuingDamage:
        # Some saved fights have no detail.
        return cls(damage=data[0], rounds=data[1], wound_tags=data[2], detail=data[3] if data[3:] else "")


class Recurrence(NamedTuple):
    """The data of a `RECURRENCE`: a whole attack that comes again each hour or day."""

    period: int
    """How many rounds lie between two recurrences."""
    blow: Saved
    factor: int
    potency: int
    losses: tuple[tuple[str, int], ...]

    def encode(self) -> Saved:
        return self.period, self.blow, self.factor, self.potency, self.losses

    @classmethod
    def decode(cls, data: Saved) -> Recurrence:
        return cls(period=data[0], blow=data[1], factor=data[2], potency=data[3], losses=data[4])
