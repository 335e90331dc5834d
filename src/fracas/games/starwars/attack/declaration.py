"""What an attacker declares before the roll."""

from operator import itemgetter
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator

from fracas.core import actions
from fracas.core.actions import Choices, WeaponName, Who
from fracas.core.errors import InvalidInput, in_field
from fracas.core.fight import Fight
from fracas.core.gm_actions import among
from fracas.core.spec import Data, Modifier, Name, Rank
from fracas.games.starwars.crew import check_seats, holder_of, platform_of, vehicle_of
from fracas.games.starwars.plain_roll import read_plain_pool
from fracas.games.starwars.ranges import scale_of
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.spending.plans import (
    Purchase,
    ThreatPurchase,
    read_plan,
    read_threat_plan,
)
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.terms import Range, Scale, Zone
from fracas.games.starwars.turn import uses_this_round
from fracas.games.starwars.weapons.model import Weapon
from fracas.games.starwars.weapons.readiness import weapon_of

# Attacks are keys in the simulator's caches, and these fields tell nearly all of them apart.
_HASHED_FIELDS = itemgetter("attacker", "weapon", "targets", "aim", "spend", "auto_fire", "destiny")


def _read_pool(text: str) -> str:
    dice = read_plain_pool(text)
    return dice.pool.letters + "w" * dice.force


def times_fired(vehicle: Fighter, weapon: str) -> int:
    """How often its crew has fired that weapon in this round."""
    return uses_this_round(vehicle, weapon)


