"""Several hits on one victim: a burst of shots, or the fragments of an explosion."""

from collections.abc import Callable
from functools import lru_cache

from fracas.core.chance import Chance
from fracas.games.gurps.attack.damage import resolve_hit
from fracas.games.gurps.attack.hit import Injury, KnockdownResult, LandedHit
from fracas.games.gurps.attack.injury import CERTAIN_DEATH, knockdown
from fracas.games.gurps.success_rolls import LEAST_SKILL, THREE_DICE, margin, total, working

FRAGMENT_SKILL = 15


def resolve_hits(hit: LandedHit, count: int, conscious: bool, chance: Chance) -> Injury:
    """The wounds from that many like hits. One with no location strikes at random."""
    if count == 1 and hit.locations:
        return chance.stage(resolve_hit, hit, forget=_gist(hit.victim.hp))
    return chance.summed(count, Injury.plus, _one_of_many, hit, conscious, forget=_gist(hit.victim.hp))


def fragments(hit: LandedHit, range_penalty: int, standing: bool, conscious: bool, chance: Chance) -> Injury:
    count = chance.stage(_fragments_that_hit, hit, range_penalty, standing)
    return resolve_hits(hit, count, conscious, chance) if count else Injury()


def _fragments_that_hit(hit: LandedHit, range_penalty: int, standing: bool, chance: Chance) -> int:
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


def _one_of_many(hit: LandedHit, conscious: bool, chance: Chance) -> Injury:
    """Knockdown is rolled at once, since odds that counted the rolls still due would be far slower."""
    if not hit.locations:
        struck = hit.victim.body.struck
        name = f"location:{hit.victim.name}"
        chance.purpose(name, "Where a fragment hits {who}", who=hit.victim.name)
        roll = chance.roll(name, THREE_DICE, struck, by=hit.attacker)
        hit = hit._replace(locations=(struck(roll),))
    wounds = resolve_hit(hit, chance)
    if not wounds.knockdowns:
        return wounds
    fall = (
        chance.stage(knockdown, hit.victim, wounds.knockdowns, KnockdownResult.NONE)
        if conscious
        else KnockdownResult.NONE
    )
    return wounds._replace(knockdowns=(), fall=fall)


@lru_cache(maxsize=512)
def _gist(full_hp: int) -> Callable[[Injury], Injury]:
    """No odds depend on a crippled limb, nor on the knockdown of one who is sure to die."""

    def gist(wounds: Injury) -> Injury:
        hp, fp, knockdowns, knockback, affliction, _, fall = wounds
        if hp >= CERTAIN_DEATH * full_hp:
            return Injury(hp, fp, (), knockback, affliction)
        return Injury(hp, fp, knockdowns, knockback, affliction, (), fall)

    return gist
