"""What the actions that a character takes on its own turn have in common."""

from fracas.core.actions import CombatantAction, WeaponName
from fracas.core.chance import Chance
from fracas.core.fight import Fight
from fracas.games.besm.attack.aim import bare_shot
from fracas.games.besm.attack.wielding import chosen_weapon, why_unable
from fracas.games.besm.blow import NO_TARGET
from fracas.games.besm.dice import dice
from fracas.games.besm.traits.hooks import WeaponUse


class TurnAction(CombatantAction):
    def refusal(self, fight: Fight) -> str | None:
        return why_unable(fight.combatants[self.who]) or self.own_refusal(fight)

    def own_refusal(self, fight: Fight) -> str | None:
        """Why one who is able to act still cannot do this."""
        return None


class WeaponAction(TurnAction):
    weapon: WeaponName | None = None
    """By default the one in hand."""

    def use(self, fight: Fight) -> WeaponUse:
        owner = fight.combatants[self.who]
        return WeaponUse(chosen_weapon(owner, self.weapon), owner, fight)

    def meets(self, fight: Fight, target: int, edge: int, chance: Chance) -> bool | None:
        """Whether an attack roll meets a Target Number. None if it jams the weapon."""
        _, shot = bare_shot(self.use(fight), NO_TARGET, edge, chance)
        weapon, value, edge = shot.blow.weapon, shot.attack_value, shot.edge

        def result(natural: int) -> bool | None:
            return None if natural <= weapon.jams_on else natural + value >= target

        natural = chance.roll("attack", dice(edge), result, by=self.who)
        template = "{natural} + {value} ACV = {total} against {target}"
        chance.note(
            "Attack", template, self.who, natural=natural, value=value, total=natural + value, target=target
        )
        return result(natural)
