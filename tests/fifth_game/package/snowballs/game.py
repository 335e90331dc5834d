"""This class ties the rules together. Whoever is chilled through goes indoors."""

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Combatant
from fracas.core.dice import Die
from fracas.core.display import Gauge, Track, WeaponCard
from fracas.core.effects import Harm
from fracas.core.fight import Fight
from fracas.core.rounds import RoundsGame
from fracas.core.traits import TraitUse
from snowballs.actions import Stamp, UseKnack
from snowballs.attack import Throw
from snowballs.sheet import Child, read_snowball
from snowballs.traits import REGISTRY


def drip(fight: Fight[Child], who: str, entry: AgendaEntry, chance: Chance) -> Fight[Child]:
    chance.say("Slush drips down {who}'s neck.", who=who)
    return fight.apply(who, Harm("chill", 1))


class Snowballs(RoundsGame[Child]):
    id = "snowballs"
    title = "Snowballs"
    tracks = (Track("chill", "chill", "chill"),)
    questions = ("attack", "initiative", "use")
    registry = REGISTRY
    sheet = Child
    attack = Throw
    actions = (Throw, Stamp, UseKnack)
    due = {"drip": drip}

    def initiative(self, fight: Fight[Child], chance: Chance) -> list[str]:
        return sorted(fight.combatants, key=lambda who: -chance.roll(f"initiative:{who}", Die(1000), by=who))

    def defeated(self, combatant: Combatant[Child]) -> bool:
        return combatant.harm["chill"] >= combatant.sheet.warmth

    def gauges(self, combatant: Combatant[Child]) -> list[Gauge]:
        return [Gauge("chill", combatant.harm["chill"], combatant.sheet.warmth)]

    def weapon_card(self, weapon: object, wielder: Child | None = None) -> WeaponCard:
        line = str(weapon)
        uses = tuple(TraitUse(packing.name, packing.rank) for packing in read_snowball(line).packings)
        return WeaponCard("Snowball", line, line, {}, uses)


GAME = Snowballs()
