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
from fracas.games.besm.blow import Blow, Hit, HitResult, Protection
from fracas.games.besm.codecs import HELPER_FIRED
from fracas.games.besm.dice import DIFFICULT, StatRoll
from fracas.games.besm.durations import HOUR, MINUTE, span_text
from fracas.games.besm.state import MIND, BesmCombatant
from fracas.games.besm.traits.damage import Multidimensional
from fracas.games.besm.traits.hooks import AttackChoices, Enhancement, Limiter, Unusable, WeaponUse, ranks
from fracas.games.besm.traits.range_and_area import at_rank

if TYPE_CHECKING:
    from fracas.games.besm.sheet import BesmSheet
    from fracas.games.besm.weapons.model import Weapon


TRAP_LAID = "trap"
"""With the name of a weapon, this is the value that is 1 while that Trap is laid."""


class Aura(Enhancement):
    """Strikes anyone who touches its owner, with no attack or defence roll."""

    name = "Aura"
    strikes_on_touch = True
    conflicts = ("Range",)


class Contact(Enhancement):
    """Works on touching skin, even thick hide: after several minutes, or at 2 at once."""

    name = "Contact"
    reads = ("brief_contact",)
    strikes_on_exposure = True
    legal_ranks = ranks(1, 2)
    left_to_gm = "whether it reaches skin, and stays there long enough"

    def immunity(self, blow: Blow, victim: BesmCombatant) -> str | None:
        too_brief = self.ranks == 1 and blow.delivery.brief_contact
        return "it needs several minutes of contact" if too_brief else None

    def protection_change(self, rated: Protection, sheet: BesmSheet) -> Protection:
        return Protection(0, -min(sheet.hide_rating, rated.armour))


class Ingest(Limiter):
    """Does nothing unless it is swallowed."""

    name = "Ingest"
    reads = ("swallowed",)
    strikes_on_exposure = True
    can_be_aimed = False
    left_to_gm = "whether it is swallowed"

    def refusal(self, use: WeaponUse, attack: AttackChoices) -> str | None:
        if attack.swallowed:
            return None
        return f"{use.weapon.name} has Ingest, and must be swallowed. If it is, set `swallowed`."

    def immunity(self, blow: Blow, victim: BesmCombatant) -> str | None:
        return None if blow.delivery.swallowed else "it was not swallowed"


class Helper(Enhancement):
    """A passenger can fire it in the pilot's place, with an action of their own. It fires once a round."""

    name = "Helper"
    usual_on_items = True
    allows = ("mount",)

    def why_unusable(self, use: WeaponUse) -> Unusable | None:
        fired = any(
            entry.kind == HELPER_FIRED and entry.data == (use.weapon.name,) for entry in use.owner.due
        )
        return Unusable("has already fired this round") if fired else None

    def on_use(self, use: WeaponUse, chance: Chance) -> Iterator[Effect]:
        name = use.weapon.name
        yield Schedule(AgendaEntry(use.fight.end_of_round(), HELPER_FIRED, f"{name} can fire again", (name,)))


class Linked(Enhancement):
    """Strikes when its master weapon gets through Armour: for Level x 5, past Armour and Force Field,
    with no roll."""

    name = "Linked"
    follows_master = True
    can_be_aimed = False
    detail_hint = "its master weapon"
    conflicts = ("Accurate", "Range", "Inaccurate")

    def master(self, weapon: Weapon, weapons: Sequence[Weapon]) -> Weapon | None:
        others = {other.name: other for other in weapons if other is not weapon}
        if self.detail:
            return others[match("master weapon for Linked", self.detail, others)]
        return next((other for other in others.values() if not other.find(Linked)), None)

    def owner_warnings(self, weapon: Weapon, weapons: Sequence[Weapon]) -> Iterator[str]:
        master = self.master(weapon, weapons)
        if master is None:
            raise InvalidInput('Linked needs a master weapon. Add one, and name it: "Linked: Sword".')
        if not self.detail:
            yield f"Linked names no master, so {master.name} is taken."
        if not master.design.does_damage:
            yield f"it can never strike: its master {master.name} does no damage to get through Armour."
        if weapon.design.has(Multidimensional) and not master.affects_incorporeal:
            yield f"Multidimensional does nothing: its master {master.name} cannot harm the incorporeal."
        if master.find(Linked):
            _require_first_master(weapon, weapons)
            yield f"its master {master.name} is Linked too, and a weapon is rarely both."
        for other in weapons[: weapons.index(weapon)]:
            if (link := other.find(Linked)) and link.master(other, weapons) is master:
                yield f"{master.name} is master to {other.name} too, and usually has only one Linked."
                break

    def refusal(self, use: WeaponUse, attack: AttackChoices) -> str | None:
        return f"{use.weapon.name} is Linked, and strikes only with its master. Attack with that."

    def follows(self, blow: Blow, victim: str, through: int, chance: Chance) -> bool:
        who, name = blow.source
        if not through:
            chance.ignore(self.name, "{name} fails: its master did not get through", who, name=name)
            return False
        past = "Armour" if blow.rules.linked_faces_field else "Armour or Force Field"
        template = "{name} strikes too, past any {past}, for {damage}"
        chance.note(self.name, template, who, name=name, past=past, damage=blow.damage_to(victim))
        return True


def _require_first_master(weapon: Weapon, weapons: Sequence[Weapon]) -> None:
    """A chain of Linked weapons must lead back to one that can be used."""
    chain = [weapon]
    while (link := chain[-1].find(Linked)) and (master := link.master(chain[-1], weapons)):
        if master in chain:
            names = listed(each.name for each in chain[chain.index(master) :])
            raise InvalidInput(f"{names} are Linked in a circle, so none can strike. Drop Linked from one.")
        chain.append(master)


class Trap(Enhancement):
    """Lies in wait, and cannot be reused until sprung. There is no defence roll, but a Mind roll
    against 15 avoids it. With Range, an attack roll against 12 places it."""

    name = "Trap"
    lies_in_wait = True
    can_be_aimed = False
    unusual_with = ("Range",)

    @staticmethod
    def key(weapon: Weapon) -> str:
        return f"{TRAP_LAID}:{weapon.name}"

    def counters(self, weapon: Weapon) -> Iterator[tuple[str, str]]:
        yield self.key(weapon), "1 while it is laid"

    def bars_superstrength(self) -> bool:
        return True

    def why_unusable(self, use: WeaponUse) -> Unusable | None:
        laid = use.owner.values[self.key(use.weapon)]
        return Unusable("is a Trap that is already laid, and has not been triggered") if laid else None

    def on_use(self, use: WeaponUse, chance: Chance) -> Iterator[Effect]:
        yield SetValue(self.key(use.weapon), 1)

    def card_text(self, use: WeaponUse) -> str | None:
        return "laid" if self.why_unusable(use) else None

    def skips_attack_roll(self, weapon: Weapon) -> bool:
        return not weapon.gives_range

    def avoided(self, victim: BesmCombatant, chance: Chance) -> bool:
        return StatRoll(self.name, MIND, DIFFICULT).escapes(victim, chance)

    def returns(self, hit: Hit, result: HitResult, chance: Chance) -> Iterator[Effect]:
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
