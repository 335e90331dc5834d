"""The actions that ready a shot, aim it and loose it, one at a time."""

from typing import Self

from fracas.core.actions import CombatantAction, Cost, WeaponName, Who
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Source, When
from fracas.core.errors import IllegalAction, InvalidInput
from fracas.core.outcome import Outcome
from fracas.core.spec import Amount, Modifier
from fracas.games.counts.actions.attacks import fallen_refusal
from fracas.games.counts.attack.action import DEFENDERS_FIELDS, DefenseFields, require_another
from fracas.games.counts.attack.aim import note_long_range
from fracas.games.counts.attack.damage import incoming_attack
from fracas.games.counts.attack.defense import maneuver_refusal
from fracas.games.counts.attack.explain import explain_time
from fracas.games.counts.attack.resolve import apply_announce_and_test, resolve_alone
from fracas.games.counts.held_shots import abandoned, held_shot, without_shot
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import CountsCombatant, wielded
from fracas.games.counts.state import (
    AIM,
    LOOSE,
    MOVE,
    READY,
    RECOVER,
    AttackTiming,
    attack_details,
    declaration,
)
from fracas.games.counts.time.clock import declare, take_up_weapon
from fracas.games.counts.traits.timing import timing_refusal
from fracas.games.counts.weapons.model import Effort, Weapon


class Ready(CombatantAction):
    """Load and draw a ranged weapon, to hold the shot until you loose it."""

    id = "ready"

    weapon: WeaponName | None = None
    """By default the one in hand if it is ranged, or else the first that is."""
    effort: Effort | None = None
    """By default the top of the weapon's range."""
    shift: Modifier = 0
    """-1 to Rush: a Count sooner, at 1 less Offense."""

    def completed(self, fight: CountsFight) -> Self:
        fighter = fight.combatants[self.who]
        weapons = [wielded(fighter, self.weapon), *(() if self.weapon else fighter.sheet.weapons)]
        ranged = next((weapon for weapon in weapons if weapon.ranged), None)
        if ranged is None:
            raise InvalidInput(
                f"only a ranged weapon is readied, and the {weapons[0].name} is not. Use attack."
            )
        return self.model_copy(update={"weapon": ranged.name})

    def refusal(self, fight: CountsFight) -> str | None:
        fighter = fight.combatants[self.who]
        weapon = wielded(fighter, self.weapon)
        return timing_refusal(self._timing(weapon), weapon, fighter.sheet.prowess)

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        weapon = wielded(fight.combatants[self.who], self.weapon)
        timing = self._timing(weapon)
        explain_time(self.who, weapon.name, timing, chance)
        when, text = When(fight.time + timing.counts), f"readies the {weapon.name}"
        entry = AgendaEntry(when, READY, text, (timing.effort, timing.shift))
        return declare(fight, take_up_weapon(fight, self.who, weapon.name, chance), entry, chance)

    def _timing(self, weapon: Weapon) -> AttackTiming:
        return AttackTiming(self.effort or weapon.efforts[-1], self.shift)


class Aim(CombatantAction):
    """Take Careful Aim with a held shot: 1 more Offense for each Count, up to your Prowess in all."""

    id = "aim"

    counts: Effort | None = None
    """By default as many as Prowess still allows. You may loose sooner, with the aim taken so far."""

    def completed(self, fight: CountsFight) -> Self:
        left = fight.combatants[self.who].sheet.prowess - _shot(fight, self.who).aim
        return self.model_copy(update={"counts": self.counts or max(left, 1)})

    def refusal(self, fight: CountsFight) -> str | None:
        fighter, shot = fight.combatants[self.who], _shot(fight, self.who)
        aimed = shot._replace(aim=shot.aim + (self.counts or 1))
        return timing_refusal(aimed, wielded(fighter), fighter.sheet.prowess)

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        counts = self.counts or 1
        entry = AgendaEntry(When(fight.time + counts), AIM, "takes Careful Aim", (counts,))
        return declare(fight, fight.combatants[self.who], entry, chance)


class Loose(DefenseFields, CombatantAction):
    """Fire a held shot, at no Effort."""

    id = "loose"
    cost = Cost.OWN_TURN
    gm_fields = DEFENDERS_FIELDS
    rare_fields = DEFENDERS_FIELDS

    target: Who | None = None
    """By default the one already aimed at, or else the first foe who stands."""
    after: Amount | None = None
    """Hold it this many Counts more, and fire along with whatever resolves then. By default, fire now."""

    def completed(self, fight: CountsFight) -> Self:
        _shot(fight, self.who)
        target = self._target(fight)
        require_another(self.who, target)
        return self.model_copy(update={"target": target})

    def refusal(self, fight: CountsFight) -> str | None:
        target = fight.combatants[self._target(fight)]
        if self.after is not None and _is_occupied(fight.combatants[self.who]):
            return f"{self.who} has something else on the clock. Loose now, or when that has resolved."
        return fallen_refusal(target) or maneuver_refusal(target, self.defense)

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        archer = fight.combatants[self.who]
        details = self.against(self._target(fight), wielded(archer), _shot(fight, self.who))
        note_long_range(fight, self.who, details, chance)
        if self.after is not None:
            when, text = When(fight.time + self.after), f"looses at {details.target}"
            entry = AgendaEntry(when, LOOSE, text, details.saved(), Source(self.who, details.weapon))
            return declare(fight, archer, entry, chance)
        chance.note("Held Shot", "{who} looses it, at no Effort", shows=(), who=self.who)
        if not _is_occupied(archer):
            archer = abandoned(archer, fight.time)
        attack = incoming_attack(fight, self.who, details)
        outcome = resolve_alone(fight.put(without_shot(archer)), attack, apply_announce_and_test, chance)
        return outcome._replace(facts=(("counts", 0),))

    def _target(self, fight: CountsFight) -> str:
        if self.target:
            return self.target
        aimed = attack_details(declaration(fight.combatants[self.who]))
        foes = [foe.name for foe in fight.foes(self.who)]
        if not foes:
            raise InvalidInput(f"no foe of {self.who} stands. Name a target.")
        return aimed.target if aimed and aimed.target in foes else foes[0]


def _shot(fight: CountsFight, who: str) -> AttackTiming:
    shot = held_shot(fight.combatants[who], fight.time)
    if shot is None:
        raise IllegalAction(f"{who} holds no shot. Ready a ranged weapon, and let its Counts pass.")
    return shot


def _is_occupied(archer: CountsCombatant) -> bool:
    """Whether it has something on the clock that goes on after the shot is gone."""
    entry = declaration(archer)
    return entry is not None and entry.kind in (MOVE, RECOVER)
