"""An attack on one target, which may Dodge, Parry or Block."""

from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.effects import MoveTo
from fracas.core.outcome import Outcome, VictimResult, each
from fracas.core.steps import Decision, Option
from fracas.core.wording import counted, possessive
from fracas.games.gurps.aim import Attempt, explain_roll
from fracas.games.gurps.cover import wall_cover
from fracas.games.gurps.ground import EAST, Ground, heading
from fracas.games.gurps.injury import knock_back, suffer
from fracas.games.gurps.profile import Profile
from fracas.games.gurps.rolls import THREE_DICE, Terms, critical_success, margin, total, working
from fracas.games.gurps.sheet import Defense
from fracas.games.gurps.state import (
    USE_RETREAT,
    Battle,
    Fighter,
    can_defend,
    can_retreat,
    defeated,
    defense_score,
    spot,
    step,
    without_aim,
)
from fracas.games.gurps.volley import volley
from fracas.games.gurps.wounding import Hit

_VERBS = {Defense.DODGE: "dodges", Defense.PARRY: "parries", Defense.BLOCK: "blocks"}


class Blow(NamedTuple):
    hit: Hit
    hits: int
    critical: bool
    ground: Ground
    push: Point


def strike(fight: Battle, attempt: Attempt, target: Fighter, chance: Chance) -> Outcome:
    attacker, profile, skill = attempt.attacker, attempt.profile, total(attempt.terms())

    def result(roll: int) -> tuple[int, bool]:
        return profile.fire.hits(attempt.shots, margin(roll, skill)), critical_success(roll, skill)

    roll = chance.roll("attack", THREE_DICE, result, by=attacker.name)
    explain_roll(attempt, roll, chance)
    count, critical = result(roll)
    if not count:
        return Outcome(fight, False, source=attempt.source)
    if (fired := attempt.shots * profile.fire.projectiles) > 1:
        text = "{count} of {fired} hit, at Recoil {recoil}"
        chance.note("Rapid Fire", text, attacker.name, count=count, fired=fired, recoil=profile.fire.recoil)
    start, end = spot(attacker), spot(target)
    cover = wall_cover(fight.setting.walls, start, end)
    location = attempt.location or target.sheet.body.trunk
    hit = Hit(attacker.name, target.sheet, profile, profile.force(attempt.yards), cover, (location,))
    blow = Blow(hit, count, critical, fight.setting.ground, heading(start, end) or EAST)
    return Outcome(fight, True, each(_defend_or_suffer, [(target.name, blow)]), attempt.source)


def _defend_or_suffer(victim: Fighter, blow: Blow, chance: Chance) -> VictimResult:
    count = blow.hits
    if blow.critical:
        chance.ruling(
            "Critical hit", "no defense is allowed. Any further effect is the game master's to say", ()
        )
    elif defense := _choose_defense(victim, blow, chance):
        count -= _avoided(victim, blow, *defense, chance)
        victim = without_aim(victim)
        if _retreats(victim, blow):
            victim = victim.after(
                USE_RETREAT, MoveTo(blow.ground.walk(spot(victim), blow.push, step(victim)))
            )
            chance.note(
                "Retreat", "{who} steps back from {attacker}", (), who=victim.name, attacker=blow.hit.attacker
            )
    if not count:
        return VictimResult(victim)
    wounds = volley(blow.hit, count, not defeated(victim), chance)
    if wounds.knockback or wounds.crippled:
        # Their sentences would take the place of the usual opening.
        chance.say("{attacker} hits {who}.", attacker=blow.hit.attacker, who=victim.name)
    elif wounds.harmless:
        chance.say("{attacker} hits {who}, but does no harm.", attacker=blow.hit.attacker, who=victim.name)
    victim = suffer(victim, wounds, chance)
    if wounds.knockback:
        victim = knock_back(victim, blow.ground, blow.push, wounds.knockback, chance)
    return VictimResult(victim, count)


def _choose_defense(victim: Fighter, blow: Blow, chance: Chance) -> tuple[Defense, Terms] | None:
    if not can_defend(victim):
        return None
    scores = {
        defense: terms for defense in _open_to(blow.hit.profile) if (terms := defense_score(victim, defense))
    }
    if _retreats(victim, blow):
        for defense, terms in scores.items():
            terms.append((3 if defense is Defense.DODGE else 1, "for retreating"))
    best_first = [*sorted(scores, key=lambda defense: -total(scores[defense])), Defense.NONE]
    preferred = victim.sheet.defense
    plan = preferred if preferred and preferred in best_first else best_first[0]

    def ask() -> Decision[Defense]:
        labels = {defense: f"{defense.capitalize()} at {total(terms)}" for defense, terms in scores.items()}
        options = [Option(each.value, labels.get(each, "Do not defend"), each) for each in best_first]
        return Decision(f"{blow.hit.attacker} is about to hit {victim.name}. Which defense?", options)

    defense = chance.decide(f"defense:{victim.name}", plan, ask, by=victim.name)
    return (defense, scores[defense]) if defense in scores else None


def _retreats(victim: Fighter, blow: Blow) -> bool:
    return bool(victim.sheet.retreats) and blow.hit.profile.melee and can_retreat(victim)


def _open_to(profile: Profile) -> tuple[Defense, ...]:
    if profile.melee:
        return Defense.DODGE, Defense.PARRY, Defense.BLOCK
    return (Defense.DODGE, Defense.BLOCK) if profile.blockable else (Defense.DODGE,)


def _avoided(victim: Fighter, blow: Blow, defense: Defense, terms: Terms, chance: Chance) -> int:
    who, score = victim.name, total(terms)
    most = blow.hits if defense is Defense.DODGE else 1

    def avoids(roll: int) -> int:
        return min(max(0, 1 + margin(roll, score)), most)

    avoided = avoids(chance.roll(f"{defense}:{who}", THREE_DICE, avoids, by=who))
    if chance.explaining:
        result = f"avoids {counted(avoided, 'hit')}" if avoided else "fails"
        text = "{who}: {working}, and {result}"
        chance.note(defense.capitalize(), text, who, who=who, working=working(terms), result=result)
        if avoided == blow.hits:
            whose, weapon = possessive(blow.hit.attacker), blow.hit.profile.name
            chance.say(
                "{who} {verb} {whose} {weapon}.", who=who, verb=_VERBS[defense], whose=whose, weapon=weapon
            )
    return avoided
