"""The named rules that leave something to the game master, for `fracas rules` and the docs."""

from fracas.games.counts.traits.hooks import PlayRule


class HeldShot(PlayRule):
    """A readied ranged weapon can be held for free and loosed on any Count at no Effort. The shot and its aim
    are lost on any Action, a move faster than a Stride, a Defensive Maneuver, or any Damage."""

    name = "Held Shot"
    kind = "rule"
    spellings = ("Ready", "Fire")
    left_to_gm = "Whether a move is faster than a Stride."


class Shieldwork(PlayRule):
    """The Defensive Maneuver made with a shield, and the only one to which a buckler contributes. Any other
    shield adds its bonus to Defense whenever it can be put in the attack's way."""

    name = "Shieldwork"
    kind = "defensive maneuver"
    left_to_gm = "Whether the shield can be put in the way (`shield_applies`), and what defending costs."


class CastLots(PlayRule):
    """Fate may step in on any attack: a number shifts its Accuracy, and hit or miss decides it outright."""

    name = "Cast Lots"
    kind = "house rule"
    left_to_gm = "How lots are cast. Enter a result as `lots`, or weigh the results in a house rule."


class Mettle(PlayRule):
    """Any new Pain calls for it. Pain is no pool of hit points: this test alone puts a combatant out."""

    name = "Test Your Mettle"
    kind = "house rule"
    left_to_gm = "The test itself. Answer `mettle` with holds or out, or give a `pain_limit`."
