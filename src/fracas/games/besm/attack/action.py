"""An attack as a user orders it: its fields, whether it is allowed, and its steps in order."""

from collections.abc import Iterator
from typing import Self

from fracas.core.actions import Attack, PricedOption, Who
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry
from fracas.core.effects import Cancel, Harm, Schedule
from fracas.core.errors import InvalidInput
from fracas.core.fight import Distances, Fight
from fracas.core.outcome import Outcome, VictimPart
from fracas.core.spec import Length, Rank
from fracas.core.trait_registry import TraitRegistry
from fracas.core.wording import counted, listed
from fracas.games.besm.attack import called_shots
from fracas.games.besm.attack.after_the_dice import can_improve
from fracas.games.besm.attack.aim import aim
from fracas.games.besm.attack.area import also_inside
from fracas.games.besm.attack.damage import splash
from fracas.games.besm.attack.data_traits import blow_outcome
from fracas.games.besm.attack.roll import (
    apply_score,
    bystander_parts,
    defence_parts,
    defend,
    roll_against,
    roll_attack_with_choices,
    victim_parts,
)
from fracas.games.besm.attack.touch import touch
from fracas.games.besm.attack.wielding import (
    chosen_weapon,
    drawn,
    energy_owed,
    jam,
    pay,
    weapon_refusal,
    why_unable,
)
from fracas.games.besm.blow import PLAIN_DELIVERY, Blow, CalledShot, Delivery, Manoeuvre, Shot
from fracas.games.besm.codecs import ARRIVAL, READY, ShotInFlight, encode_shot
from fracas.games.besm.concealment import attacking
from fracas.games.besm.dice import AVERAGE, MINOR
from fracas.games.besm.distances import carrier, distance, metres_text
from fracas.games.besm.durations import span_text
from fracas.games.besm.remedies import with_remedy
from fracas.games.besm.setting import Edge, Obstacle
from fracas.games.besm.state import ENERGY, held_conditions, is_down
from fracas.games.besm.traits.hooks import REGISTRY, FiringMode, WeaponTrait, WeaponUse
from fracas.games.besm.turns import melee_refusal, with_melee_target

_PLAIN_FIELDS = frozenset(["attacker", "weapon", "targets", "swallowed"])
"""Any weapon can take these fields. Most simulated attacks have no others."""


