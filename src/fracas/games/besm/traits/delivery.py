"""Traits that change how a weapon comes to strike at all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry
from fracas.core.effects import Effect, Schedule, SetValue
from fracas.core.errors import InvalidInput
from fracas.core.names import match
from fracas.core.wording import listed
from fracas.games.besm.blow import Blow, Hit, Protection, Upshot
from fracas.games.besm.clock import HOUR, MINUTE, span_text
from fracas.games.besm.rolls import DIFFICULT, StatRoll
from fracas.games.besm.stats import MIND, Fighter
from fracas.games.besm.traits.extent import at_rank
from fracas.games.besm.traits.hooks import Enhancement, Lack, Limiter, Use, ranks

if TYPE_CHECKING:
    from fracas.games.besm.attack import LoneAttack
    from fracas.games.besm.sheet import Character
    from fracas.games.besm.weapon import Weapon

STATION = "station"
"""The kind of agenda entry that keeps a Helper weapon from firing twice in a round."""


class Aura(Enhancement):
    """Strikes anyone who touches its owner, with no attack or defence roll."""

    name = "Aura"
    conflicts = ("Range",)


class Contact(Enhancement):
    """Works on touching skin, even thick hide: after several minutes, or at 2 at once."""

    name = "Contact"
    legal_ranks = ranks(1, 2)
    left_to_gm = "whether it reaches skin, and stays there long enough"

    def spares(self, blow: Blow, victim: Fighter) -> str | None:
        too_brief = self.ranks == 1 and blow.manner.brief_contact
        return "it needs several minutes of contact" if too_brief else None

    def adjust(self, rated: Protection, sheet: Character) -> Protection:
        return Protection(0, -min(sheet.hide_rating, rated.armour))


class Ingest(Limiter):
    """Does nothing unless it is swallowed."""

    name = "Ingest"
    left_to_gm = "whether it is swallowed"

    def refusal(self, use: Use, attack: LoneAttack) -> str | None:
        if attack.swallowed:
            return None
        return f"{use.weapon.name} has Ingest, and must be swallowed. If it is, set `swallowed`."

    def spares(self, blow: Blow, victim: Fighter) -> str | None:
        return None if blow.manner.swallowed else "it was not swallowed"


class Helper(Enhancement):
    """A passenger can fire it in the pilot's place, with an action of their own. It fires once a round."""

    name = "Helper"
    usual_on_items = True
    allows = ("mount",)

    def lack(self, use: Use) -> Lack | None:
        fired = any(entry.kind == STATION and entry.data == (use.weapon.name,) for entry in use.owner.due)
        return Lack("has already fired this round") if fired else None

    def on_use(self, use: Use, chance: Chance) -> Iterator[Effect]:
        name = use.weapon.name
        yield Schedule(AgendaEntry(use.fight.end_of_round(), STATION, f"{name} can fire again", (name,)))


class Linked(Enhancement):
    """Strikes when its master weapon gets through Armour: for Level x 5, past Armour and Force Field,
    with no roll."""

    name = "Linked"
    detail_hint = "its master weapon"
    conflicts = ("Accurate", "Range", "Inaccurate")

    def master(self, weapon: Weapon, kit: Sequence[Weapon]) -> Weapon | None:
        others = {other.name: other for other in kit if other is not weapon}
        if self.detail:
            return others[match("master weapon for Linked", self.detail, others)]
        return next((other for other in others.values() if not other.find(Linked)), None)

    def kit_warnings(self, weapon: Weapon, kit: Sequence[Weapon]) -> Iterator[str]:
        master = self.master(weapon, kit)
        if master is None:
            raise InvalidInput('Linked needs a master weapon. Add one, and name it: "Linked: Sword".')
        if not self.detail:
            yield f"Linked names no master, so {master.name} is taken."
        if not master.design.does_damage:
            yield f"it can never strike: its master {master.name} does no damage to get through Armour."
        if weapon.design.has("Multidimensional") and not master.affects_incorporeal:
            yield f"Multidimensional does nothing: its master {master.name} cannot harm the incorporeal."
        if master.find(Linked):
            _require_first_master(weapon, kit)
            yield f"its master {master.name} is Linked too, and a weapon is rarely both."
        for other in kit[: kit.index(weapon)]:
            if (link := other.find(Linked)) and link.master(other, kit) is master:
                yield f"{master.name} is master to {other.name} too, and usually has only one Linked."
                break

    def refusal(self, use: Use, attack: LoneAttack) -> str | None:
        return f"{use.weapon.name} is Linked, and strikes only with its master. Attack with that."


def _require_first_master(weapon: Weapon, kit: Sequence[Weapon]) -> None:
    """A chain of Linked weapons must lead back to one that can be used."""
    chain = [weapon]
    while (link := chain[-1].find(Linked)) and (master := link.master(chain[-1], kit)):
        if master in chain:
            names = listed(each.name for each in chain[chain.index(master) :])
            raise InvalidInput(f"{names} are Linked in a circle, so none can strike. Drop Linked from one.")
        chain.append(master)


class Trap(Enhancement):
    """Lies in wait, and cannot be reused until sprung. There is no defence roll, but a Mind roll
    against 15 avoids it. With Range, an attack roll against 12 places it."""

    name = "Trap"
    unusual_with = ("Range",)

    @staticmethod
    def key(weapon: Weapon) -> str:
        return f"trap:{weapon.name}"

    def counters(self, weapon: Weapon) -> Iterator[tuple[str, str]]:
        yield self.key(weapon), "1 while it is laid"

    def bars_superstrength(self) -> bool:
        return True

    def lack(self, use: Use) -> Lack | None:
        laid = use.owner.values[self.key(use.weapon)]
        return Lack("is a Trap that is already laid, and has not been triggered") if laid else None

    def on_use(self, use: Use, chance: Chance) -> Iterator[Effect]:
        yield SetValue(self.key(use.weapon), 1)

    def card_text(self, use: Use) -> str | None:
        return "laid" if self.lack(use) else None

    def skips_attack_roll(self, weapon: Weapon) -> bool:
        return not weapon.design.has("Range")

    def avoided(self, victim: Fighter, chance: Chance) -> bool:
        return StatRoll(self.name, MIND, DIFFICULT).escapes(victim, chance)

    def returns(self, hit: Hit, upshot: Upshot, chance: Chance) -> Iterator[Effect]:
        yield SetValue(self.key(hit.blow.weapon), 0)


class Stoppable(Limiter):
    """In a fight it arrives after 1 round, 5 rounds, a minute or an hour. 10 damage a Level, dealt at a
    major obstacle, stops it."""

    name = "Stoppable"
    legal_ranks = ranks(1, 4)

    def figures(self) -> Iterator[tuple[str, str]]:
        yield "arrives_after", span_text(self.delay())

    def delay(self) -> int:
        return at_rank((1, 5, MINUTE, HOUR), self.ranks)
