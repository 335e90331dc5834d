"""What 3 Threat or a Despair on an attack buys a foe: a hit back, or a staggered attacker."""

from dataclasses import replace
from functools import partial

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, Source
from fracas.core.data_traits.options import USE
from fracas.core.effects import Inflict
from fracas.core.fight import Fight
from fracas.core.steps import Decision, DecisionOption
from fracas.games.starwars.attack.damage import choose_parry
from fracas.games.starwars.attack.shot import Blow, Strike, Target, one_strike
from fracas.games.starwars.checks import attack_situation
from fracas.games.starwars.crew import platform_of, yet_to_act
from fracas.games.starwars.dice import Symbols
from fracas.games.starwars.ranges import engaged_with, reach
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import RANGED_HEAVY, RANGED_LIGHT
from fracas.games.starwars.state import Fighter, base_damage, defeated, harm_left, is_held, why_unused
from fracas.games.starwars.terms import MEDIUM
from fracas.games.starwars.traits.hooks import TRIUMPH_ONLY, Situation
from fracas.games.starwars.traits.modifiers import own_additions, protective_additions
from fracas.games.starwars.traits.parrying import ImprovedParry, ImprovedReflect
from fracas.games.starwars.traits.scene_talents import ImprovedSideStep, Overbalance
from fracas.games.starwars.traits.stances import SideStep
from fracas.games.starwars.traits.vocabulary import range_word, when_last_acted
from fracas.games.starwars.weapons.model import Weapon
from fracas.games.starwars.weapons.readiness import why_not_ready

_THREAT = 3


def leaves_opening(result: Symbols) -> bool:
    """An opening is the 3 Threat or the Despair that these talents cost."""
    return result.advantage <= -_THREAT or result.despair > 0


def without_opening(result: Symbols) -> Symbols:
    if result.advantage <= -_THREAT:
        return result._replace(advantage=result.advantage + _THREAT)
    return result._replace(despair=result.despair - 1)


def parry_first(blows: tuple[Blow, ...], result: Symbols, chance: Chance) -> tuple[tuple[Blow, ...], Symbols]:
    """Asks for the parry before Threat is spent, since a parry keeps back the price of the hit back."""
    for index, blow in enumerate(blows):
        if blow.hits and blow.target.hits_back:
            parried = choose_parry(blow, chance)
            blows = (*blows[:index], blow._replace(parried=parried), *blows[index + 1 :])
            if parried:
                return blows, without_opening(result)
    return blows, result


def hit_back(fight: Fight[Sheet], blows: tuple[Blow, ...], chance: Chance) -> tuple[Blow, ...]:
    """The blow that follows a parry from `parry_first`, if one does."""
    parried = next((blow for blow in blows if blow.parried), None)
    if parried is None:
        return ()
    defender = fight.combatants[parried.target.name]
    attacker = platform_of(fight, parried.strike.source.who).name
    close_combat = parried.strike.weapon.close_combat
    talent = (ImprovedParry if close_combat else ImprovedReflect).name
    weapon = _close_combat_weapon(defender) if close_combat else parried.strike.weapon
    if close_combat:
        names = [attacker]
    else:
        foes = dict.fromkeys(platform_of(fight, name).name for name in fight.foe_names(defender.name))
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


def answerers(fight: Fight[Sheet], attacker: str, target: str) -> list[tuple[Fighter, str]]:
    """Those with a talent that can answer an opening whether or not the attack hits, and its name."""
    side, defender = fight.combatants[attacker].side, fight.combatants[target]
    near = map(fight.combatants.__getitem__, engaged_with(fight, attacker))
    found = [(each, Overbalance.name) for each in near if each.sheet.ranks_in(Overbalance)]
    if defender.sheet.ranks_in(ImprovedSideStep) and defender.has(SideStep.gives):
        found += [(defender, ImprovedSideStep.name)] if _gun_for(fight, defender, attacker) else []
    return [(owner, talent) for owner, talent in found if owner.side != side and not defeated(owner)]


def answer(
    fight: Fight[Sheet], attacker: str, target: str, blows: tuple[Blow, ...], chance: Chance
) -> tuple[Fight[Sheet], tuple[Blow, ...]]:
    """The first of the `answerers` who wants the opening takes it."""
    struck, exposed = {blow.target.name: blow for blow in blows}, platform_of(fight, attacker)
    for owner, talent in answerers(fight, attacker, target):
        shoots = talent == ImprovedSideStep.name
        falls = owner.name in struck and not _still_stands(owner, struck[owner.name])
        if falls or (shoots and exposed.name in struck):
            continue
        if not chance.decide(
            f"{USE}:{owner.name}:{talent}", True, partial(yes_or_no, owner.name, talent), by=owner.name
        ):
            continue
        if shoots and (gun := _gun_for(fight, owner, attacker)):
            chance.note(talent, "{who} hits {victim}", shows=(), who=owner.name, victim=exposed.name)
            return fight, (*blows, _struck(fight, owner, gun, exposed))
        chance.note(talent, "{who} staggers {victim}", shows=(), who=owner.name, victim=attacker)
        return fight.apply(attacker, Inflict(Condition("staggered", fight.end_of_turn(attacker)))), blows
    chance.ruling(
        "Unspent", "no foe takes the opening, so the table may spend its 3 Threat or Despair", shows=attacker
    )
    return fight, blows


