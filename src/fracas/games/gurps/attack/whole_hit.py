"""All that one hit does: its own damage, and any Side Effect, cycles, Follow-Up and Linked attack."""

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, Source
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.wording import counted
from fracas.games.gurps.attack.cycles import Cycles
from fracas.games.gurps.attack.damage import Strike, resists, strike
from fracas.games.gurps.attack.hit import HitModifiers, Injury, LandedHit
from fracas.games.gurps.attack.victim_traits import is_immune
from fracas.games.gurps.state import STUNNED
from fracas.games.gurps.traits.cyclic import StartCycles
from fracas.games.gurps.weapons.enhancements import Intensity, Resistible
from fracas.games.gurps.weapons.figures import duration_text
from fracas.games.gurps.weapons.profile import WeaponProfile


def resolve_hit(hit: LandedHit, chance: Chance) -> Injury:
    profile, struck = hit.profile, strike(hit, chance)
    injury = struck.injury
    if not profile.does_more_on_a_hit:
        return injury
    if profile.side_effect and struck.passed:
        effect = hit._replace(
            profile=profile.side_effect, modifiers=hit.modifiers.side_effect or hit.modifiers
        )
        injury = injury.plus(chance.stage(_side_effect, effect, struck.passed))
    if profile.weapon.cyclic:
        injury = injury.plus(_later_cycles(hit, struck, chance))
    if profile.follow_up:
        injury = injury.plus(chance.stage(resolve_hit, _follow_up(hit, profile.follow_up, struck, chance)))
    if profile.linked:
        chance.note("Linked", "a second attack lands with {weapon}", (), weapon=profile.name)
        injury = injury.plus(
            chance.stage(resolve_hit, _second_hit(hit, profile.linked, hit.modifiers.linked))
        )
    return injury


def _side_effect(hit: LandedHit, passed: int, chance: Chance) -> Injury:
    assert hit.profile.resistible
    effect, who = hit.profile.resistible.effect, hit.victim.name
    if is_immune(hit, "ignores_effect", chance):
        return Injury()
    text = "{who} rolls HT, at -1 for each full 2 of the {passed} that passed DR"
    chance.note("Side Effect", text, hit.dr_owners, who=who, passed=passed)
    if resists(hit._replace(intensity=Intensity()), Resistible(-(passed // 2), ""), 0, chance):
        return Injury()
    ends = None
    if effect != STUNNED:
        minutes = max(1, 20 - hit.victim.ht)
        chance.note("Side Effect", "{who}: it lasts {time}", who, who=who, time=counted(minutes, "minute"))
        ends = hit.next_turn._replace(time=hit.next_turn.time + 60 * minutes)
    source = Source(hit.attacker, hit.profile.name)
    return Injury(afflictions=(GiveCondition(Condition(effect, ends), hit.next_turn, source),))


def _later_cycles(hit: LandedHit, first: Strike, chance: Chance) -> Injury:
    who = hit.victim.name
    if first.resisted or first.passed is None:
        chance.ignore("Cyclic", "{who} suffers no more cycles", who, who=who)
        return Injury()
    cycles = Cycles.after(hit)
    text = "{who} has {cycles} to come, {interval} apart"
    count, interval = counted(cycles.left, "more cycle"), duration_text(cycles.interval)
    chance.note("Cyclic", text, (), who=who, cycles=count, interval=interval)
    # The hit counts as falling in the second before the victim's next turn.
    last = hit.next_turn._replace(time=hit.next_turn.time - 1)
    return Injury(afflictions=(StartCycles(cycles.entry(last, Source(hit.attacker, hit.profile.name))),))


def _follow_up(hit: LandedHit, follow_up: WeaponProfile, carrier: Strike, chance: Chance) -> LandedHit:
    result = "passed DR, so its follow-up ignores DR" if carrier.passed else "did not pass DR, so DR applies"
    chance.note("Follow-Up", "{weapon} {result}", hit.dr_owners, weapon=hit.profile.name, result=result)
    if not carrier.passed and follow_up.damage and (follow_up.damage.explosive or follow_up.damage.internal):
        chance.ruling("Follow-Up", "what its blast does to anyone else is the game master's to say", ())
    if not carrier.passed and follow_up.only_poisons:
        chance.ruling("Follow-Up", "whether it works without a wound is the game master's to say", ())
    profile = follow_up.past_armor if carrier.passed else follow_up.outside_armor
    second = _second_hit(hit, profile, hit.modifiers.follow_up)
    # Its carrier brings it the whole way, so distance does not weaken it.
    return second._replace(intensity=Intensity())


def _second_hit(hit: LandedHit, profile: WeaponProfile, own: HitModifiers | None) -> LandedHit:
    """What adds to the first hit's damage does not add to this."""
    return hit._replace(profile=profile, modifiers=own or hit.modifiers._replace(damage=()), critical=None)
