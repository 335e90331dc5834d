"""A Stat or Skill roll."""

from fracas.core.actions import CombatantAction, Cost, WeaponName
from fracas.core.chance import Chance
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.spec import Modifier, Rank
from fracas.games.besm.attack.wielding import chosen_weapon
from fracas.games.besm.dice import AVERAGE, StatRoll
from fracas.games.besm.modifiers import CHECK, own_terms
from fracas.games.besm.setting import Edge
from fracas.games.besm.state import Stat, helpless
from fracas.games.besm.traits.hooks import WeaponTrait


class Check(CombatantAction):
    """Make a Stat or Skill roll against a Target Number."""

    id = "check"
    cost = Cost.FREE
    gm_fields = ("target_number", "edge", "movement")
    rare_fields = ("weapon", "movement")

    stat: Stat = Stat.BODY
    """The Stat to roll."""
    target_number: Rank = AVERAGE
    """12 is average, 15 difficult and 18 challenging."""
    bonus: Modifier = 0
    """A Skill's Level, or any other addition."""
    edge: Edge = 0
    """1 minor, 2 major. An obstacle is negative."""
    weapon: WeaponName | None = None
    """A Potent weapon that helps."""
    movement: bool | None = None
    """Whether it takes movement, which a Tangle hinders. By default only a Body roll does."""

    @property
    def takes_movement(self) -> bool:
        return self.stat is Stat.BODY if self.movement is None else self.movement

    def refusal(self, fight: Fight) -> str | None:
        if self.takes_movement and (why := helpless(fight.combatants[self.who])):
            return f"{self.who} is {why}, and can make no roll that takes movement."
        return None

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        fighter, bonus = fight.combatants[self.who], self.bonus
        if self.weapon:
            helping = chosen_weapon(fighter, self.weapon).traits_with[WeaponTrait.check_bonus]
            for trait in helping:
                template = "+{bonus} from {weapon}"
                chance.note(trait.name, template, self.who, bonus=trait.check_bonus(), weapon=self.weapon)
                bonus += trait.check_bonus()
            if not helping:
                chance.ignore("Potent", "{weapon} is not Potent", shows=self.who, weapon=self.weapon)
        added = tuple(own_terms(CHECK, fighter))
        roll = StatRoll(
            "Check", str(self.stat), self.target_number, self.edge, bonus, self.takes_movement, added
        )
        failed = roll.fails(fighter, chance)
        template = "{who} fails a {stat} roll." if failed else "{who} makes a {stat} roll."
        chance.say(template, who=self.who, stat=self.stat.capitalize())
        return Outcome(fight, hit=not failed)