def yes_or_no(who: str, talent: str, price: str = "") -> Decision[bool]:
    yes = DecisionOption("yes", f"use {talent}{price and f', for {price}'}", True)
    return Decision(f"Does {who} use {talent}?", [yes, DecisionOption("no", "do not use it", False)])


def _gun_for(fight: Fight[Sheet], owner: Fighter, victim: str) -> Weapon | None:
    apart = fight.distance(owner.name, victim)
    guns = (each for each in owner.sheet.weapons if each.used_with.name in (RANGED_LIGHT, RANGED_HEAVY))
    ready = (each for each in guns if not why_not_ready(owner, each))
    return next((each for each in ready if apart <= reach(each, owner.sheet, False)), None)


def _close_combat_weapon(fighter: Fighter) -> Weapon | None:
    """The one that it holds, or its bare hands if it holds nothing."""
    held = [each for each in fighter.sheet.weapons if is_held(fighter, each)]
    usable = (each for each in held if each.close_combat and not why_unused(fighter, each))
    return next(usable, None) if held else fighter.sheet.unarmed


def _still_stands(defender: Fighter, blow: Blow) -> bool:
    target, track = blow.target, blow.target.track
    first = target.harm(blow.hits[0], blow.parried or 0) if blow.hits else 0
    harm = first + sum(map(target.harm, blow.hits[1:] + blow.blasts))
    if (second := blow.second_weapon) and second.target.track == track:
        harm += sum(map(second.target.harm, second.hits))
    strain = target.parry_strain if blow.parried and track == defender.sheet.strain_track else 0
    return track is None or harm + strain <= harm_left(defender, track)


def _choose_victim(talent: str, who: str, names: list[str], attacker: str, chance: Chance) -> str | None:
    def ask() -> Decision[str | None]:
        options = [DecisionOption[str | None](name, f"hit {name}", name) for name in names]
        return Decision(f"Does {who} use {talent}?", [*options, DecisionOption("no", "do not use it", None)])

    return chance.decide(f"{USE}:{who}:{talent}", attacker if attacker in names else None, ask, by=who)


def _struck(fight: Fight[Sheet], defender: Fighter, weapon: Weapon, victim: Fighter) -> Blow:
    strike = one_strike(
        Source(defender.name, weapon.name),
        weapon,
        fight.setting.rules,
        plan=(),
        base=base_damage(defender, weapon),
        planetary=False,
        critical_price=TRIUMPH_ONLY,
    )
    situation = _situation(fight, defender, strike, victim)
    own = own_additions(defender, situation)
    target = Target.of(victim, strike, own, protective_additions(victim, situation), ())
    return Blow(strike, target, 0, (strike.damage(0, target),))


def _reflected(fight: Fight[Sheet], blow: Blow, victim: Fighter) -> Blow:
    defender = fight.combatants[blow.target.name]
    source = Source(defender.name, ImprovedReflect.name)
    strike = blow.strike.revised(source=source, critical_bonus=0, only_target="")
    situation = _situation(fight, defender, strike, victim)
    target = Target.of(victim, strike, (), protective_additions(victim, situation), ())
    return Blow(strike, target, blow.successes, blow.hits[:1])


def redirected(fight: Fight[Sheet], blow: Blow, victim: Fighter) -> Blow:
    """The same blow on someone else, who meets it with their own soak and talents."""
    strike = blow.strike.revised(only_target="", item="")
    attacker = fight.combatants[strike.source.who]
    situation = _situation(fight, attacker, strike, victim)
    own, protection = own_additions(attacker, situation), protective_additions(victim, situation)
    target = replace(Target.of(victim, strike, own, protection, ()), on_hit=blow.target.on_hit)
    second = blow.second_weapon and redirected(fight, blow.second_weapon, victim)._replace(parried=0)
    # What Sunder would have damaged is the first victim's.
    actives = strike.weapon.actives
    triggered = tuple(name for name in blow.triggered if not (name in actives and actives[name].breaks_items))
    return blow._replace(
        strike=strike, target=target, triggered=triggered, parried=None, second_weapon=second
    )


def _situation(fight: Fight[Sheet], owner: Fighter, strike: Strike, victim: Fighter) -> Situation:
    band = range_word(int(fight.distance(owner.name, victim.name)), owner.sheet.scale)
    acted = when_last_acted(victim.name, fight.time, yet_to_act(fight))
    return attack_situation(owner, strike.weapon, victim, band, strike.stun, acted)
