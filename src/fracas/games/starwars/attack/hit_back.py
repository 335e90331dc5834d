"""Parry (Improved) and Reflect (Improved): the hit that the attacker's Threat or Despair buys the target."""

from dataclasses import replace

from fracas.core.chance import Chance
from fracas.core.combatant import Source
from fracas.core.fight import Fight
from fracas.core.steps import Decision, Option
from fracas.games.starwars.attack.damage import choose_parry
from fracas.games.starwars.attack.shot import Blow, Strike, Target, one_strike
from fracas.games.starwars.checks import rolled_with
from fracas.games.starwars.dice import Symbols
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter, characteristic, harm_left, is_held, why_unused
from fracas.games.starwars.terms import ENGAGED, MEDIUM, Characteristic
from fracas.games.starwars.traits.hooks import TRIUMPH_ONLY, Situation
from fracas.games.starwars.traits.modifiers import amount_of, own_additions, protective_additions
from fracas.games.starwars.traits.parrying import ImprovedParry, ImprovedReflect
from fracas.games.starwars.traits.vocabulary import has_acted, range_word
from fracas.games.starwars.weapons.model import Weapon

_THREAT = 3


def allows_hit_back(result: Symbols) -> bool:
    return result.success > 0 and (result.advantage <= -_THREAT or result.despair > 0)


def parry_first(blows: tuple[Blow, ...], result: Symbols, chance: Chance) -> tuple[tuple[Blow, ...], Symbols]:
    """Asks for the parry before Threat is spent, since a parry keeps back the price of the hit back."""
    for index, blow in enumerate(blows):
        if blow.hits and blow.target.hits_back:
            parried = choose_parry(blow, chance)
            blows = (*blows[:index], blow._replace(parried=parried), *blows[index + 1 :])
            if parried and result.advantage <= -_THREAT:
                return blows, result._replace(advantage=result.advantage + _THREAT)
            if parried:
                return blows, result._replace(despair=result.despair - 1)
    return blows, result


def hit_back(fight: Fight[Sheet], blows: tuple[Blow, ...], chance: Chance) -> tuple[Blow, ...]:
    """The blow that follows a parry from `parry_first`, if one does."""
    parried = next((blow for blow in blows if blow.parried), None)
    if parried is None:
        return ()
    defender, attacker = fight.combatants[parried.target.name], parried.strike.source.who
    close_combat = parried.strike.weapon.close_combat
    talent = (ImprovedParry if close_combat else ImprovedReflect).name
    weapon = _close_combat_weapon(defender) if close_combat else parried.strike.weapon
    if close_combat:
        names = [attacker]
    else:
        foes = (each.name for each in fight.foes(defender.name))
        names = [name for name in foes if fight.distance(defender.name, name) <= MEDIUM]
    # One attack can have only one blow for each victim.
    names = [name for name in names if all(blow.target.name != name for blow in blows)]
    victim = None
    if weapon and names and _still_stands(defender, parried):
        victim = _choose_victim(talent, defender.name, names, attacker, chance)
    if not (weapon and victim):
        template = "there is no hit back, so the table may spend its 3 Threat or Despair"
        chance.ruling(talent, template, shows=defender.name)
        return ()
    chance.note(talent, "{who} hits {victim}", shows=(), who=defender.name, victim=victim)
    if close_combat:
        return (_struck(fight, defender, weapon, fight.combatants[victim]),)
    return (_reflected(fight, parried, fight.combatants[victim]),)


def _close_combat_weapon(fighter: Fighter) -> Weapon | None:
    """The one that it holds, or its bare hands if it holds nothing."""
    held = [each for each in fighter.sheet.weapons if is_held(fighter, each)]
    usable = (each for each in held if each.close_combat and not why_unused(fighter, each))
    return next(usable, None) if held else fighter.sheet.unarmed


def _still_stands(defender: Fighter, blow: Blow) -> bool:
    target, track = blow.target, blow.target.track
    harm = target.harm(blow.hits[0], blow.parried or 0) + sum(map(target.harm, blow.hits[1:] + blow.blasts))
    if (second := blow.second_weapon) and second.target.track == track:
        harm += second.target.harm(second.hits[0])
    strain = target.parry_strain if track == defender.sheet.strain_track else 0
    return track is None or harm + strain <= harm_left(defender, track)


def _choose_victim(talent: str, who: str, names: list[str], attacker: str, chance: Chance) -> str | None:
    def ask() -> Decision[str | None]:
        options = [Option[str | None](name, f"hit {name}", name) for name in names]
        return Decision(f"Does {who} use {talent}?", [*options, Option("no", "do not use it", None)])

    return chance.decide(f"use:{who}:{talent}", attacker if attacker in names else None, ask, by=who)


def _struck(fight: Fight[Sheet], defender: Fighter, weapon: Weapon, victim: Fighter) -> Blow:
    brawn = characteristic(defender, Characteristic.BRAWN) if weapon.adds_brawn else 0
    strike = one_strike(
        Source(defender.name, weapon.name),
        weapon,
        fight.setting.rules,
        plan=(),
        base=max(0, weapon.base_damage + brawn),
        planetary=False,
        critical_price=TRIUMPH_ONLY,
    )
    situation = _situation(fight, defender, strike, victim, ENGAGED)
    own = own_additions(defender, situation)
    target = Target.of(victim, strike, own, protective_additions(victim, situation), ())
    return Blow(strike, target, 0, (strike.damage(0, target) + amount_of("first_hit_damage", own),))


def _reflected(fight: Fight[Sheet], blow: Blow, victim: Fighter) -> Blow:
    defender = fight.combatants[blow.target.name]
    source = Source(defender.name, ImprovedReflect.name)
    strike = replace(blow.strike, source=source, critical_bonus=0, only_target="")
    situation = _situation(fight, defender, strike, victim, int(fight.distance(defender.name, victim.name)))
    target = Target.of(victim, strike, (), protective_additions(victim, situation), ())
    return Blow(strike, target, blow.successes, blow.hits[:1])


def _situation(fight: Fight[Sheet], owner: Fighter, strike: Strike, victim: Fighter, apart: int) -> Situation:
    weapon = strike.weapon
    return Situation(
        owner,
        weapon.used_with.name,
        rolled_with(owner, weapon.used_with),
        weapon,
        victim,
        range_word(apart, owner.sheet.scale),
        weapon.track(victim.sheet, strike.stun),
        has_acted(victim.name, fight.time, fight.turn.waiting),
    )
