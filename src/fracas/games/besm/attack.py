"""An attack: whether it is allowed, its edge, the roll, and what firing does besides."""

from typing import Annotated, Self

from pydantic import Field

from fracas.core.actions import Attack, Who
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry
from fracas.core.effects import Schedule
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome, VictimPart
from fracas.core.spec import Length, Modifier, Rank
from fracas.core.wording import counted, listed
from fracas.games.besm.blow import ARRIVAL, Blow, Flight, Manner, Manoeuvre, Shot
from fracas.games.besm.clock import span_text
from fracas.games.besm.concealment import attacking
from fracas.games.besm.condition_names import FALLEN
from fracas.games.besm.contest import contest, duel, endangered, roll_attack, suffer
from fracas.games.besm.damage import strike
from fracas.games.besm.positions import carrier, distance
from fracas.games.besm.remedies import with_remedy
from fracas.games.besm.rolls import AVERAGE, MINOR, counted_edge, situation
from fracas.games.besm.setting import Obstacle
from fracas.games.besm.stats import attack_value, is_down
from fracas.games.besm.touching import touch
from fracas.games.besm.traits import NEEDS
from fracas.games.besm.traits.extent import metres_text
from fracas.games.besm.traits.hooks import Mode, Use, WeaponTrait
from fracas.games.besm.weapon import UNARMED, remembered
from fracas.games.besm.wielding import (
    PLAINLY,
    blow_now,
    blow_of,
    chosen_weapon,
    drawn,
    incapacity,
    jam,
    pay,
    unusable,
)

Edge = Annotated[Modifier, Field(ge=-2, le=2)]
"""1 is a minor edge and 2 a major one. Obstacles are negative."""


