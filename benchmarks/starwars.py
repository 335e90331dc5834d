"""Star Wars odds against Icepool: the same questions, cold caches, and equal answers."""

from collections.abc import Iterator
from fractions import Fraction
from statistics import geometric_mean

import icepool

import fracas
from benchmarks.measure import Figure, seconds
from fracas.games.starwars.dice import Pool, PoolRoll

POOLS = ("yyggbpppk", "yyygbbrppk", "yyyggbrppkk", "yyyygbbrppkk", "yyyygbbrrppkk")
NINE_DICE = POOLS[0]
DAMAGE, SOAK = 10, 4

# S success, A advantage, F failure, T threat, ! Triumph, ? Despair.
FACES = {
    "b": "- - S SA AA A",
    "g": "- S S SS A A SA AA",
    "y": "- S S SS SS A SA SA SA AA AA S!",
    "k": "- - F F T T",
    "p": "- F FF T T T TT FT",
    "r": "- F F FF FF T T FT FT TT TT F?",
}


def icepool_sum(pool):
    """Dice of vectors, summed with `@`, which is how Icepool's manual adds up symbols."""

    def die(letter):
        return icepool.Die(
            [
                icepool.Vector((f.count("S") - f.count("F"), f.count("A") - f.count("T"), f.count("!")))
                for f in FACES[letter].split()
            ]
        )

    first, *rest = (pool.count(letter) @ die(letter) for letter in FACES if letter in pool)
    return sum(rest, start=first)


def icepool_auto_fire(pool):
    def wounds(success, advantage, triumph):
        hits = 1 + max(0, advantage) // 2 + triumph
        return hits * (DAMAGE + success - SOAK) if success > 0 else 0

    die = icepool_sum(pool).map(wounds, star=True)
    return {amount: Fraction(ways, die.denominator()) for amount, ways in die.items()}


def scenario(pool, qualities, kind="rival", threshold=14, **attack):
    weapon = f"Rifle (Ranged [Heavy]; Damage {DAMAGE}; Critical 3; Range [Long]; {qualities})"
    target = {"name": "Target", "type": kind, "soak": SOAK, "wound_threshold": threshold}
    combatants = [{"name": "Attacker", "weapons": [weapon]}, target]
    return fracas.load({"game": "starwars", "combatants": combatants, "attack": {"pool": pool, **attack}})


def auto_fire_speedup(pool):
    question = scenario(pool, "Auto-fire", auto_fire=True, spend=["auto-fire*"])
    if fracas.odds(question).combatants["Target"].harm["wounds"] != icepool_auto_fire(pool):
        raise AssertionError(f"Fracas and Icepool disagree on {pool}")
    return seconds(lambda: icepool_auto_fire(pool), runs=3) / seconds(lambda: fracas.odds(question))


def with_criticals(what, question, bare_pool):
    for repeat, most in ((1, 1), (3, 10)):
        ratio = seconds(lambda repeat=repeat: fracas.odds(question, repeat=repeat), runs=3) / bare_pool
        measured = f"{ratio:.2f} x Icepool's bare pool"
        yield Figure(f"Default plan, {what}, repeat {repeat}", measured, f"at most {most} x", ratio <= most)


def figures() -> Iterator[Figure]:
    speedups = [auto_fire_speedup(pool) for pool in POOLS]
    mean = geometric_mean(speedups)
    measured = f"{mean:.0f} x Icepool's speed ({min(speedups):.0f} to {max(speedups):.0f})"
    yield Figure("Auto-fire, pools of 9 to 13 dice", measured, "at least 20 x", mean >= 20)

    bare_pool = seconds(lambda: icepool_sum(NINE_DICE))
    ratio = bare_pool / seconds(PoolRoll(Pool.read(NINE_DICE), counts_threat=False).distribution)
    measured = f"{ratio:.0f} x Icepool's speed ({bare_pool * 1000:.0f} ms)"
    yield Figure("The bare pool of 9 dice", measured, "at least 20 x", ratio >= 20)

    yield from with_criticals(
        "Auto-fire at a rival", scenario(NINE_DICE, "Auto-fire", auto_fire=True), bare_pool
    )
    yield from with_criticals(
        "Pierce at a nemesis", scenario(NINE_DICE, "Pierce 2", "nemesis", 20), bare_pool
    )
    linked = scenario(NINE_DICE, "Linked 1, Disorient 2, Vicious 2", "nemesis", 20)
    yield from with_criticals("three qualities at a nemesis", linked, bare_pool)
