"""What follows in this game from the overrides that every game has."""

from fracas.core.chance import Chance
from fracas.core.effects import Schedule
from fracas.core.gm_actions import note_called_off
from fracas.games.counts.actions.movement import move_entry
from fracas.games.counts.held_shots import abandoned, lose_shot, without_shot
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import CountsCombatant, wielded
from fracas.games.counts.state import READY, attack_details, declaration, move_details, without_declaration


def after_override(before: CountsFight, fight: CountsFight, who: str, chance: Chance) -> CountsFight:
    """A shot belongs to the weapon that was readied. One with the same name and Effort is that weapon."""
    archer, fighter = before.combatants[who], fight.combatants[who]
    old, new = wielded(archer), wielded(fighter)
    if not old.ranged or (new.ranged and (new.name, new.efforts) == (old.name, old.efforts)):
        return fight
    archer = lose_shot(archer, fight.time, "a change of weapon", chance)
    if (entry := declaration(archer)) and entry.kind == READY:
        note_called_off(who, entry, chance)
        archer = without_declaration(archer)
    return fight.put(without_shot(fighter.with_due(archer.due)))


def without_entries_about(
    fight: CountsFight, combatant: CountsCombatant, leaver: str, chance: Chance
) -> CountsCombatant:
    """A move goes on if it is also measured from someone else. A weapon that is ready stays ready."""
    if (entry := declaration(combatant)) is None:
        return combatant
    if move := move_details(entry):
        if starts := tuple(start for start in move.starts if start[0] != leaver):
            revised = move_entry(entry.when, move._replace(starts=starts))
            return without_declaration(combatant).after(Schedule(revised))
    elif not (attack := attack_details(entry)) or attack.target != leaver:
        return combatant
    note_called_off(combatant.name, entry, chance)
    return abandoned(combatant, fight.time)
