"""What falls due after an attack: fire, bleeding, a missile's next pass, a weapon's recharge, the end."""

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Condition
from fracas.core.effects import Harm, Inflict, Schedule
from fracas.core.fight import Fight
from fracas.core.game import DueRule
from fracas.core.outcome import resolve_victims
from fracas.games.starwars.attack.action import WeaponAttack
from fracas.games.starwars.attack.aim import scene_of, shot_in, trait_effects
from fracas.games.starwars.attack.damage import critical_without_attack, harmed_without_attack
from fracas.games.starwars.attack.pool import defense_dice
from fracas.games.starwars.attack.roll import roll_attack
from fracas.games.starwars.attack.shot import Shot
from fracas.games.starwars.checks import AVERAGE, EASY, dice_changes, explain_changes
from fracas.games.starwars.crew import holder_of
from fracas.games.starwars.criticals.injuries import BLEED, FREE_ATTACK
from fracas.games.starwars.criticals.model import DOOM
from fracas.games.starwars.criticals.vehicle_hits import AIRLESS
from fracas.games.starwars.dice import DiceChange, Pool
from fracas.games.starwars.fire import BURN, is_bite_of, is_fiercest
from fracas.games.starwars.saved import BurnDamage, GuidedShot
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import AIM, Fighter, Moment, Strain, condition_that, defeated, harm_left
from fracas.games.starwars.traits.active import MISSILE
from fracas.games.starwars.traits.passive import RECHARGED
from fracas.games.starwars.turn import lose_aim
from fracas.games.starwars.weapons.model import Weapon

_WOUNDS_PER_BLEEDING_CRITICAL = 5
_WORK_OF_A_PASS = 15


def burn(fight: Fight[Sheet], who: str, entry: AgendaEntry, chance: Chance) -> Fight[Sheet]:
    victim = fight.combatants[who]
    own = [condition for condition in victim.conditions if is_bite_of(entry, condition)]
    if not own or condition_that(victim, "defeats"):
        return fight
    victim = victim.after(*_again(entry, own))
    if not is_fiercest(entry, victim):
        chance.ignore("Burn", "fires do not add up, so only the fiercest bites {who}", shows=who, who=who)
        return fight.put(victim)
    track, amount, _ = BurnDamage.decode(entry.data)
    chance.say("Burn bites {who}.", who=who)
    why = "the base damage again, less any soak" if entry.source else "as the game master set it"
    chance.note("Burn", "{who} takes {amount}: {why}", shows=who, who=who, amount=amount, why=why)
    if amount and AIM in victim.values:
        victim = lose_aim(victim, chance)
    return fight.put(harmed_without_attack(victim, [Harm(track, amount)], _moment(entry), chance))


def bleed(fight: Fight[Sheet], who: str, entry: AgendaEntry, chance: Chance) -> Fight[Sheet]:
    victim = fight.combatants[who]
    bleeding = victim.condition("bleeding_out")
    if victim.has("dead") or not bleeding:
        return fight
    chance.say("{who} bleeds.", who=who)
    chance.note("Bleeding Out", "{who} takes 1 wound and 1 strain", shows=who, who=who)
    victim = victim.after(*_again(entry, [bleeding]))
    hurt = harmed_without_attack(
        victim, [Harm(victim.sheet.wound_track, 1), Strain(1)], _moment(entry), chance
    )
    if _steps_over(hurt) > _steps_over(victim):
        chance.note("Bleeding Out", "five more wounds over the threshold bring a new critical", shows=())
        hurt = critical_without_attack(hurt, _moment(entry), chance)
    return fight.put(hurt)


def _steps_over(victim: Fighter) -> int:
    return max(0, -harm_left(victim, victim.sheet.wound_track)) // _WOUNDS_PER_BLEEDING_CRITICAL


def _again(entry: AgendaEntry, conditions: list[Condition]) -> list[Schedule]:
    """The same entry a round later, if one of the conditions behind it lasts that long."""
    later = entry.when._replace(time=entry.when.time + 1)
    lasts = any(each.ends is None or each.ends >= later for each in conditions)
    return [Schedule(entry._replace(when=later))] if lasts else []


