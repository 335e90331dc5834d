"""The table of Critical Injuries."""

from collections.abc import Iterator
from sys import maxsize

from fracas.core.combatant import AgendaEntry, Phase, When
from fracas.core.effects import Effect, Schedule
from fracas.core.wording import possessive
from fracas.games.starwars.criticals.model import (
    Critical,
    causes,
    dooms,
    for_encounter,
    inflicts,
    inflicts_for_a_turn,
    through_next_turn,
)
from fracas.games.starwars.saved import encode_pool
from fracas.games.starwars.state import DROP, Fighter, Moment, Strain, on_next_check

BLEED, FREE_ATTACK = "bleed", "free_attack"
END_COMES = "The end comes"


def bleeds(victim: Fighter, moment: Moment) -> Iterator[Schedule]:
    if not victim.coming(BLEED):
        yield Schedule(AgendaEntry(When(moment.next_turn, Phase.TURN_START), BLEED, "Bleeding Out"))


def _overpowered(victim: Fighter, moment: Moment) -> Iterator[Effect]:
    if moment.source and moment.pool:
        text = f"{possessive(moment.source.who)} free attack lapses"
        yield Schedule(
            AgendaEntry(When(moment.now), FREE_ATTACK, text, encode_pool(moment.pool), moment.source)
        )


def free_attack_on(victim: Fighter, attacker: str, weapon: str | None = None) -> AgendaEntry | None:
    """Return the victim's entry for the free attack that Overpowered gave that attacker and weapon."""
    for entry in victim.due:
        if entry.kind == FREE_ATTACK and entry.source and entry.source.who == attacker:
            return entry if weapon in (None, entry.source.weapon) else None
    return None


_ONE_STRAIN = causes(Strain(1))

INJURIES = (
    Critical(5, 1, "Minor Nick", "1 strain", (_ONE_STRAIN,)),
    Critical(10, 1, "Slowed Down", "acts in its side's last slot next turn", (through_next_turn("slowed"),)),
    Critical(15, 1, "Sudden Jolt", "drops what is in hand", (causes(DROP),)),
    Critical(20, 1, "Distracted", "no free maneuver next turn", (through_next_turn("distracted"),)),
    Critical(25, 1, "Off-Balance", "a Setback on its next check", (causes(on_next_check("setback")),)),
    Critical(
        30,
        1,
        "Discouraging Wound",
        "a Destiny point changes sides",
        ruling="Flip one of the victim's side's Destiny points.",
    ),
    Critical(35, 1, "Stunned", "staggered through its next turn", (inflicts_for_a_turn("staggered"),)),
    Critical(40, 1, "Stinger", "its next check is one die harder", (causes(on_next_check("difficulty")),)),
    Critical(45, 2, "Bowled Over", "prone, and 1 strain", (inflicts("prone"), _ONE_STRAIN)),
    Critical(
        50,
        2,
        "Head Ringer",
        "Intellect and Cunning checks are one die harder this encounter",
        (for_encounter("head_ringer"),),
    ),
    Critical(
        55,
        2,
        "Fearsome Wound",
        "Presence and Willpower checks are one die harder this encounter",
        (for_encounter("fearsome_wound"),),
    ),
    Critical(
        60,
        2,
        "Agonizing Wound",
        "Brawn and Agility checks are one die harder this encounter",
        (for_encounter("agonizing_wound"),),
    ),
    Critical(65, 2, "Slightly Dazed", "disoriented this encounter", (inflicts("disoriented"),)),
    Critical(70, 2, "Scattered Senses", "no Boost dice this encounter", (for_encounter("scattered_senses"),)),
    Critical(75, 2, "Hamstrung", "no free maneuver this encounter", (for_encounter("hamstrung"),)),
    Critical(
        80,
        2,
        "Overpowered",
        "the attacker may attack it again at once, free, with the same pool",
        (_overpowered,),
    ),
    Critical(85, 2, "Winded", "no voluntary strain this encounter", (for_encounter("winded"),)),
    Critical(
        90, 2, "Compromised", "all checks are one die harder this encounter", (for_encounter("compromised"),)
    ),
    Critical(95, 3, "At the Brink", "1 strain for each action", until_healed="at_the_brink"),
    Critical(
        100,
        3,
        "Crippled",
        "checks with one limb are one die harder until healed",
        until_healed="crippled",
        ruling="Pick the limb. Fracas counts it in every Brawn and Agility check.",
    ),
    Critical(
        105,
        3,
        "Maimed",
        "a limb is lost, and other actions take a Setback",
        until_healed="maimed",
        ruling="Pick the limb, and forbid what needs it.",
    ),
    Critical(
        110,
        3,
        "Horrific Injury",
        "a characteristic drops by 1 until healed",
        lowers="horrific_injury",
    ),
    Critical(115, 3, "Temporarily Lame", "one maneuver a turn until healed", until_healed="lame"),
    Critical(
        120,
        3,
        "Blinded",
        "the difficulty of checks is upgraded twice, or three times to notice things",
        until_healed="blinded",
    ),
    Critical(125, 3, "Knocked Senseless", "staggered this encounter", (inflicts("staggered"),)),
    Critical(
        130,
        4,
        "Gruesome Injury",
        "a characteristic drops by 1 for good",
        lowers="gruesome_injury",
    ),
    Critical(
        140,
        4,
        "Bleeding Out",
        "1 wound and 1 strain each turn until healed",
        (bleeds,),
        until_healed="bleeding_out",
    ),
    Critical(
        150,
        4,
        "The End Is Nigh",
        "dies when the next round ends",
        (dooms(END_COMES),),
        until_healed="dying",
    ),
    Critical(maxsize, 0, "Dead", "dies at once", (inflicts("dead"),)),
)