class LoneAttack(Attack):
    """Attack with a weapon."""

    opening_fields = ("distance", "surprise")
    aiming_fields = ("targets", "spare", "bystanders", "looking_away")
    weapon_fields = ("spray", "single_shot", "indirect")
    target_fields = ("defence_edge", "hidden", "located", "swallowed", "brief_contact")
    gm_fields = (
        *("distance", "edge", "defence_edge", "surprise", "hidden", "located", "solid_ground", "swallowed"),
        *("brief_contact", "looking_away", "bystander_target_number", "sensory_block_obstacle"),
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
        if twice := sorted(set(self.bystanders) & set(attack.targets)):
            raise InvalidInput(
                f"{twice[0]} is a target, and so cannot be a bystander too.", field="bystanders"
            )
        targets = tuple(who for who in attack.targets if who not in self.spare)
        if not targets:
            raise InvalidInput("every target is spared. Leave at least one.", field="spare")
        return attack.model_copy(update={"targets": targets})

    def use(self, fight: Fight) -> Use:
        owner = fight.combatants[self.mount or self.attacker]
        weapon = chosen_weapon(owner, self.weapon)
        if self.spray or self.single_shot:
            weapon = weapon.fired(Mode.SPRAY if self.spray else Mode.SINGLE_SHOT)
        return Use(weapon, owner, fight)

    def refusal(self, fight: Fight) -> str | None:
        return self.objection(self.use(fight))

    def objection(self, use: Use) -> str | None:
        return (
            incapacity(use.fight.combatants[self.attacker])
            or self.misuse(use)
            or unusable(use)
            or self.out_of_reach(use)
        )

    def misuse(self, use: Use) -> str | None:
        """Why this weapon cannot be used in this way."""
        weapon = use.weapon
        for option in self.model_fields_set & weapon.disallows:
            if getattr(self, option):
                return f"`{option}` needs a weapon with {NEEDS[option]}, which {weapon.name} lacks."
        if self.mount and carrier(use.fight, self.attacker) != self.mount:
            return f"{self.attacker} is not aboard {self.mount}, and so cannot fire its weapons."
        if self.mount and is_down(use.owner):
            return f"{self.mount} is down, and its weapons with it."
        if self.hidden and not self.indirect:
            return (
                "The target is hidden behind something. Only an Indirect weapon, with `indirect`, can hit it."
            )
        if len(self.targets) > weapon.most_targets:
            most = counted(weapon.most_targets, "target")
            return f"{weapon.name} can hit {most} only. More need Spreading, Targets or Area."
        for trait in weapon.refusing:
            if reason := trait.refusal(use, self):
                return reason
        return None

    def out_of_reach(self, use: Use) -> str | None:
        weapon, owner, fight = use
        if owner.conditions and owner.has(FALLEN) and not weapon.ranged:
            return with_remedy(
                f"{owner.name} is down a fissure, and can reach nobody without Range.", "climb"
            )
        # An Area or a spread is aimed at its first target. The table says who else is inside it.
        for who in self.targets if weapon.picks_targets else self.targets[:1]:
            apart = distance(fight, owner.name, who) if self.distance is None else self.distance
            if apart > weapon.reach:
                return (
                    f"{who} is at a distance of {metres_text(apart)}, beyond the Range of {weapon.name}, "
                    f"which is {metres_text(weapon.reach)}. Move closer."
                )
        return None

    def aim(self, use: Use, chance: Chance) -> Shot:
        with attacking(use.weapon, self.attacker, chance):
            return self._shot(use, chance)

    def _shot(self, use: Use, chance: Chance) -> Shot:
        weapon, _, fight = use
        attacker, target = fight.combatants[self.attacker], fight.combatants[self.targets[0]]
        blow = blow_of(use, attacker, chance, self._manner())
        if self.spare:
            chance.note("Selective", "spares {names}", shows=(), names=listed(self.spare))
        edge = situation(attacker, self.edge, blow.rules, "the attack", chance)
        for trait in weapon.having[WeaponTrait.accuracy]:
            edge += counted_edge(trait.name, trait.accuracy(), "the attack", chance)
        for trait in weapon.having[WeaponTrait.attack_edge]:
            edge += trait.attack_edge(self, target, chance)
        return Shot(blow, attack_value(attacker), edge, self.defence_edge, self.surprise)

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        use = drawn(self.use(fight))
        shot = self.aim(use, chance)
        if use.weapon is UNARMED and len(self.targets) == 1:
            return _punch(use.fight, shot, self.targets[0], chance)
        parts = contest(shot, self.targets, chance)
        if parts is None:
            return Outcome(jam(use), hit=False, source=shot.blow.source)
        fight = self._fire(use, shot.blow, chance)
        if self.bystanders:
            parts += endangered(shot.blow, self.bystanders, self.bystander_target_number)
        return Outcome(fight, None, parts, shot.blow.source)

    def _manner(self) -> Manner:
        if self.manoeuvre or self.brief_contact or self.swallowed or self.looking_away:
            return Manner(str(self.manoeuvre or ""), self.brief_contact, self.swallowed, self.looking_away)
        return PLAINLY

    def _fire(self, use: Use, blow: Blow, chance: Chance) -> Fight:
        """What happens whether it hits or not."""
        with attacking(use.weapon, use.owner.name, chance):
            fight = pay(use, chance)
        for trait in use.weapon.having[WeaponTrait.splash]:
            blast = remembered(f'Weapon Level 0 "{trait.name}"')
            for who, damage in trait.splash(self, blow.damage):
                chance.note(trait.name, "{who} is caught for {damage}", self.attacker, who=who, damage=damage)
                fight = strike(fight, who, blow_now(fight, blast, damage, self.attacker), chance)
        return fight


class FightAttack(LoneAttack):
    """Attack with a weapon."""

    # A lone attack is followed to its end at once. In a fight, others act while it is on its way,
    # and nobody swallows a poison unless the game master says so.

    swallowed: bool = False
    """The target swallows an Ingest weapon if it hits."""

    def misuse(self, use: Use) -> str | None:
        if not use.weapon.needs_attack_roll:
            return with_remedy(f"{use.weapon.name} is a Trap, which lies in wait.", "set-trap")
        return super().misuse(use)

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        use = self.use(fight)
        if not (delay := use.weapon.delay):
            return super().resolve(fight, chance)
        use = drawn(use)
        shot = self.aim(use, chance)
        total = roll_attack(shot, chance)
        if total is None:
            return Outcome(jam(use), hit=False, source=shot.blow.source)
        name = use.weapon.name
        template = "{who} fires {weapon} at {target}. It will arrive in {span}."
        with attacking(use.weapon, self.attacker, chance):
            chance.say(
                template, who=self.attacker, weapon=name, target=self.targets[0], span=span_text(delay)
            )
        data = tuple(Flight(shot.saved(), total, self.targets, self.bystanders, self.bystander_target_number))
        # Everyone gets a turn in which to stop it, and it lands even if its firer is down by then.
        arrival = AgendaEntry(fight.start_of_turn(self.attacker, delay), ARRIVAL, f"{name} arrives", data)
        return Outcome(self._fire(use, shot.blow, chance).apply(self.attacker, Schedule(arrival)))


def _punch(fight: Fight, shot: Shot, target: str, chance: Chance) -> Outcome:
    """An unarmed hit is also a touch, which can harm them both."""
    source = shot.blow.source
    score = duel(fight.combatants[target], shot, chance)
    if score > 0:
        fight = touch(fight, source.who, target, chance)
    return Outcome(fight, score > 0, (VictimPart(suffer, target, (shot, score)),), source)