class SingleAttack(Attack):
    """Attack with a weapon."""

    opening_fields = ("distance", "surprise")
    aiming_fields = ("targets", "spare", "bystanders", "looking_away")
    weapon_fields = ("spray", "single_shot", "indirect")
    target_fields = ("defence_edge", "hidden", "located", "swallowed", "brief_contact")
    gm_fields = (
        *("distance", "edge", "defence_edge", "surprise", "hidden", "located", "solid_ground", "swallowed"),
        *("brief_contact", "looking_away", "bystander_target_number", "sensory_block_obstacle"),
    )
    rare_fields = (
        "hidden",
        "called_shot",
        "looking_away",
        "bystander_target_number",
        "sensory_block_obstacle",
    )

    distance: Length | None = None
    """Metres to the target. In a scenario, between the sides, who are otherwise within arm's reach."""
    edge: Edge = 0
    """The attack's edge before traits: 1 minor, 2 major. An obstacle is negative."""
    defence_edge: Edge = 0
    """The same for the defence."""
    surprise: bool = False
    """The targets get no defence roll. In a scenario, that lasts for a fight's first round."""
    spray: bool = False
    """Sweep an Autofire weapon, which then has Spreading 1 in its place."""
    single_shot: bool = False
    """Fire one shot from an Autofire weapon that has Ammo."""
    indirect: bool = False
    """Lob an Indirect weapon."""
    hidden: bool = False
    """The target is behind something that only indirect fire can pass."""
    located: bool = True
    """A sensor or a spotter has found the target for indirect fire."""
    manoeuvre: Manoeuvre | None = None
    """Trip or disarm with a Flexible weapon, in place of damage."""
    called_shot: CalledShot | None = None
    """What the attack is aimed to do, where the `called_shots` switch is on."""
    mount: Who | None = None
    """The vehicle whose Helper weapon the attacker fires as a passenger."""
    spare: tuple[Who, ...] = ()
    """Those among the targets whom a Selective weapon leaves alone."""
    behind: tuple[Who, ...] = ()
    """Those who stand in the Backblast."""
    bystanders: tuple[Who, ...] = ()
    """Those near a Quake who are not its targets."""
    bystander_target_number: Rank = AVERAGE
    """The Target Number of their Body roll to keep out of the fissure."""
    solid_ground: bool = True
    """Quake needs a solid surface."""
    looking_away: tuple[Who, ...] = ()
    """Targets whom a Flare cannot blind."""
    brief_contact: bool = False
    """The substance is off the skin within moments, too soon for Contact 1."""
    swallowed: bool = True
    """The target swallows an Ingest weapon if it hits."""
    sensory_block_obstacle: Obstacle = MINOR
    """How much Sensory Block hinders a Homing weapon: 1 minor, 2 major."""

    def weapon_owner(self, field: str) -> str:
        return self.mount or self.attacker

    def completed(self, fight: Fight) -> Self:
        attack = super().completed(fight)
        if self.spray and self.single_shot:
            raise InvalidInput("`spray` and `single_shot` rule each other out. Keep one.")
        if self.called_shot and self.manoeuvre:
            raise InvalidInput("`called_shot` and `manoeuvre` rule each other out. Keep one.")
        if twice := sorted(set(self.bystanders) & set(attack.targets)):
            raise InvalidInput(
                f"{twice[0]} is a target, and so cannot be a bystander too.", field="bystanders"
            )
        is_settled = self.targets or self.called_shot
        named = attack.targets if is_settled else (*attack.targets, *attack.proposed_targets(fight))
        targets = tuple(who for who in named if who not in self.spare)
        if not targets:
            raise InvalidInput("every target is spared. Leave at least one.", field="spare")
        return attack.model_copy(update={"targets": targets})

    def field_relevance(self, fight: Fight) -> dict[str, object]:
        weapon, kinds = self.use(fight).weapon, REGISTRY.of(WeaponTrait).values()
        strikers = (weapon, *fight.combatants[self.weapon_owner("weapon")].sheet.linked.get(weapon.name, ()))
        own = {
            *weapon.allows,
            *(field for each in strikers for trait in each.design.traits for field in trait.reads),
        }
        return {field: field in own for kind in kinds for field in (*kind.allows, *kind.reads)} | {
            "single_shot": any(each.field == "single_shot" for each in self.priced_options(fight)),
            "called_shot": fight.setting.rules.called_shots,
            "mount": carrier(fight, self.attacker) != self.attacker,
        }

    def priced_options(self, fight: Fight) -> Iterator[PricedOption]:
        weapon = self.use(fight).weapon
        return (each for trait in weapon.design.traits for each in trait.priced_options(weapon))

    def takes_several_targets(self, fight: Fight) -> bool:
        return self.use(fight).weapon.most_targets > 1

    def proposed_targets(self, fight: Fight) -> list[str]:
        weapon = self.use(fight).weapon
        if weapon.most_targets == 1:
            return []
        if fight.distances == Distances() and not fight.order:
            # A scenario's attack is read before its scene is set.
            fight = fight.with_distances(Distances(self.distance or 0, fight.setting.spacing))
        inside = also_inside(fight, weapon, self.attacker, self.targets)
        return [who for who in inside if who not in (*self.spare, *self.bystanders, self.mount)]

    def use(self, fight: Fight) -> WeaponUse:
        owner = fight.combatants[self.mount or self.attacker]
        weapon = chosen_weapon(owner, self.weapon)
        if self.spray or self.single_shot:
            weapon = weapon.fired(FiringMode.SPRAY if self.spray else FiringMode.SINGLE_SHOT)
        # The usual way to make one would cost the simulator twice as much.
        return tuple.__new__(WeaponUse, (weapon, owner, fight))

    def refusal(self, fight: Fight) -> str | None:
        return self.own_refusal(self.use(fight))

    def own_refusal(self, use: WeaponUse) -> str | None:
        return (
            why_unable(use.fight.combatants[self.attacker])
            or self.misuse(use)
            or (self.called_shot and called_shots.refusal(self.called_shot, use.fight, self.targets))
            or weapon_refusal(use)
            or self.out_of_reach(use)
        )

    def misuse(self, use: WeaponUse) -> str | None:
        """Why this weapon cannot be used in this way."""
        weapon = use.weapon
        if not self.__pydantic_fields_set__ <= _PLAIN_FIELDS and (reason := self._misused_field(use)):
            return reason
        if len(self.targets) > weapon.most_targets:
            most = counted(weapon.most_targets, "target")
            return f"{weapon.name} can hit {most} only. More need Spreading, Targets or Area."
        for trait in weapon.refusing_traits:
            if reason := trait.refusal(use, self):
                return reason
        return None

    def _misused_field(self, use: WeaponUse) -> str | None:
        weapon = use.weapon
        for option, trait in REGISTRY.derived(_traits_by_field).items():
            if option in self.model_fields_set and getattr(self, option) and option not in weapon.allows:
                return f"`{option}` needs a weapon with {trait}, which {weapon.name} lacks."
        if self.mount and carrier(use.fight, self.attacker) != self.mount:
            return f"{self.attacker} is not aboard {self.mount}, and so cannot fire its weapons."
        if self.mount and is_down(use.owner):
            return f"{self.mount} is down, and its weapons with it."
        if self.hidden and not self.indirect:
            return (
                "The target is hidden behind something. Only an Indirect weapon, with `indirect`, can hit it."
            )
        return None

    def out_of_reach(self, use: WeaponUse) -> str | None:
        weapon, owner, fight = use
        for condition in held_conditions(owner) if owner.conditions else ():
            if reason := condition.refusal(use):
                return reason
        sheet = fight.combatants[self.attacker].sheet
        reach = sheet.reach_with(weapon)
        # An Area or a spread is aimed at its first target. The table says who else is inside it.
        for who in self.targets if weapon.picks_targets else self.targets[:1]:
            apart = distance(fight, owner.name, who) if self.distance is None else self.distance
            if apart > reach:
                return (
                    f"{who} is at a distance of {metres_text(apart)}, beyond the Range of {weapon.name}, "
                    f"which is {metres_text(reach)}. Move closer."
                )
        if not weapon.ranged and sheet.extra_actions:
            return melee_refusal(fight, self.attacker, self.targets[0])
        return None

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        use, shot = aim(self, self._begin(fight, chance), self._delivery(), chance)
        blow, targets = shot.blow, self.targets
        if use.weapon.is_unarmed and len(targets) == 1:
            return _unarmed_attack(use.fight, shot, targets[0], chance)
        if can_improve(use.fight.combatants[self.attacker], blow.rules):
            use, total = self._roll(use, shot, chance)
            parts = None if total is None else defence_parts(shot, total, targets)
        else:
            parts = victim_parts(shot, targets, chance)
        if parts is None:
            return Outcome(jam(use), hit=False, source=blow.source)
        fight = self._fire(use, blow, chance)
        if self.bystanders:
            parts += bystander_parts(blow, self.bystanders, self.bystander_target_number)
        return blow_outcome(fight, blow, parts, chance)

    def _begin(self, fight: Fight, chance: Chance) -> WeaponUse:
        use = self.use(fight)
        if not use.weapon.ranged and fight.combatants[self.attacker].sheet.extra_actions:
            use = self.use(with_melee_target(fight, self.attacker, self.targets[0]))
        if chance.explaining and (others := self.proposed_targets(fight)):
            template = "the distances put {names} inside it too, but they are not among the targets"
            with attacking(use.weapon, self.attacker, chance):
                chance.ruling(
                    "Area" if use.weapon.radius else "Spreading", template, (), names=listed(others)
                )
        if self.mount:
            # The passenger breaks off its own preparation, and the pilot keeps its weapon in hand.
            return self.use(use.fight.apply(self.attacker, Cancel(READY)))
        return drawn(use)

    def _roll(self, use: WeaponUse, shot: Shot, chance: Chance) -> tuple[WeaponUse, int | None]:
        """The use once the attacker has paid for any reroll or bonus, and the total. None is a jam.

        The Energy that the weapon will cost is set aside during the roll.
        """
        attacker, owed = use.fight.combatants[self.attacker], energy_owed(use, self.attacker)
        attacker, total = roll_attack_with_choices(attacker.after(Harm(ENERGY, owed)), shot, chance)
        fight = use.fight.put(attacker.after(Harm(ENERGY, -owed)))
        return WeaponUse(use.weapon, fight.combatants[use.owner.name], fight), total

    def _delivery(self) -> Delivery:
        if self.manoeuvre or self.brief_contact or self.swallowed or self.looking_away or self.called_shot:
            return Delivery(
                str(self.manoeuvre or ""),
                self.brief_contact,
                self.swallowed,
                self.looking_away,
                called_shot=str(self.called_shot or ""),
            )
        return PLAIN_DELIVERY

    def _fire(self, use: WeaponUse, blow: Blow, chance: Chance) -> Fight:
        """What happens whether it hits or not."""
        weapon, owner, fight = use
        if weapon.traits_with[WeaponTrait.on_use] or owner.sheet.linked:
            with attacking(weapon, owner.name, chance):
                fight = pay(use, chance)
        if weapon.traits_with[WeaponTrait.splash]:
            return splash(fight, weapon, blow.damage_to(self.targets[0]), self.attacker, self.behind, chance)
        return fight


