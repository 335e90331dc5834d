"""What the deeds that a character takes on its own turn have in common."""

from fracas.core.actions import CombatantAction, WeaponName
from fracas.core.chance import Chance
from fracas.core.fight import Fight
from fracas.games.besm.rolls import dice, situation
from fracas.games.besm.stats import attack_value
from fracas.games.besm.traits.hooks import Use
from fracas.games.besm.wielding import chosen_weapon, incapacity


class Effort(CombatantAction):
    def refusal(self, fight: Fight) -> str | None:
        return incapacity(fight.combatants[self.who]) or self.objection(fight)

    def objection(self, fight: Fight) -> str | None:
        """Why one who is able to act still cannot do this."""
        return None


class WeaponEffort(Effort):
    weapon: WeaponName | None = None
    """By default the one in hand."""

    def use(self, fight: Fight) -> Use:
        owner = fight.combatants[self.who]
        return Use(chosen_weapon(owner, self.weapon), owner, fight)

    def meets(self, fight: Fight, target: int, edge: int, chance: Chance) -> bool | None:
        """Whether an attack roll meets a Target Number. None if it jams the weapon."""
        weapon, attacker, _ = self.use(fight)
        value = attack_value(attacker)
        edge += weapon.accuracy + situation(attacker, 0, fight.setting.rules, "the attack", chance)

        def result(natural: int) -> bool | None:
            return None if natural <= weapon.jams_on else natural + value >= target

        natural = chance.roll("attack", dice(edge), result, by=self.who)
        template = "{natural} + {value} ACV = {total} against {target}"
        chance.note(
            "Attack", template, self.who, natural=natural, value=value, total=natural + value, target=target
        )
        return result(natural)
