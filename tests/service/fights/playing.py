"""Scenarios and players for the tests of fights."""

import json

from fracas.core.actions import Cost
from fracas.store.snapshot import snapshot

GAMES = ("starwars", "besm", "gurps", "counts")

YARD = {
    "game": "snowballs",
    "combatants": [
        {"name": "Red", "side": "hill", "warmth": 73, "weapons": ["Icy 16"]},
        {"name": "Blue", "side": "fort", "warmth": 61, "aim": 2, "weapons": ["Slushy"]},
        {"name": "Green", "side": "hill", "warmth": 47},
    ],
}
RED_FIRST = {"initiative:Red": 900, "initiative:Blue": 800, "initiative:Green": 700}


def plain(fight):
    """Sheets compare by identity, so fights are compared in this form."""
    return json.loads(json.dumps(snapshot(fight)))


def sensible_move(fight):
    """The id and fields of what a plain tactic does now: work toward an attack, or go on."""
    game = fight.game
    for who in game.actors(fight):
        for foe in fight.foes(who)[:1]:
            for attack in list(game.attack_options(fight, who, foe.name))[:1]:
                if action := game.approach(fight, attack):
                    return action.id, action.model_dump(mode="json", exclude_none=True)
    return "next", {}


def wild_move(fight, generator):
    """Any action with little thought, as a hurried game master might try it. It need not be legal."""
    game, pick = fight.game, generator.choice
    who, other = pick(list(fight.combatants)), pick(list(fight.combatants))
    condition = pick([*game.conditions, "blessed"])
    free = [kind for kind in game.actions if kind.actor_field and kind.cost is Cost.FREE]
    return pick(
        [
            (pick(game.actions).id, {}),
            (pick(game.actions).id, {}),
            *((kind.id, {kind.actor_field: who}) for kind in generator.sample(free, min(1, len(free)))),
            ("attack", {"attacker": who}),
            ("set-harm", {"who": who, "track": pick(game.tracks).id, "to": generator.randint(-2, 12)}),
            ("set-field", {"who": who, "key": "side", "to": fight.combatants[other].side}),
            ("set-distance", {"who": who, "to": pick(list(game.bands) or [0, 3, 40])}),
            ("set-place", {"who": who, "to": [generator.randint(-9, 9), generator.randint(-9, 9)]}),
            ("set-order", {"to": [who]}),
            ("add-condition", {"who": who, "condition": condition, "lasts": pick([None, 1, 3])}),
            ("end-condition", {"who": who, "condition": condition}),
            ("cancel-due", {"who": who}),
            ("add-combatant", {"like": who, "name": f"Extra {generator.randrange(99)}"}),
            ("remove-combatant", {"who": who}),
        ]
    )
