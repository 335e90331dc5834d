"""Declaring an attack in a fight."""

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Source, When
from fracas.core.outcome import Outcome
from fracas.games.counts.attack.action import CountsAttack
from fracas.games.counts.attack.aim import note_long_range
from fracas.games.counts.attack.explain import explain_time
from fracas.games.counts.attack.mettle import is_out
from fracas.games.counts.distance import band_between, band_name
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import CountsCombatant
from fracas.games.counts.state import ATTACK
from fracas.games.counts.time.clock import declare, take_up_weapon


class DeclareAttack(CountsAttack):
    """Declare an attack, which resolves when its Counts have passed."""

    def refusal(self, fight: CountsFight) -> str | None:
        return fallen_refusal(fight.combatants[self.targets[0]]) or super().refusal(fight)

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        details = self.details(fight)
        explain_time(self.attacker, details.weapon, details.timing, chance)
        note_long_range(fight, self.attacker, details, chance)
        band = band_between(fight, self.attacker, details.target)
        if "distance" in self.model_fields_set and self.distance.band != band:
            template = "distance ignored: they stand at {apart}, and only a move changes that"
            chance.ignore("Distance", template, shows=(), apart=band_name(band))
        attacker = take_up_weapon(fight, self.attacker, details.weapon, chance)
        when = When(fight.time + details.timing.counts)
        text = f"attacks {details.target} with the {details.weapon}"
        entry = AgendaEntry(when, ATTACK, text, details.saved(), Source(self.attacker, details.weapon))
        return declare(fight, attacker, entry, chance)


def fallen_refusal(target: CountsCombatant) -> str | None:
    return f"{target.name} is already out of the fight. Choose another target." if is_out(target) else None
