"""What the Force adds to an ordinary attack: Sense on either side, and Enhance on Brawl."""

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, When
from fracas.core.data_traits.options import USED
from fracas.core.fight import Fight
from fracas.core.steps import Decision, Option
from fracas.core.wording import counted
from fracas.games.starwars.force.points import free_dice, roll_points
from fracas.games.starwars.force.upgrades import Commitment, Power
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import BRAWL
from fracas.games.starwars.state import Fighter, InflictUnreported, defeated, on_next_check
from fracas.games.starwars.traits.force import Committed
from fracas.games.starwars.weapons.model import Weapon


def is_committed(fighter: Fighter, to: Commitment) -> bool:
    return any((each.name, each.detail) == (Committed.name, to) for each in fighter.conditions)


def use_the_force(
    fight: Fight[Sheet], attacker: str, target: str, weapon: Weapon, chance: Chance
) -> Fight[Sheet]:
    """Whatever either side uses is added to the attacker's next check, which is this attack."""
    fight = _sense(fight, attacker, Commitment.ATTACK, attacker, chance)
    if weapon.used_with.name == BRAWL and Power.ENHANCE in fight.combatants[attacker].sheet.powers:
        fight = _enhance(fight, attacker, chance)
    return _sense(fight, target, Commitment.DEFENSE, attacker, chance)


def _sense(fight: Fight[Sheet], who: str, use: Commitment, attacker: str, chance: Chance) -> Fight[Sheet]:
    owner = fight.combatants[who]
    if not is_committed(owner, use) or defeated(owner):
        return fight
    upgrades, used = (
        owner.sheet.upgrades_of(Power.SENSE),
        Condition(USED, When(fight.time), 0, f"Sense {use}"),
    )
    if owner.conditions.count(used) >= (2 if upgrades.duration else 1):
        return fight
    count = 2 if upgrades.strength else 1

    def ask() -> Decision[bool]:
        what = "the attack" if use is Commitment.ATTACK else "the difficulty"
        yes = Option("yes", f"{counted(count, 'upgrade')} of {what}", True)
        return Decision(
            f"Does {who} use Sense?", [yes, Option("no", "keep it for later in the round", False)]
        )

    if not chance.decide(f"use:{who}:Sense", True, ask, by=who):
        return fight
    fight = fight.apply(who, InflictUnreported(used, stacks=True))
    return fight.apply(attacker, *[on_next_check(f"sense_{use}")] * count)


def _enhance(fight: Fight[Sheet], who: str, chance: Chance) -> Fight[Sheet]:
    fight, (points, _) = roll_points(fight, who, 1, 2 * free_dice(fight.combatants[who]), False, chance)

    def ask() -> Decision[int]:
        ways = {n: f"{n} success, {points - n} advantage" for n in range(points, -1, -1)}
        return Decision("What does Enhance add?", [Option(way, f"add {way}", n) for n, way in ways.items()])

    successes = chance.decide("enhance", points, ask, by=who)
    added = ["enhance_success"] * successes + ["enhance_advantage"] * (points - successes)
    return fight.apply(who, *map(on_next_check, added))
