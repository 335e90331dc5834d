"""Roll d6 + aim, and hit on 4 or more for 1 chill."""

from fracas.core.actions import Attack
from fracas.core.chance import Chance
from fracas.core.combatant import Combatant, Source, When
from fracas.core.data_traits.inflicting import inflicted
from fracas.core.data_traits.modifiers import total
from fracas.core.data_traits.options import offer
from fracas.core.data_traits.use import recipients
from fracas.core.data_traits.vocabulary import (
    ATTACK,
    REACTION,
)
from fracas.core.dice import Die
from fracas.core.effects import Harm
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome, VictimResult, each
from snowballs.sheet import Child, Snowball
from snowballs.traits import Situation


class Throw(Attack):
    """Throw a snowball at each target."""

    def resolve(self, fight: Fight[Child], chance: Chance) -> Outcome:
        thrower = fight.combatants[self.attacker]
        ball = thrower.weapon(self.weapon) or Snowball(())
        situation = Situation(thrower, fight.combatants[self.targets[0]])
        thrower, used = offer(ATTACK, thrower, situation, fight.time, chance, thrower.sheet.traits)
        fight, traits = fight.put(thrower), (thrower.sheet.traits, used)
        needed = 4 - thrower.sheet.aim - total("aim", thrower, situation, *traits)
        chance.note("Aim", "Needs {needed} or more", shows=thrower.name, needed=needed)
        if chance.roll("attack", Die(6), lambda face: face >= needed, by=thrower.name) < needed:
            return Outcome(fight, hit=False)
        inflicting = [trait for each in traits for trait in each.inflicting(thrower, situation)]
        for trait in inflicting:
            for who in recipients(fight, trait.definition.inflicts.on, thrower.name, self.targets[0]):
                fight = fight.apply(who, inflicted(trait, thrower, fight.game.next_turn(fight, who)))
        parts = each(splat, [(target, (thrower, ball, fight.end_of_round())) for target in self.targets])
        return Outcome(fight, parts=parts, source=Source(thrower.name, ball.name))


def splat(victim: Combatant[Child], throw: tuple[Combatant, Snowball, When], chance: Chance) -> VictimResult:
    thrower, ball, round_end = throw
    situation = Situation(thrower, victim)
    victim, used = offer(REACTION, victim, situation, round_end.time, chance, victim.sheet.traits)
    chill = max(0, 1 - total("coat", victim, situation, victim.sheet.traits, used))
    extras = (effect for packing in ball.packings for effect in packing.on_hit(round_end))
    return VictimResult(victim.after(Harm("chill", chill), *extras), hits=1)
