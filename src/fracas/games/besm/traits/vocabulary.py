"""The words that BESM's data traits may use. Each is promised to users' homebrew."""

from functools import partial

from fracas.core.chance import Chance
from fracas.core.data_traits.vocabulary import (
    ATTACK,
    CONDITION,
    CONDITION_TESTS,
    REACTION,
    FlagTest,
    Kind,
    Modifier,
    NumberTest,
    Resource,
    Test,
    Timing,
    Vocabulary,
    WordTest,
)
from fracas.core.effects import Harm
from fracas.core.fight import Fight
from fracas.core.names import name_key
from fracas.core.traits import Status
from fracas.games.besm.distances import distance
from fracas.games.besm.modifiers import (
    ACV,
    ARMOUR,
    ARMOUR_IGNORED,
    ATTACK_MODIFIERS,
    ATTACK_ROLL,
    ATTACK_TYPES,
    ATTACKER_EDGE,
    CHECK,
    DAMAGE,
    DAMAGE_MULTIPLIER,
    DAMAGE_TAKEN,
    DCV,
    DEFENCE_EDGE,
    DEFENCE_MODIFIERS,
    EDGE,
    INITIATIVE,
    INITIATIVE_EDGE,
    RESISTANCE,
    SPEED,
    TARGET_EDGE,
    Situation,
)
from fracas.games.besm.state import (
    ENERGY,
    HEALTH,
    STATS,
    SURPRISED,
    BesmCombatant,
    attack_value,
    defence_value,
    left,
)
from fracas.games.besm.traits.hooks import (
    REGISTRY,
    Attribute,
    BesmCondition,
    Defect,
    Enhancement,
    Limiter,
    WeaponTrait,
)
from fracas.games.besm.turns import move_refusal, no_action_left, take_action, take_move

_SCALE = "1 is a minor edge, 2 a major one, and an obstacle is negative."

_MODIFIERS = {
    ACV: Modifier("Added to its owner's Attack Combat Value, and so to damage."),
    ATTACK_ROLL: Modifier("Added to its owner's attack roll, and not to damage."),
    EDGE: Modifier(f"An edge on its owner's attack roll. {_SCALE}"),
    TARGET_EDGE: Modifier("An edge on the defence roll of its owner's target."),
    DAMAGE: Modifier("Added to the damage of each of its owner's hits."),
    DAMAGE_MULTIPLIER: Modifier("Added to its owner's Damage Multiplier."),
    ARMOUR_IGNORED: Modifier("Taken off the Armour Rating of its owner's target."),
    DCV: Modifier("Added to its owner's Defence Combat Value."),
    DEFENCE_EDGE: Modifier("An edge on its owner's defence roll."),
    ATTACKER_EDGE: Modifier("An edge on an attack roll that is aimed at its owner."),
    ARMOUR: Modifier("Added to its owner's Armour Rating."),
    DAMAGE_TAKEN: Modifier("Added to the damage of each hit on its owner, before any protection."),
    RESISTANCE: Modifier("Added to its owner's rolls to resist a weapon's effects."),
    INITIATIVE: Modifier("Added to its owner's Initiative.", matters_to_target=False),
    INITIATIVE_EDGE: Modifier("An edge on its owner's roll for Initiative.", matters_to_target=False),
    SPEED: Modifier("Added to the metres that its owner moves in a round."),
    CHECK: Modifier("Added to its owner's Stat and Skill rolls in `check`.", matters_to_target=False),
}


def _uses(modifier: str) -> tuple[str, ...]:
    """An option is chosen during one attack, so it can change only its owner's part in that."""
    return (ATTACK,) if modifier in ATTACK_MODIFIERS else (REACTION,) if modifier in DEFENCE_MODIFIERS else ()


MODIFIERS = {name: each._replace(uses=_uses(name)) for name, each in _MODIFIERS.items()}


def _target_wields(it: Situation, owner: BesmCombatant) -> frozenset[str] | None:
    if it.target is None:
        return None
    held, unarmed = it.target.weapon(), it.target.sheet.unarmed
    if held is None:
        return unarmed.kinds
    kinds: frozenset[str] = held.kinds
    return kinds | unarmed.kinds if held.ranged else kinds


def _distance(it: Situation, owner: BesmCombatant) -> float | None:
    if it.attack and it.attack.distance is not None:
        return it.attack.distance
    return (
        distance(it.fight, it.attacker.name, it.target.name)
        if it.fight and it.attacker and it.target
        else None
    )


def _surprise(it: Situation, owner: BesmCombatant) -> bool:
    return bool(it.attack and it.attack.surprise) or bool(it.target and it.target.has(SURPRISED))


def _target_has_acted(it: Situation, owner: BesmCombatant) -> bool:
    return bool(it.fight and it.target and it.target.name not in it.fight.turn.waiting)


def _health_percent(it: Situation, owner: BesmCombatant) -> float:
    return 100 * left(owner, HEALTH) / (owner.sheet.full[HEALTH] or 1)