def _moment(entry: AgendaEntry) -> Moment:
    return Moment(entry.when.time, entry.when.time + 1)


def missile(fight: Fight[Sheet], who: str, entry: AgendaEntry, chance: Chance) -> Fight[Sheet]:
    firer = fight.combatants.get(entry.source.who) if entry.source else None
    name = entry.source.weapon if entry.source else ""
    weapon = holder_of(fight, firer.name, name).weapon(name) if firer else None
    if not firer or not weapon or defeated(fight.combatants[who]):
        chance.ignore("Guided", "the shot at {who} has nothing left to do", shows=(), who=who)
        return fight
    pool, shot = chance.stage(_next_pass, fight, firer, weapon, who, entry)
    played = resolve_victims(roll_attack(fight, pool, shot, None, chance), chance)
    template = "{weapon} comes round and {result} {who}."
    chance.say(template, weapon=weapon.name, result="hits" if played.hit else "misses", who=who)
    return played.fight


def _next_pass(
    fight: Fight[Sheet], firer: Fighter, weapon: Weapon, who: str, entry: AgendaEntry, chance: Chance
) -> tuple[Pool, Shot]:
    chance.spend(_WORK_OF_A_PASS)
    fired = GuidedShot.decode(entry.data)
    attack = WeaponAttack.model_construct(
        attacker=firer.name,
        targets=(who,),
        spend=fired.plan,
        stun=fired.stun,
        zone=fired.zone,
        spare_friends=fired.spare_friends,
        damage_bonus=fired.damage_bonus,
    )
    scene = scene_of(attack, weapon, fight)
    first = trait_effects(attack, scene, scene.view)
    own = (quality.on_check(firer) for quality in weapon.traits)
    changes = [
        DiceChange("Silhouettes", difficulty=EASY if scene.view.target.sheet.silhouette >= 2 else AVERAGE),
        *defense_dice(weapon, scene.view, first.protection),
        *(DiceChange(change.why, advantage=change.advantage) for change in own if change),
        *dice_changes(each for each in first.own if each.modifier == "advantage"),
    ]
    pool = Pool(ability=fired.rating).changed(changes)
    explain_changes(changes, firer.name, chance)
    template = "{weapon} attacks {who} with {pool}"
    chance.note("Guided", template, shows=firer.name, weapon=weapon.name, who=who, pool=pool)
    shot = shot_in(attack, scene, first, chance)
    # The saved bonus already has what the firer's traits added.
    critical_bonus = fired.critical_bonus - shot.targets[0].critical_bonus
    strike = shot.strike.revised(is_later_pass=True, critical_bonus=critical_bonus)
    return pool, shot.revised(strike=strike, ally=None)


def doom(fight: Fight[Sheet], who: str, entry: AgendaEntry, chance: Chance) -> Fight[Sheet]:
    victim = fight.combatants[who]
    end = "destroyed" if victim.sheet.vehicle else "dead"
    if victim.has(end):
        return fight
    chance.say("Time runs out for {who}.", who=who)
    return fight.apply(who, Inflict(Condition(end)))


def airless(fight: Fight[Sheet], who: str, entry: AgendaEntry, chance: Chance) -> Fight[Sheet]:
    chance.say("{who} has lost its air.", who=who)
    chance.ruling(
        "Major Hull Breach", "Decide what the vacuum does to those aboard {who}.", shows=(), who=who
    )
    return fight


def recharged(fight: Fight[Sheet], who: str, entry: AgendaEntry, chance: Chance) -> Fight[Sheet]:
    chance.say("{who} can fire {weapon} again.", who=who, weapon=entry.data[0])
    return fight


def free_attack_lapses(fight: Fight[Sheet], who: str, entry: AgendaEntry, chance: Chance) -> Fight[Sheet]:
    chance.ignore("Overpowered", "the free attack on {who} was not taken", shows=(), who=who)
    return fight


DUE: dict[str, DueRule] = {
    BURN: burn,
    BLEED: bleed,
    MISSILE: missile,
    DOOM: doom,
    AIRLESS: airless,
    RECHARGED: recharged,
    FREE_ATTACK: free_attack_lapses,
}
