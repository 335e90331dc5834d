"""Several hits on one victim: a burst of shots, or the fragments of an explosion."""

from fracas.core.chance import Chance
from fracas.games.gurps.attack.hit import Injury, LandedHit
from fracas.games.gurps.attack.whole_hit import resolve_hit
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.success_rolls import LEAST_SKILL, THREE_DICE, margin, succeeds, total, working

FRAGMENT_SKILL = 15


def resolve_hits(hit: LandedHit, count: int, chance: Chance) -> Injury:
    """The injury from that many equal hits. The victim rolls against knockdown after the last."""
    return chance.summed(count, Injury.plus, resolve_hit_anywhere, hit)


def resolve_critical_hits(first: LandedHit, other: LandedHit, others: int, chance: Chance) -> Injury:
    """The injury from a critical hit, and from the rest of its burst."""
    injury = chance.call(resolve_hits, first, 1)
    return injury.plus(chance.call(resolve_hits, other, others)) if others else injury


def resolve_fragments(hit: LandedHit, range_penalty: int, standing: bool, chance: Chance) -> Injury:
    count = chance.stage(fragments_that_hit, hit, range_penalty, standing)
    return chance.call(resolve_hits, hit, count) if count else Injury()


def fragments_that_hit(hit: LandedHit, range_penalty: int, standing: bool, chance: Chance) -> int:
    who = hit.victim.name
    terms = [
        (FRAGMENT_SKILL, "skill"),
        (range_penalty, "range"),
        (hit.victim.sm, "SM"),
        (0 if standing else -2, "not standing"),
    ]
    skill = total(terms)
    if skill < LEAST_SKILL:
        chance.ignore("Fragments", "{who}: {working}, too low to roll", who, who=who, working=working(terms))
        return 0

    def hits(roll: int) -> int:
        return max(0, 1 + margin(roll, skill) // 3)

    chance.purpose(f"fragments:{who}", "Whether fragments hit {who}", who=who)
    count = hits(chance.roll(f"fragments:{who}", THREE_DICE, hits, by=hit.attacker))
    if chance.explaining:
        text = "{who}: {working}, and {count} hit"
        chance.note("Fragments", text, who, who=who, working=working(terms), count=count or "none")
    return count


def bombardment_hits(victim: Sheet, skill: int, attacker: str, chance: Chance) -> bool:
    who, terms = victim.name, [(skill, "skill"), (victim.sm, "SM")]
    chance.purpose(f"bombardment:{who}", "Whether the bombardment hits {who}", who=who)
    hits = total(terms) >= LEAST_SKILL and succeeds(f"bombardment:{who}", total(terms), chance, by=attacker)
    if chance.explaining:
        text = "{who}: {working}, and it {result}"
        chance.note(
            "Bombardment", text, who, who=who, working=working(terms), result="hits" if hits else "misses"
        )
        if not hits:
            chance.say("It misses {who}.", who=who)
    return hits


def resolve_hit_anywhere(hit: LandedHit, chance: Chance) -> Injury:
    return resolve_hit(located(hit, chance), chance)


def located(hit: LandedHit, chance: Chance) -> LandedHit:
    """A hit with no location strikes one at random."""
    if hit.locations:
        return hit
    struck, name = hit.victim.body.struck, f"location:{hit.victim.name}"
    chance.purpose(name, "Where {who} is hit", who=hit.victim.name)
    return hit._replace(locations=(struck(chance.roll(name, THREE_DICE, struck, by=hit.attacker)),))
