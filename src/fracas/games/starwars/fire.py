"""Fires. Each is a `burning` condition, whose value is its harm, and an agenda entry for its next bite."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from fracas.core.combatant import AgendaEntry, Combatant, Condition, Source, When
from fracas.core.effects import Cancel, Cure, Inflict, Schedule
from fracas.games.starwars.saved import BurnDamage
from fracas.games.starwars.state import Fighter

BURNING, BURN, CHEMICAL = "burning", "burn", "chemical"


class Fire(NamedTuple):
    condition: Condition
    bite: AgendaEntry | None
    """None for a fire that cannot harm its victim."""

    def covers(self, other: "Fire") -> bool:
        return self.condition.covers(other.condition)


def new_fire(condition: Condition, track: str | None, first: When, source: Source | None = None) -> Fire:
    data = BurnDamage(track or "", condition.value, condition.detail).encode()
    return Fire(condition, AgendaEntry(first, BURN, "Burn bites", data, source) if track else None)


def is_bite_of(entry: AgendaEntry, condition: Condition) -> bool:
    if entry.kind != BURN or condition.name != BURNING:
        return False
    damage = BurnDamage.decode(entry.data)
    # A fight saved by the first release has one bite with no detail, and no value on its conditions.
    if damage.detail is None:
        return not condition.value
    return (damage.amount, damage.detail) == (condition.value, condition.detail)


def is_fiercest(bite: AgendaEntry, victim: Fighter) -> bool:
    """Whether no other fire outdoes this one. Of two as fierce, the detail picks one."""
    rivals = (each for each in victim.conditions if each.name == BURNING and not is_bite_of(bite, each))
    damage = BurnDamage.decode(bite.data)
    return all((damage.amount, damage.detail or "") > (each.value, each.detail) for each in rivals)


def fires(victim: Fighter) -> list[Fire]:
    found = []
    for condition in victim.conditions:
        if bite := next((entry for entry in victim.due if is_bite_of(entry, condition)), None):
            damage = BurnDamage.decode(bite.data)
            found.append(
                new_fire(condition._replace(value=damage.amount), damage.track, bite.when, bite.source)
            )
        elif condition.name == BURNING:
            found.append(Fire(condition, None))
    return found


@dataclass(frozen=True, slots=True)
class Ignite:
    fire: Fire

    def apply(self, combatant: Combatant[Any]) -> Combatant[Any]:
        alight = [each for each in fires(combatant) if not self.fire.covers(each)]
        if not any(each.covers(self.fire) for each in alight):
            alight.append(self.fire)
        return _with_fires(combatant, alight)


@dataclass(frozen=True, slots=True)
class Extinguish:
    """Puts out the ordinary fires. Chemical ones alone go out only where the game master has overruled."""

    def apply(self, combatant: Combatant[Any]) -> Combatant[Any]:
        alight = fires(combatant)
        chemical = [each for each in alight if each.condition.detail == CHEMICAL]
        left = _with_fires(combatant, [] if chemical == alight else chemical)
        return left._replace(marks=combatant.marks)


def _with_fires(victim: Fighter, alight: list[Fire]) -> Fighter:
    victim = victim.after(Cure(BURNING), Cancel(BURN))
    # One order for any set of fires makes equal states, which the odds can merge.
    for condition, bite in sorted(alight, key=lambda fire: (fire.condition.value, fire.condition.detail)):
        victim = victim.after(Inflict(condition, stacks=True), *([Schedule(bite)] if bite else []))
    return victim


def why_not_put_out(victim: Fighter) -> str | None:
    """Why rolling and water would do nothing, if they would not."""
    details = {each.detail for each in victim.conditions if each.name == BURNING}
    if not details:
        return f"{victim.name} is not burning."
    return "A chemical burn cannot be put out." if details == {CHEMICAL} else None
