"""Two dice plus a value, with edges and obstacles."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from fracas.core.chance import Chance, Shows
from fracas.core.dice import D6
from fracas.core.effects import Cure
from fracas.core.wording import Term, possessive
from fracas.games.besm.setting import Rules
from fracas.games.besm.state import BLINDED, BesmCombatant, held_conditions, helpless, left

if TYPE_CHECKING:
    from fracas.games.besm.traits.hooks import BesmCondition
    from fracas.games.besm.weapons.model import Weapon

MINOR, MAJOR = 1, 2
AVERAGE, DIFFICULT, CHALLENGING = 12, 15, 18

_DICE = {edge: D6(2, edge) for edge in range(-MAJOR, MAJOR + 1)}


def dice(edge: int) -> D6:
    """Edges and obstacles are all added up first, and capped only here."""
    return _DICE.get(edge) or _DICE[MAJOR if edge > 0 else -MAJOR]


def edge_text(edge: int) -> str:
    return f"{'minor' if abs(edge) == MINOR else 'major'} {'edge' if edge > 0 else 'obstacle'}"


def counted_edge(rule: str, edge: int, roll: str, chance: Chance, shows: Shows = ()) -> int:
    """Explain which rule gives that edge, and return the edge."""
    if edge and chance.explaining:
        chance.note(rule, "{edge} on {roll}", shows=shows, edge=edge_text(edge), roll=roll)
    return edge


def counted_bonus(found: Iterable[Term], figure: str, chance: Chance, shows: Shows) -> int:
    """Explain what each trait adds to that figure, and return the sum."""
    added = 0
    for amount, trait in found:
        chance.note(trait, "{amount:+} {figure}", shows=shows, amount=amount, figure=figure)
        added += amount
    return added


def situational_edge(
    fighter: BesmCombatant, given: int, weapon: Weapon, rules: Rules, chance: Chance, *, is_attacker: bool
) -> int:
    """An attack or defence roll's edge before traits: the one `given`, and that of its conditions."""
    roll = "the attack" if is_attacker else "the defence"
    if given:
        counted_edge("Circumstances", given, roll, chance)
    if not fighter.conditions:
        return given
    for trait in fighter.sheet.traits:
        if fighter.has(BLINDED) and trait.ignores_blindness(weapon, is_attacker):
            chance.note(trait.name, "being blinded is no obstacle", shows=fighter.name)
            fighter = fighter.after(Cure(BLINDED))
    return given + _condition_edge(fighter, lambda each: each.combat_obstacle(rules), roll, chance)


def _condition_edge(
    fighter: BesmCombatant, obstacle: Callable[[BesmCondition], int], roll: str, chance: Chance
) -> int:
    """Of several conditions with one name, only the worst counts."""
    worst: dict[str, int] = {}
    for each in held_conditions(fighter):
        worst[each.name] = max(worst.get(each.name, 0), obstacle(each))
    return sum(counted_edge(name.capitalize(), -amount, roll, chance) for name, amount in worst.items())


class StatRoll(NamedTuple):
    """A Stat roll against a Target Number. It is asked for by its rule's name: `blight:Oni`."""

    rule: str
    stat: str
    target: int = AVERAGE
    edge: int = 0
    bonus: int = 0
    movement: bool = False
    """Whether it takes movement, which a Tangle hinders."""
    added: tuple[Term, ...] = ()
    """What data traits add, besides `bonus`."""

    def escapes(self, fighter: BesmCombatant, chance: Chance) -> bool:
        """Whether it gets out of harm's way. The helpless get no roll."""
        if why := helpless(fighter):
            chance.note(self.rule, "{who} is {why}, and cannot get clear", (), who=fighter.name, why=why)
            return False
        return not self.fails(fighter, chance)

    def fails(self, fighter: BesmCombatant, chance: Chance) -> bool:
        return self.shortfall(fighter, chance, most=1) > 0

    def shortfall(self, fighter: BesmCombatant, chance: Chance, most: int | None = None) -> int:
        """How much it fails by, up to `most`. 0 is a success."""
        who, value = fighter.name, left(fighter, self.stat)
        edge = self.edge
        if fighter.conditions:
            roll = f"{possessive(who)} Stat roll"
            edge += _condition_edge(fighter, lambda each: each.stat_obstacle(self.movement), roll, chance)
        bonus = self.bonus + counted_bonus(self.added, "on the roll", chance, who)
        needed = self.target - value - bonus

        def short(natural: int) -> int:
            return max(0, min(needed - natural, most or needed))

        natural = chance.roll(f"{self.rule.lower()}:{who}", dice(edge), short, by=who)
        if chance.explaining:
            chance.note(
                self.rule,
                "{who} rolls {natural} + {value} {stat}{bonus} = {total} against {target}: {result}",
                shows=who,
                who=who,
                natural=natural,
                value=value,
                stat=self.stat.capitalize(),
                bonus=f" + {bonus} bonus" if bonus > 0 else f" - {-bonus} penalty" if bonus else "",
                total=natural + value + bonus,
                target=self.target,
                result=f"fails by {needed - natural}" if natural < needed else "succeeds",
            )
        return short(natural)
