"""Harm that comes with no attack roll: a touch, a Trap, a cloud, a poisoned cup."""

from typing import Self

from fracas.core.actions import Action, CombatantAction, Cost, WeaponName, Who
from fracas.core.chance import Chance
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome, VictimResult, each
from fracas.core.spec import Length, Rank
from fracas.core.wording import counted, listed
from fracas.games.besm.actions.base import WeaponAction
from fracas.games.besm.attack.damage import apply_one_hit, strike
from fracas.games.besm.attack.data_traits import blow_outcome, with_defender_traits
from fracas.games.besm.attack.touch import touch
from fracas.games.besm.attack.wielding import (
    blow_of,
    chosen_weapon,
    drawn,
    jam,
    pay,
    pay_links,
    pay_without_links,
    weapon_refusal,
)
from fracas.games.besm.blow import Blow, Delivery
from fracas.games.besm.concealment import attacking, handling
from fracas.games.besm.dice import AVERAGE
from fracas.games.besm.distances import MELEE, metres_text, too_far
from fracas.games.besm.remedies import with_remedy
from fracas.games.besm.state import LINGERING, BesmCombatant, condition_about
from fracas.games.besm.traits.delivery import Trap
from fracas.games.besm.traits.hooks import WeaponTrait, WeaponUse


class Touch(CombatantAction):
    """Two touch. Each one's Aura strikes the other, and any contagion is passed on."""

    id = "touch"
    cost = Cost.FREE
    gm_only = True

    target: Who
    """Whom they touch."""
    spare: bool | None = None
    """Whether a Selective Aura holds back. By default it spares its own side."""

    def completed(self, fight: Fight) -> Self:
        if self.target == self.who:
            raise InvalidInput("name someone else to touch.", field="target")
        return self

    def refusal(self, fight: Fight) -> str | None:
        return too_far(fight, self.who, self.target, MELEE)

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        chance.say("{who} touches {target}.", who=self.who, target=self.target)
        return Outcome(touch(fight, self.who, self.target, chance, self.spare))


class SetTrap(WeaponAction):
    """Lay a Trap. Throwing one with Range takes an attack roll."""

    id = "set-trap"
    gm_fields = ("target_number",)

    distance: Length = 0
    """How far off to lay it, in metres."""
    target_number: Rank = AVERAGE
    """What the attack roll must meet to throw it to the right place."""

    def own_refusal(self, fight: Fight) -> str | None:
        use = self.use(fight)
        weapon = use.weapon
        if not weapon.trap:
            return f"{weapon.name} is not a Trap."
        if self.distance > (most := use.owner.sheet.reach_with(weapon) if weapon.ranged else MELEE):
            return f"{weapon.name} can be laid within {metres_text(most)}. Farther needs more Range."
        return weapon_refusal(use)

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        with chance.concealing(self.who):
            return self._lay(fight, chance)

    def _lay(self, fight: Fight, chance: Chance) -> Outcome:
        use = drawn(self.use(fight))
        placed = self.meets(fight, self.target_number, 0, chance) if self.distance > MELEE else True
        if placed is None:
            chance.say("{who} fumbles {weapon}.", who=self.who, weapon=use.weapon.name)
            return Outcome(jam(use), hit=False)
        if not placed:
            chance.ruling("Trap", "the game master says where it came down", shows=())
        template = (
            "{who} lays {weapon}." if placed else "{who} throws {weapon}, and it lands in the wrong place."
        )
        chance.say(template, who=self.who, weapon=use.weapon.name)
        return Outcome(pay_without_links(use, chance), hit=placed)


class _Hazard(Action):
    """Someone's weapon reaches its victims by itself."""

    cost = Cost.FREE
    gm_only = True

    owner: Who
    """Whose weapon it is."""
    weapon: WeaponName | None = None
    """By default the one in hand."""
    targets: tuple[Who, ...]
    """Whom it reaches."""

    def weapon_owner(self, field: str) -> str:
        return self.owner

    def completed(self, fight: Fight) -> Self:
        if not self.targets:
            raise InvalidInput("name at least one.", field="targets")
        return self.model_copy(update={"targets": tuple(dict.fromkeys(self.targets))})

    def use(self, fight: Fight) -> WeaponUse:
        owner = fight.combatants[self.owner]
        return WeaponUse(chosen_weapon(owner, self.weapon), owner, fight)

    def too_many(self, use: WeaponUse) -> str | None:
        most = use.weapon.most_targets
        if len(self.targets) <= most:
            return None
        return f"{use.weapon.name} can catch {counted(most, 'victim')}. More need Area."


class SpringTrap(_Hazard):
    """Someone walks into a Trap. A Mind roll against 15 notices it in time."""

    id = "spring-trap"

    def completed(self, fight: Fight) -> Self:
        owner = fight.combatants[self.owner]
        laid = (weapon.name for weapon in owner.sheet.weapons if owner.values[Trap.key(weapon)])
        return super().completed(fight).model_copy(update={"weapon": self.weapon or next(laid, None)})

    def refusal(self, fight: Fight) -> str | None:
        use = self.use(fight)
        if not use.owner.values[Trap.key(use.weapon)]:
            return with_remedy(f"{self.owner} has not laid {use.weapon.name} as a Trap.", "set-trap")
        return self.too_many(use)

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        use = self.use(fight)
        with attacking(use.weapon, self.owner, chance):
            chance.say(
                "{weapon} lies in the path of {names}.", weapon=use.weapon.name, names=listed(self.targets)
            )
        blow = blow_of(use, use.owner, self.targets, chance, is_paid=True)
        with attacking(use.weapon, self.owner, chance):
            fight = pay_links(use, chance)
        fight, blow = with_defender_traits(fight, blow, self.targets, chance, may_react=False)
        return blow_outcome(fight, blow, each(_walk_into, ((who, blow) for who in self.targets)), chance)


class Expose(_Hazard):
    """Someone touches a Contact weapon, swallows an Ingest one, or stands where one with Duration lingers."""

    id = "expose"

    brief_contact: bool = False
    """The substance is off the skin within moments, too soon for Contact 1."""

    def refusal(self, fight: Fight) -> str | None:
        use = self.use(fight)
        if self._lingers(use):
            return self.too_many(use)
        if not any(trait.strikes_on_exposure for trait in use.weapon.traits):
            return f"{use.weapon.name} has neither Contact nor Ingest, and is not lingering with Duration."
        return weapon_refusal(use) or self.too_many(use)

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        use = self.use(fight)
        with handling(use.weapon, self.owner, chance):
            chance.say("{weapon} reaches {names}.", weapon=use.weapon.name, names=listed(self.targets))
            delivery = Delivery(brief_contact=self.brief_contact, swallowed=True)
            lingers = self._lingers(use)
            blow = blow_of(use, use.owner, self.targets, chance, delivery, is_paid=lingers)
            fight = pay_links(use, chance) if lingers else pay(use, chance)
        return strike(fight, self.targets, blow, chance)

    def _lingers(self, use: WeaponUse) -> bool:
        return condition_about(use.owner, LINGERING, use.weapon.name) is not None


def _walk_into(victim: BesmCombatant, blow: Blow, chance: Chance) -> VictimResult:
    if any(trait.avoided(victim, chance) for trait in blow.weapon.traits_with[WeaponTrait.avoided]):
        chance.say("{who} spots it in time.", who=victim.name)
        return VictimResult(victim)
    return apply_one_hit(victim, blow, chance)