WEAPON_HAS = WordTest(
    "An enhancement or limiter of the attack's weapon.", lambda it, _: it.weapon and it.weapon.trait_keys
)
WEAPON_IS = WordTest(
    "A word in the name of the attack's weapon, a Tag or another trait of it, or its type of attack.",
    lambda it, _: it.weapon and it.weapon.kinds,
)
TARGET_WIELDS = WordTest(
    "The same for the weapon in the target's hand. With no melee weapon there, it is unarmed too.",
    _target_wields,
)

TESTS: dict[str, Test] = {
    **CONDITION_TESTS,
    "target_is": WordTest(
        "The target's name, or one of its tags.", lambda it, _: it.target and it.target.sheet.kinds
    ),
    "attacker_is": WordTest(
        "The attacker's name, or one of its tags.", lambda it, _: it.attacker and it.attacker.sheet.kinds
    ),
    "attack_type": WordTest(
        "A weapon with Range is ranged. Unarmed is melee too.",
        lambda it, _: it.weapon and it.weapon.attack_types,
        ATTACK_TYPES,
    ),
    "weapon": WordTest(
        "The name of the attack's weapon.", lambda it, _: it.weapon and name_key(it.weapon.name)
    ),
    "weapon_has": WEAPON_HAS,
    "weapon_is": WEAPON_IS,
    "target_wields": TARGET_WIELDS,
    "uses_strength": FlagTest(
        "Whether nothing keeps Superstrength from the attack's weapon.",
        lambda it, _: it.weapon and not it.weapon.superstrength_bar,
    ),
    "distance": NumberTest("Metres between the attacker and the target.", _distance),
    "surprise": FlagTest("Whether the target is surprised.", _surprise),
    "target_has_acted": FlagTest("Whether the target has had its turn in this round.", _target_has_acted),
    "health_percent": NumberTest("The Health that its owner has left, out of 100.", _health_percent),
}


class DataWeaponTrait(WeaponTrait):
    """The base of an enhancement or a limiter that is a row of data."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.definition:
            cls.repeats = cls.status is Status.REMINDER
            cls.left_to_gm = cls.not_applied or ("what it does" if cls.repeats else "")


class DataEnhancement(DataWeaponTrait, Enhancement):
    pass


class DataLimiter(DataWeaponTrait, Limiter):
    pass


def _action_refusal(fight: Fight, who: str) -> str | None:
    return no_action_left(fight.combatants[who]) if fight.turn.acted else None


def _take_action(fight: Fight, who: str, chance: Chance) -> Fight:
    return take_action(fight) if who == fight.turn.who else fight


def _energy(owner: BesmCombatant) -> int:
    return left(owner, ENERGY)


_PARTS = ("inflicts", "use")
_WEAPON_PARTS = (*_PARTS, "price")

VOCABULARY = REGISTRY.vocabulary = Vocabulary(
    kinds={
        "enhancement": Kind(
            "Each rank lowers a weapon's effective Level.",
            DataEnhancement,
            MODIFIERS,
            _WEAPON_PARTS,
            always_ranked=True,
        ),
        "limiter": Kind(
            "Each rank raises a weapon's effective Level.",
            DataLimiter,
            MODIFIERS,
            _WEAPON_PARTS,
            always_ranked=True,
        ),
        "attribute": Kind(
            "A character lists it in `attributes`.", Attribute, MODIFIERS, _PARTS, always_ranked=True
        ),
        "defect": Kind("A character lists it in `defects`.", Defect, MODIFIERS, _PARTS, always_ranked=True),
        CONDITION: Kind("A trait or the game master gives it.", BesmCondition, MODIFIERS),
    },
    modifiers=MODIFIERS,
    tests=TESTS,
    tracks=(HEALTH, ENERGY, *STATS),
    units={ENERGY: "Energy", HEALTH: "Health"},
    scores={**{stat: partial(left, track=stat) for stat in STATS}, ACV: attack_value, DCV: defence_value},
    resources={
        ENERGY: Resource("Energy Points.", _energy, _energy, partial(Harm, ENERGY)),
        HEALTH: Resource(
            "Health Points. Odds and simulated fighters keep half of their Health.",
            lambda owner: left(owner, HEALTH) - 1,
            lambda owner: left(owner, HEALTH) - (owner.sheet.full[HEALTH] + 1) // 2,
            partial(Harm, HEALTH),
        ),
    },
    timings={
        "action": Timing("It takes the turn's action.", _action_refusal, _take_action),
        "move": Timing(
            "It takes the turn's move.", move_refusal, lambda fight, who, _: take_move(fight, who)
        ),
        "free": Timing(
            "It takes no time, on its owner's turn.", lambda fight, who: None, lambda fight, who, _: fight
        ),
    },
    price="How many effective Levels each rank costs, or for a limiter gives. Left out, it is 1.",
)
