"""An attack on one target, which may Dodge, Parry or Block."""

from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.effects import MoveTo
from fracas.core.outcome import Outcome, VictimResult, each
from fracas.core.steps import Decision, Option
from fracas.core.wording import counted, possessive
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.explain import explain_roll
from fracas.games.gurps.attack.hit import LandedHit
from fracas.games.gurps.attack.injury import apply_injury, knock_back
from fracas.games.gurps.attack.multiple_hits import resolve_hits
from fracas.games.gurps.map.cover import wall_cover
from fracas.games.gurps.map.ground import EAST, Ground, heading
from fracas.games.gurps.sheet import Defense
from fracas.games.gurps.state import (
    USE_RETREAT,
    GurpsCombatant,
    GurpsFight,
    can_defend,
    can_retreat,
    defeated,
    defense_score,
    position,
    step,
    without_aim,
)
from fracas.games.gurps.success_rolls import THREE_DICE, Terms, critical_success, margin, total, working
from fracas.games.gurps.weapons.profile import WeaponProfile

_VERBS = {Defense.DODGE: "dodges", Defense.PARRY: "parries", Defense.BLOCK: "blocks"}


class TargetShare(NamedTuple):
    hit: LandedHit
    hits: int
    critical: bool
    ground: Ground
    push: Point


def attack_target(
    fight: GurpsFight, declared: DeclaredAttack, target: GurpsCombatant, chance: Chance
) -> Outcome:
    attacker, profile, skill = declared.attacker, declared.profile, total(declared.terms())

    def result(roll: int) -> tuple[int, bool]:
        return profile.fire.hits(declared.shots, margin(roll, skill)), critical_success(roll, skill)

    roll = chance.roll("attack", THREE_DICE, result, by=attacker.name)
    explain_roll(declared, roll, chance)
    count, critical = result(roll)
    if not count:
        return Outcome(fight, False, source=declared.source)
    if (fired := declared.shots * profile.fire.projectiles) > 1:
        text = "{count} of {fired} hit, at Recoil {recoil}"
        chance.note("Rapid Fire", text, attacker.name, count=count, fired=fired, recoil=profile.fire.recoil)
    start, end = position(attacker), position(target)
    cover = wall_cover(fight.setting.walls, start, end)
    location = declared.location or target.sheet.body.trunk
    hit = LandedHit(
        attacker.name, target.sheet, profile, profile.intensity(declared.yards), cover, (location,)
    )
    share = TargetShare(hit, count, critical, fight.setting.ground, heading(start, end) or EAST)
    return Outcome(fight, True, each(_defend_or_suffer, [(target.name, share)]), declared.source)


def _defend_or_suffer(victim: GurpsCombatant, share: TargetShare, chance: Chance) -> VictimResult:
    count = share.hits
    if share.critical:
        chance.ruling(
            "Critical hit", "no defense is allowed. Any further effect is the game master's to say", ()
        )
    elif defense := _choose_defense(victim, share, chance):
        count -= _avoided(victim, share, *defense, chance)
        victim = without_aim(victim)
        if _retreats(victim, share):
            victim = victim.after(
                USE_RETREAT, MoveTo(share.ground.walk(position(victim), share.push, step(victim)))
            )
            chance.note(
                "Retreat",
                "{who} steps back from {attacker}",
                (),
                who=victim.name,
                attacker=share.hit.attacker,
            )
    if not count:
        return VictimResult(victim)
    wounds = resolve_hits(share.hit, count, not defeated(victim), chance)
    if wounds.knockback or wounds.crippled:
        # Their sentences would take the place of the usual opening.
        chance.say("{attacker} hits {who}.", attacker=share.hit.attacker, who=victim.name)
    elif wounds.harmless:
        chance.say("{attacker} hits {who}, but does no harm.", attacker=share.hit.attacker, who=victim.name)
    victim = apply_injury(victim, wounds, chance)
    if wounds.knockback:
        victim = knock_back(victim, share.ground, share.push, wounds.knockback, chance)
    return VictimResult(victim, count)


def _choose_defense(
    victim: GurpsCombatant, share: TargetShare, chance: Chance
) -> tuple[Defense, Terms] | None:
    if not can_defend(victim):
        return None
    scores = {
        defense: terms for defense in _open_to(share.hit.profile) if (terms := defense_score(victim, defense))
    }
    if _retreats(victim, share):
        for defense, terms in scores.items():
            terms.append((3 if defense is Defense.DODGE else 1, "for retreating"))
    best_first = [*sorted(scores, key=lambda defense: -total(scores[defense])), Defense.NONE]
    preferred = victim.sheet.defense
    plan = preferred if preferred and preferred in best_first else best_first[0]

    def ask() -> Decision[Defense]:
        labels = {defense: f"{defense.capitalize()} at {total(terms)}" for defense, terms in scores.items()}
        options = [Option(each.value, labels.get(each, "Do not defend"), each) for each in best_first]
        return Decision(f"{share.hit.attacker} is about to hit {victim.name}. Which defense?", options)

    defense = chance.decide(f"defense:{victim.name}", plan, ask, by=victim.name)
    return (defense, scores[defense]) if defense in scores else None


def _retreats(victim: GurpsCombatant, share: TargetShare) -> bool:
    return bool(victim.sheet.retreats) and share.hit.profile.melee and can_retreat(victim)


def _open_to(profile: WeaponProfile) -> tuple[Defense, ...]:
    if profile.melee:
        return Defense.DODGE, Defense.PARRY, Defense.BLOCK
    return (Defense.DODGE, Defense.BLOCK) if profile.blockable else (Defense.DODGE,)


def _avoided(
    victim: GurpsCombatant, share: TargetShare, defense: Defense, terms: Terms, chance: Chance
) -> int:
    who, score = victim.name, total(terms)
    most = share.hits if defense is Defense.DODGE else 1

    def avoids(roll: int) -> int:
        return min(max(0, 1 + margin(roll, score)), most)

    avoided = avoids(chance.roll(f"{defense}:{who}", THREE_DICE, avoids, by=who))
    if chance.explaining:
        result = f"avoids {counted(avoided, 'hit')}" if avoided else "fails"
        text = "{who}: {working}, and {result}"
        chance.note(defense.capitalize(), text, who, who=who, working=working(terms), result=result)
        if avoided == share.hits:
            whose, weapon = possessive(share.hit.attacker), share.hit.profile.name
            chance.say(
                "{who} {verb} {whose} {weapon}.", who=who, verb=_VERBS[defense], whose=whose, weapon=weapon
            )
    return avoided