class FightAttack(SingleAttack):
    """Attack with a weapon."""

    # A single attack is followed to its end at once. In a fight, others act while it is on its way,
    # and nobody swallows a poison unless the game master says so.

    swallowed: bool = False
    """The target swallows an Ingest weapon if it hits."""

    def misuse(self, use: WeaponUse) -> str | None:
        if not use.weapon.needs_attack_roll:
            return with_remedy(f"{use.weapon.name} is a Trap, which lies in wait.", "set-trap")
        return super().misuse(use)

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        if not (delay := self.use(fight).weapon.delay):
            return super().resolve(fight, chance)
        use, shot = aim(self, self._begin(fight, chance), self._delivery(), chance, lands_now=False)
        use, total = self._roll(use, shot, chance)
        if total is None:
            return Outcome(jam(use), hit=False, source=shot.blow.source)
        name = use.weapon.name
        template = "{who} fires {weapon} at {target}. It will arrive in {span}."
        with attacking(use.weapon, self.attacker, chance):
            chance.say(
                template, who=self.attacker, weapon=name, target=self.targets[0], span=span_text(delay)
            )
        data = ShotInFlight(
            encode_shot(shot), total, self.targets, self.bystanders, self.bystander_target_number
        ).encode()
        # Everyone gets a turn in which to stop it, and it lands even if its firer is down by then.
        arrival = AgendaEntry(fight.start_of_turn(self.attacker, delay), ARRIVAL, f"{name} arrives", data)
        return Outcome(self._fire(use, shot.blow, chance).apply(self.attacker, Schedule(arrival)))


def _unarmed_attack(fight: Fight, shot: Shot, target: str, chance: Chance) -> Outcome:
    """An unarmed hit is also a touch, which can harm them both."""
    source = shot.blow.source
    attacker, rules = fight.combatants[source.who], shot.blow.rules
    if can_improve(attacker, rules) or can_improve(fight.combatants[target], rules):
        attacker, total = roll_attack_with_choices(attacker, shot, chance)
        fight = fight.put(attacker)
        victim, score = defend(fight.combatants[target], shot, total or 0, chance)
        fight = fight.put(victim)
    else:
        score = roll_against(fight.combatants[target], shot, chance)
    if score > 0:
        fight = touch(fight, source.who, target, chance)
    return blow_outcome(fight, shot.blow, (VictimPart(apply_score, target, (shot, score)),), chance)._replace(
        hit=score > 0
    )


def _traits_by_field(registry: TraitRegistry) -> dict[str, str]:
    """The name of the trait that each special field of an attack needs."""
    return {field: trait.name for trait in registry.of(WeaponTrait).values() for field in trait.allows}
