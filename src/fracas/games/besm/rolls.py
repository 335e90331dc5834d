"""Two dice plus a value, with edges and obstacles."""

from typing import NamedTuple

from fracas.core.chance import Chance, Shows
from fracas.core.dice import D6
from fracas.core.wording import possessive
from fracas.games.besm.condition_names import BLINDED, IRRITATED, LOOSENED, PRONE, TANGLED
from fracas.games.besm.setting import Rules
from fracas.games.besm.stats import Fighter, helpless, left

MINOR, MAJOR = 1, 2
AVERAGE, DIFFICULT, CHALLENGING = 12, 15, 18

_DICE = {edge: D6(2, edge) for edge in range(-MAJOR, MAJOR + 1)}


def dice(edge: int) -> D6:
    """Edges and obstacles are all added up first, and capped only here."""
    return _DICE.get(edge) or _DICE[MAJOR if edge > 0 else -MAJOR]


def edge_text(edge: int) -> str:
    return f"{'minor' if abs(edge) == MINOR else 'major'} {'edge' if edge > 0 else 'obstacle'}"


def counted_edge(rule: str, edge: int, roll: str, chance: Chance, shows: Shows = ()) -> int:
    """`edge`, with the rule that gives it explained."""
    if edge and chance.explaining:
        chance.note(rule, "{edge} on {roll}", shows=shows, edge=edge_text(edge), roll=roll)
    return edge


def tangle_obstacle(fighter: Fighter) -> int:
    """The obstacle that an entanglement puts on every roll that takes movement."""
    tangles = (each for each in fighter.conditions if each.name == TANGLED)
    return max((MINOR if each.detail == LOOSENED else MAJOR for each in tangles), default=0)


def situation(fighter: Fighter, given: int, rules: Rules, roll: str, chance: Chance) -> int:
    """An attack or defence roll's edge before traits: the one `given`, and that of its conditions."""
    if given:
        counted_edge("Circumstances", given, roll, chance)
    if not fighter.conditions:
        return given
    obstacles = {
        TANGLED: tangle_obstacle(fighter),
        BLINDED: rules.blinded_obstacle,
        PRONE: rules.prone_obstacle,
        IRRITATED: MINOR if rules.irritant_hinders_combat else 0,
    }
    return given + sum(
        counted_edge(name.capitalize(), -obstacle, roll, chance)
        for name, obstacle in obstacles.items()
        if fighter.has(name)
    )


class StatRoll(NamedTuple):
    """A Stat roll against a Target Number. It is asked for by its rule's name: `blight:Oni`."""

    rule: str
    stat: str
    target: int = AVERAGE
    edge: int = 0
    bonus: int = 0
    movement: bool = False
    """Whether it takes movement, which a Tangle hinders."""

    def escapes(self, fighter: Fighter, chance: Chance) -> bool:
        """Whether it gets out of harm's way. The helpless get no roll."""
        if why := helpless(fighter):
            chance.note(self.rule, "{who} is {why}, and cannot get clear", (), who=fighter.name, why=why)
            return False
        return not self.fails(fighter, chance)

    def fails(self, fighter: Fighter, chance: Chance) -> bool:
        return self.shortfall(fighter, chance, most=1) > 0

    def shortfall(self, fighter: Fighter, chance: Chance, most: int | None = None) -> int:
        """How much it fails by, up to `most`. 0 is a success."""
        who, value = fighter.name, left(fighter, self.stat)
        edge = self.edge
        if fighter.has(IRRITATED):
            edge += counted_edge("Irritated", -MINOR, f"{possessive(who)} Stat roll", chance)
        if self.movement:
            edge += counted_edge("Tangled", -tangle_obstacle(fighter), f"{possessive(who)} Stat roll", chance)
        needed = self.target - value - self.bonus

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
                bonus=f" + {self.bonus} bonus" if self.bonus else "",
                total=natural + value + self.bonus,
                target=self.target,
                result=f"fails by {needed - natural}" if natural < needed else "succeeds",
            )
        return short(natural)
