"""Builds an action from what a person asks for in a fight."""

from collections.abc import Sequence

from fracas.core.actions import Action, Attack, Cost
from fracas.core.chance import Chance
from fracas.core.fight import Fight
from fracas.core.names import name_key
from fracas.core.outcome import Outcome
from fracas.core.scenario import Scenario
from fracas.core.spec import Data


class Begin(Action):
    """Settle the order of play, and start the fight."""

    id = "begin"
    cost = Cost.FREE
    gm_only = True

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        return Outcome(fight.game.begin(fight, chance))


class Next(Action):
    """Go on to whoever acts next, doing all that falls due on the way."""

    id = "next"
    cost = Cost.FREE

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        return Outcome(fight.game.advance(fight, chance))


def usual_attack(scenario: Scenario) -> Data:
    """Return the fields of `[attack]` that stay its attacker's defaults in a fight."""
    attack = scenario.attack
    names = {"attacker": attack.attacker, "weapon": attack.weapon, "targets": list(attack.targets)}
    given = {key: names.get(key, value) for key, value in scenario.attack_fields.items()}
    kept = {key: value for key, value in given.items() if key not in attack.opening_fields}
    if any(field in kept for field in attack.target_fields):
        kept["targets"] = list(attack.targets)
    return kept | {"attacker": attack.attacker}


def build_action(fight: Fight, kind: type[Action], fields: Data, usual: Data) -> Action:
    """Build the action. Its actor defaults to whoever is to act, and `usual` holds an attack's defaults."""
    given = kind.respell(fields)
    actor = given.get(kind.actor_field or "") or next(iter(fight.game.actors(fight)), None)
    usual_attacker = usual.get("attacker", "")
    if (
        issubclass(kind, Attack)
        and usual_attacker in fight.combatants
        and name_key(str(actor)) == name_key(usual_attacker)
    ):
        given = _usual_fields_that_apply(fight, kind, usual, given) | given
    return kind.bind(fight, given, actor)


def _usual_fields_that_apply(fight: Fight, kind: type[Attack], usual: Data, given: Data) -> dict[str, object]:
    standing = {each.name for each in fight.standing()}
    written = usual.get("targets", ())
    fields = {**usual, "targets": [name for name in written if name in standing]}
    stale = kind.aiming_fields if any(field in given for field in kind.aiming_fields) else ()
    targets = given.get("targets") or fields["targets"]
    if not isinstance(targets, list | tuple) or _first(targets) != _first(written):
        stale += kind.target_fields
    weapons = fight.game.weapons_within_reach(fight, usual["attacker"])
    weapon = usual.get("weapon") or next(iter(weapons), "")
    if weapon not in weapons or name_key(str(given.get("weapon", weapon))) != name_key(weapon):
        stale += ("weapon", *kind.weapon_fields)
    return {key: value for key, value in fields.items() if key not in stale}


def _first(names: Sequence[object]) -> str | None:
    return name_key(str(names[0])) if names else None