class Declaration(actions.Attack):
    opening_fields = ("range", "aim")
    weapon_fields: ClassVar[tuple[str, ...]] = (
        "auto_fire",
        "stun",
        "spend",
        "pool",
        "place",
        "second_weapon",
        "sniper_shot",
    )
    target_fields = ("cover", "zone", "enclosed", "place", "sunder")
    gm_fields = (
        *("range", "aim", "cover", "zone", "enclosed", "threat", "pool", "difficulty", "extra_difficulty"),
        *("upgrade_difficulty", "downgrade", "downgrade_difficulty", "damage_bonus", "critical_bonus"),
    )

    range: Range | None = None
    """To the first target. By default engaged for close combat, close for a vehicle, and otherwise short."""
    aim: Rank = 0
    """Maneuvers spent aiming. Each adds a Boost, two at most."""
    cover: bool = False
    """Whether the targets are in cover, which is ranged defense 1."""
    auto_fire: bool = False
    """Use Auto-fire: one die harder, for extra hits and several targets."""
    stun: bool = False
    """Use the Stun Setting: strain, at short range at most."""
    second_weapon: WeaponName | None = None
    """Attack with this weapon too. The check is harder, and 2 Advantage buy its hit."""
    called_shot: bool = False
    """Aim at one spot. In place of Boost dice, the aim gives 2 Setback, or 1 after two maneuvers."""
    sniper_shot: bool = False
    """Use that talent: a maneuver for more range, with an upgrade of the difficulty per band."""
    boost: Modifier = 0
    """Boost dice to add, or if negative to remove."""
    setback: Modifier = 0
    """Setback dice to add, or if negative to remove."""
    spend: Annotated[tuple[Purchase, ...] | None, AfterValidator(lambda plan: plan and read_plan(plan))] = (
        None
    )
    """What to buy with Advantage and Triumphs, in order, or "best". A star repeats one: "auto-fire*"."""
    threat: Annotated[tuple[ThreatPurchase, ...], AfterValidator(read_threat_plan)] = ()
    """The same for Threat and Despair, such as "out of ammo" or "strain*". By default, nothing."""
    destiny: bool = False
    """Spend a Destiny point, if there is one, to upgrade the attacker's dice."""
    upgrade: Rank = 0
    """Upgrades of the attacker's dice that spend nothing from the Destiny pool."""
    upgrade_difficulty: Rank = 0
    """Upgrades of the difficulty that spend nothing from the Destiny pool."""
    downgrade: Rank = 0
    """Proficiency dice to turn back into Ability dice."""
    downgrade_difficulty: Rank = 0
    """Challenge dice to turn back into Difficulty dice."""
    difficulty: Rank | None = None
    """Difficulty dice in place of those that range or silhouettes give."""
    extra_difficulty: Modifier = 0
    """Difficulty dice to add, or if negative to remove."""
    pool: Annotated[str, AfterValidator(_read_pool)] | None = None
    """The whole pool, as a letter for each die: "yygpp", with b Boost, r Challenge, k Setback and w Force."""
    damage_bonus: Modifier = 0
    """Added to every hit."""
    critical_bonus: Modifier = 0
    """Added to every critical roll."""
    zone: Zone = Zone.FORE
    """The defense zone of a vehicle that is struck."""
    place: tuple[Who, ...] = ()
    """The target of each extra Auto-fire hit. By default they go round the others and back."""
    sunder: Name | None = None
    """The target's weapon or gear to sunder. By default what it has in hand."""
    enclosed: tuple[Who, ...] = ()
    """Those who share a small room with the target, whom Blast catches too."""
    spare_friends: bool = False
    """Never trigger Blast where it would catch the attacker's own side."""
    ally: Who | None = None
    """Who gets the dice that spending passes to any ally. By default the next to act."""

    def __hash__(self) -> int:
        return hash(_HASHED_FIELDS(self.__dict__))

    @classmethod
    def choices(cls, fight: Fight[Sheet], field: str, given: Data) -> Choices | None:
        if field != "sunder":
            return None
        targets = given.get("targets")
        first = (
            fight.combatants.get(str(targets[0])) if targets and isinstance(targets, list | tuple) else None
        )
        return among(first.sheet.items) if first else None

    def distance(self, fight: Fight[Sheet], target: str) -> int:
        if self.range and target == self.targets[0]:
            return self.range.distance(self.holder(fight).sheet.scale)
        attacker = fight.combatants[self.attacker]
        vehicle = attacker.conditions and vehicle_of(fight, attacker)
        return int(fight.distance((vehicle or attacker).name, target))

    def holder(self, fight: Fight[Sheet]) -> Fighter:
        """Whose weapon it is: the attacker's, or that of the vehicle that the attacker is aboard."""
        return holder_of(fight, self.attacker, self.weapon)

    def weapon_in(self, fight: Fight[Sheet]) -> Weapon:
        return weapon_of(holder_of(fight, self.attacker, self.weapon), self.weapon)

    def _with_crews_defaults(self, fight: Fight[Sheet]) -> Self:
        """One who is aboard fires the vehicle's next weapon, and the usual target is never aboard."""
        chosen: dict[str, object] = {}
        if not fight.time:
            check_seats(fight)
        if not self.weapon and (vehicle := vehicle_of(fight, fight.combatants[self.attacker])):
            names = vehicle.sheet.weapons_by_name
            chosen["weapon"] = min(names, key=lambda name: times_fired(vehicle, name), default=None)
        if not self.targets and (foes := fight.foes(self.attacker)):
            chosen["targets"] = (platform_of(fight, foes[0].name).name,)
        return self.model_copy(update=chosen) if chosen else self

    def completed(self, fight: Fight[Sheet]) -> Self:
        attack = super(Declaration, self._with_crews_defaults(fight)).completed(fight)
        holder, target = attack.holder(fight), fight.combatants[attack.targets[0]].sheet
        if self.attacker in attack.targets:
            raise InvalidInput(f"{self.attacker} is the attacker. Name another.", field="targets")
        if stray := next((name for name in self.place if name not in attack.targets), None):
            raise InvalidInput(
                f"{stray} is not one of the targets. Name all targets beforehand.", field="place"
            )
        scales = holder.sheet.scale, scale_of(attack.weapon_in(fight), holder.sheet)
        if self.range is Range.CLOSE and Scale.PLANETARY not in scales:
            raise InvalidInput(
                '"close" is a vehicle\'s range. Give engaged, short, medium, long or extreme.', field="range"
            )
        if self.pool and self.destiny:
            raise InvalidInput("cannot upgrade a `pool` that is given whole. Leave one out.", field="destiny")
        if self.sunder:
            with in_field("sunder"):
                item = target.item_named(self.sunder)
            return attack.model_copy(update={"sunder": item})
        return attack
