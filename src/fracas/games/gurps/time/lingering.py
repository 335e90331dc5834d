"""What an attack goes on doing: the seconds of a persistent area, and the cycles of a Cyclic one."""

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, When
from fracas.core.data_traits.modifiers import NO_TRAITS
from fracas.core.effects import Cure, Schedule
from fracas.games.gurps.attack.area import inside, strike_again
from fracas.games.gurps.attack.cycles import Cycles
from fracas.games.gurps.attack.damage import strike
from fracas.games.gurps.attack.effects import hit_modifiers
from fracas.games.gurps.attack.injury import apply_injury
from fracas.games.gurps.attack.persistent import end_area
from fracas.games.gurps.attack.readiness import RECHARGE
from fracas.games.gurps.map.ground import way_text
from fracas.games.gurps.map.persistent import PersistentArea, with_area
from fracas.games.gurps.state import AREA, GurpsCombatant, GurpsFight
from fracas.games.gurps.traits.cyclic import CYCLE, CyclicDamage
from fracas.games.gurps.traits.hooks import Situation


def _next_second(fight: GurpsFight, maker: str, entry: AgendaEntry, chance: Chance) -> GurpsFight:
    area = PersistentArea.read(maker, entry)
    landed = area.landed(fight)
    if landed is None or area.next_second >= area.ends:
        return end_area(fight, area, chance)
    if landed.profile.weapon.drifting:
        area = _drifted(fight, area, chance)
        landed = area.landed(fight) or landed
    fight = with_area(fight, area._replace(next_second=area.next_second + 1))
    return strike_again(fight, maker, landed, dict(inside(fight, landed, maker, area.spared)), chance)


def _drifted(fight: GurpsFight, area: PersistentArea, chance: Chance) -> PersistentArea:
    (x, y), (east, north) = area.centre, fight.setting.wind
    moved = area.moved_to(fight.setting.ground.stopped(area.centre, (x + east, y + north)))
    if moved.centre == area.centre:
        why = "a solid wall holds it" if east or north else "there is no wind"
        chance.ignore("Drifting", "{area} stays where it is, since {why}", (), area=str(area), why=why)
    elif chance.explaining:
        chance.say("{weapon} drifts {way}.", weapon=area.weapon, way=way_text(area.centre, moved.centre))
    return moved


def _next_cycle(fight: GurpsFight, who: str, entry: AgendaEntry, chance: Chance) -> GurpsFight:
    attacker = entry.source.who if entry.source and entry.source.who in fight.combatants else who
    next_turn = fight.game.next_turn(fight, who)
    return fight.put(chance.stage(_after_cycle, fight.combatants[who], attacker, entry, next_turn))


def _after_cycle(
    victim: GurpsCombatant, attacker: str, entry: AgendaEntry, next_turn: When, chance: Chance
) -> GurpsCombatant:
    """If it can be resisted, that roll comes first, and a success ends it with no more damage."""
    who, cycles = victim.name, Cycles(*entry.data)
    hit = cycles.hit(victim.sheet, attacker, next_turn)
    hit = hit._replace(modifiers=hit_modifiers(victim, Situation(None, victim, hit.profile), NO_TRAITS, None))
    roll, damage = (hit._replace(profile=each) for each in hit.profile.roll_and_damage)
    if cycles.resist and chance.stage(strike, roll).resisted:
        chance.say("{who} shakes off {weapon}.", who=who, weapon=cycles.name)
    else:
        chance.say("{weapon} strikes {who} again.", weapon=cycles.name, who=who)
        if cycles.left > 1:
            victim = victim.after(
                Schedule(cycles._replace(left=cycles.left - 1).entry(entry.when, entry.source))
            )
        victim = apply_injury(victim, chance.stage(strike, damage).injury, chance)
    return victim if victim.coming(CYCLE) else victim.after(Cure(CyclicDamage.name))


def _recharged(fight: GurpsFight, who: str, entry: AgendaEntry, chance: Chance) -> GurpsFight:
    chance.say("{who} can use {weapon} again.", who=who, weapon=entry.data[0])
    return fight


DUE = {AREA: _next_second, CYCLE: _next_cycle, RECHARGE: _recharged}
