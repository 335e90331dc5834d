"""An attack, step by step as the book takes it: is it allowed, the pool and the shot, and the roll."""

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry
from fracas.core.effects import AddValue, Cancel, SetValue
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.games.starwars.attack import explain
from fracas.games.starwars.attack.after_hit import (
    BODY_GUARD,
    with_body_guard,
    with_chosen_critical,
    with_destiny_damage,
    with_each_target_hit,
)
from fracas.games.starwars.attack.aim import (
    AttackScene,
    aim,
    choose_traits,
    harder_targets,
    scene_of,
    shot_in,
    trait_effects,
)
from fracas.games.starwars.attack.circumstances import circumstances_of, has_scene_talents
from fracas.games.starwars.attack.declaration import Declaration, times_fired
from fracas.games.starwars.attack.modes import as_used, fires_rapidly
from fracas.games.starwars.attack.roll import roll_attack
from fracas.games.starwars.attack.shot import Shot
from fracas.games.starwars.attack.two_weapons import why_not_paired
from fracas.games.starwars.checks import SILENT, after_check
from fracas.games.starwars.crew import CREWED, vehicle_of
from fracas.games.starwars.criticals.injuries import FREE_ATTACK, free_attack_on
from fracas.games.starwars.destiny import Spenders, allowance, flip_spent, with_allowance
from fracas.games.starwars.dice import Pool
from fracas.games.starwars.force.on_attack import add_force_dice, roll_given_dice, use_sense
from fracas.games.starwars.ranges import reach, scale_of
from fracas.games.starwars.saved import decode_pool
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import GUNNERY
from fracas.games.starwars.state import AIM, EMPTY, NEXT_CHECK, Fighter, defeated
from fracas.games.starwars.terms import ENGAGED, EXTREME, FARTHEST, band_text
from fracas.games.starwars.traits.aiming import SniperShot
from fracas.games.starwars.traits.attacking import INFLICTING_A_CRITICAL, ExtraMove, ImprovedDodge, RapidFire
from fracas.games.starwars.traits.group_talents import at_once
from fracas.games.starwars.traits.parrying import after_attacking
from fracas.games.starwars.traits.scene_talents import AttackInFight
from fracas.games.starwars.turn import (
    SpendManeuver,
    after_action,
    can_pay_for_maneuver,
    count_use,
    why_no_action,
)
from fracas.games.starwars.weapons.model import Weapon
from fracas.games.starwars.weapons.readiness import after_firing, weapon_of, why_not_ready

_AIM_SPENT = SetValue(AIM, 0)


class WeaponAttack(Declaration):
    """Attack with a weapon."""

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        combatants, targets = fight.combatants, self.targets
        attacker = holder = combatants[self.attacker]
        for name in targets:
            if combatants[name].conditions and (vehicle := vehicle_of(fight, combatants[name])):
                return f"{name} is aboard {vehicle.name}. Attack the vehicle."
        if attacker.conditions and (attacker.sheet.vehicle or vehicle_of(fight, attacker)):
            holder = self.holder(fight)
            if reason := self._why_not_by_crew(fight, attacker, holder):
                return reason
        if self.called_shot and not self.aim + attacker.values[AIM]:
            return "A called shot needs an Aim. Aim first, or leave `called_shot` off."
        if self.sniper_shot and not can_pay_for_maneuver(attacker):
            return f"{self.attacker} has no maneuver left for Sniper Shot."
        if len(targets) == 1:
            return SILENT.call(why_not_allowed, self, holder, (self.distance(fight, targets[0]),))
        distances = tuple(self.distance(fight, target) for target in targets)
        return SILENT.call(why_not_allowed, self, holder, distances) or self._wrong_first_target(fight)

    def _why_not_by_crew(self, fight: Fight[Sheet], attacker: Fighter, holder: Fighter) -> str | None:
        if holder is attacker:
            crewed = attacker.sheet.vehicle and attacker.has(CREWED)
            return f"{self.attacker} has a crew. Name one of them as the attacker." if crewed else None
        if defeated(holder):
            return f"{holder.name} is disabled, and cannot fire."
        if holder.name in self.targets:
            return f"{holder.name} cannot fire at itself."
        if times_fired(holder, self.weapon or "") and not self.free_attack(fight):
            return f"{self.weapon} has already fired in this round."
        return why_no_action(attacker)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        attacker = fight.combatants[self.attacker]
        weapon = self.weapon_in(fight) if attacker.conditions else weapon_of(attacker, self.weapon)
        if self.auto_fire or self.stun:
            weapon = as_used(weapon, attacker.sheet, self.auto_fire, self.stun)
        return self.resolve_with(weapon, fight, chance)

    def resolve_with(
        self, weapon: Weapon, fight: Fight[Sheet], chance: Chance, hits_each_target: bool = False
    ) -> Outcome:
        """The weapon need not be on the attacker's sheet, since a Force power makes its own."""
        fight, pool, shot = chance.stage(WeaponAttack._take_aim, self, weapon, fight)
        has_point = False
        if fight.setting.destiny:
            has_point = allowance(fight.combatants[self.attacker]) > 0
            fight = flip_spent(fight, chance)
        outcome = roll_attack(fight, pool, shot, self.ally, chance)
        if not (outcome.hit and outcome.parts):
            return outcome
        if hits_each_target:
            outcome = with_each_target_hit(outcome, shot)
        if has_point:
            outcome = with_destiny_damage(outcome, self.attacker, chance)
        if fight.combatants[outcome.parts[0].who].has(BODY_GUARD):
            outcome = with_body_guard(outcome, chance)
        if INFLICTING_A_CRITICAL in fight.combatants[self.attacker].sheet.uses:
            outcome = with_chosen_critical(outcome, self.attacker, chance)
        return outcome

    def free_attack(self, fight: Fight[Sheet]) -> AgendaEntry | None:
        """The entry that makes this a free attack on one whom the attacker has just overpowered."""
        target = fight.combatants[self.targets[0]]
        return free_attack_on(target, self.attacker, self.source_name(fight)) if target.due else None

    def source_name(self, fight: Fight[Sheet]) -> str:
        """The name of what it attacks with."""
        return self.weapon_in(fight).name

    def _wrong_first_target(self, fight: Fight[Sheet]) -> str | None:
        scene = scene_of(self, self.weapon_in(fight), fight)
        for name, margins in harder_targets(self, scene).items():
            if min(margins) >= 0:
                return f"Auto-fire's first target must be the hardest to hit. Name {name} first."
        return None

    def _take_aim(
        self, weapon: Weapon, fight: Fight[Sheet], chance: Chance
    ) -> tuple[Fight[Sheet], Pool, Shot]:
        """The fight once the attacker has spent what the shot costs, its pool, and the shot."""
        attacker = fight.combatants[self.attacker]
        scene = scene_of(self, weapon, fight)
        target = scene.view.target
        if target.due and (free := free_attack_on(target, self.attacker, weapon.name)):
            chance.note("Overpowered", "a free attack, with the same pool", shows=())
            if self.auto_fire or self.second_weapon:
                template = "that pool allows Auto-fire or a second weapon only if the first attack used it"
                chance.ruling("Overpowered", template, shows=())
            fight = fight.apply(self.targets[0], Cancel(FREE_ATTACK))
            fight = with_allowance(fight, self.attacker, 1)
            attacker = fight.combatants[self.attacker]
            pool = decode_pool(free.data)
            shot = shot_in(self, scene, trait_effects(self, scene, scene.view), chance)
        else:
            fight, scene = self._before_the_roll(fight, scene, chance)
            attacker = scene.attacker
            pool, shot = chance.call(aim, self, scene)
            if attacker.values:
                attacker = after_check(attacker).after(_AIM_SPENT)
            if attacker.conditions:
                attacker = after_action(attacker, chance)
        if attacker.sheet.can_parry:
            attacker = after_attacking(attacker, fight.time)
        if chance.explaining:
            explain.explain_shot(
                pool, shot, scene.attacker, scene.view.target, harder_targets(self, scene), chance
            )
        fight = fight.put(attacker)
        if weapon.is_used_up or scene.vehicle or self.second_weapon or self.auto_fire:
            fight = self._after_firing(fight, scene, chance)
        return fight, pool, shot

    def _after_firing(self, fight: Fight[Sheet], scene: AttackScene, chance: Chance) -> Fight[Sheet]:
        weapon, holder = scene.weapon, fight.combatants[scene.holder.name]
        for each in (weapon, weapon_of(holder, self.second_weapon)) if self.second_weapon else (weapon,):
            holder = holder.after(*after_firing(each, fight.time, scene.rules))
        if scene.vehicle:
            holder = holder.after(count_use(weapon.name, fight.time))
        elif self.auto_fire and fires_rapidly(weapon_of(holder, self.weapon), holder.sheet):
            chance.note(
                RapidFire.name, "{weapon} is out of ammunition", shows=holder.name, weapon=weapon.name
            )
            holder = holder.after(SetValue(EMPTY + weapon.name, 1))
        return fight.put(holder)

    def _before_the_roll(
        self, fight: Fight[Sheet], scene: AttackScene, chance: Chance
    ) -> tuple[Fight[Sheet], AttackScene]:
        """All that is chosen, paid for or rolled before the pool is put together. Most attacks have none."""
        who, own, theirs = self.attacker, scene.attacker.sheet, scene.view.target.sheet
        before = fight
        if scene.vehicle:
            # The dice that were waiting for the vehicle's next check go to whoever fires.
            waiting = [
                AddValue(*each) for each in scene.vehicle.values.items() if each[0].startswith(NEXT_CHECK)
            ]
            fight = fight.put(after_check(scene.vehicle)).apply(who, *waiting)
        if self.sniper_shot:
            chance.note(SniperShot.name, "{who} uses it, for 1 maneuver", shows=who, who=who)
            fight = fight.apply(who, SpendManeuver())
        if (own.powers or theirs.powers) and not self.pool:
            fight = use_sense(fight, who, self.targets[0], chance)
        if fight is not before:
            scene = _updated(scene, fight)
        if own.uses or theirs.uses or fight.setting.destiny or self.destiny:
            fight, scene = self._choose_options(fight, scene, chance)
        if has_scene_talents(fight):
            target = scene.view.target
            in_fight = AttackInFight(
                fight, scene.attacker, target, scene.weapon, self.cover or target.has("cover")
            )
            attacker, circumstances = circumstances_of(in_fight, chance)
            fight, scene = fight.put(attacker), scene._replace(attacker=attacker, circumstances=circumstances)
        if self.pool or own.force_dice:
            return self._add_force_dice(fight, scene, chance)
        return fight, scene

    def _add_force_dice(
        self, fight: Fight[Sheet], scene: AttackScene, chance: Chance
    ) -> tuple[Fight[Sheet], AttackScene]:
        skill = scene.weapon.used_with.name
        if not self.pool:
            fight, added = add_force_dice(fight, self.attacker, skill, chance)
        elif dice := self.pool.count("w"):
            fight, added = roll_given_dice(fight, self.attacker, skill, dice, chance)
        else:
            return fight, scene
        circumstances = scene.circumstances._replace(own=scene.circumstances.own + added)
        return fight, _updated(scene, fight)._replace(circumstances=circumstances)

    def _choose_options(
        self, fight: Fight[Sheet], scene: AttackScene, chance: Chance
    ) -> tuple[Fight[Sheet], AttackScene]:
        """Both sides choose what to spend before the roll: Destiny points, and the costs of their traits."""
        spenders = None
        if fight.setting.destiny or self.destiny:
            spenders = Spenders.of(fight, self.attacker, self.targets[0])
            fight = spenders.before_traits(fight, self.destiny, chance)
            scene = _updated(scene, fight)
        scene = choose_traits(self, scene, chance)
        target, reactions = scene.view.target, scene.reactions.traits if scene.reactions else ()
        dodges = any(each.definition.name == "Dodge" for each in reactions)
        if dodges and target.sheet.ranks_in(ImprovedDodge):
            target = target.after(at_once(ExtraMove, scene.attacker, fight.time))
        fight = fight.put(scene.attacker, target)
        # Nothing upgrades a pool that is given whole.
        if spenders and not self.pool:
            fight = spenders.after_traits(fight, chance)
            scene = _updated(scene, fight)
        return fight, scene


def _updated(scene: AttackScene, fight: Fight[Sheet]) -> AttackScene:
    """Return the scene with its attacker and first target as they are in the fight."""
    view = scene.view._replace(target=fight.combatants[scene.view.target.name])
    return scene._replace(attacker=fight.combatants[scene.attacker.name], view=view)


def why_not_allowed(
    attack: WeaponAttack, attacker: Fighter, distances: tuple[int, ...], chance: Chance
) -> str | None:
    """What forbids it, given how far off each target is. A vehicle stands in for its crew."""
    weapon = weapon_of(attacker, attack.weapon)
    if reason := why_no_action(attacker):
        return reason
    if not attacker.sheet.weapons and attacker.sheet.vehicle:
        return f"{attacker.name} has no weapon. Add one, or name another attacker."
    return (
        _misuse(attack, as_used(weapon, attacker.sheet, attack.auto_fire, attack.stun))
        or why_not_ready(attacker, weapon)
        or _out_of_range(attack, weapon, attacker.sheet, distances)
        or (attack.second_weapon and _why_no_second_weapon(attack, attacker, weapon, distances))
    )


def _why_no_second_weapon(
    attack: WeaponAttack, attacker: Fighter, primary: Weapon, distances: tuple[int, ...]
) -> str | None:
    second = weapon_of(attacker, attack.second_weapon)
    # It needs no drawing, but one who has been disarmed must not get its weapon back that way.
    holding = attacker.wielding(second.name) if attacker.weapon() else attacker
    return (
        why_not_paired(attacker, primary, second)
        or _misuse(attack.model_copy(update={"auto_fire": False, "targets": attack.targets[:1]}), second)
        or why_not_ready(holding, second)
        or _out_of_range(attack, second, attacker.sheet, distances[:1] * len(distances))
    )


def _misuse(attack: WeaponAttack, weapon: Weapon) -> str | None:
    """What is wrong with the declaration itself, wherever the attacker stands."""
    if attack.auto_fire and "auto_fire" not in weapon.modes:
        return f"{weapon.name} does not have Auto-fire. Leave `auto_fire` off."
    if attack.stun and "stun" not in weapon.modes and not weapon.always_stuns:
        return f"{weapon.name} has no Stun Setting. Leave `stun` off."
    if len(attack.targets) > 1 and not attack.auto_fire and not weapon.always_auto_fires:
        return "Only Auto-fire can attack several targets. Name one, or turn on `auto_fire`."
    return None


def sniper_reach(weapon: Weapon, wielder: Sheet, stun: bool) -> int:
    farthest = reach(weapon, wielder, stun)
    if weapon.close_combat:
        return farthest
    return min(
        farthest + wielder.ranks_in(SniperShot),
        EXTREME if farthest <= EXTREME and not wielder.vehicle else FARTHEST,
    )


def _out_of_range(
    attack: WeaponAttack, weapon: Weapon, sheet: Sheet, distances: tuple[int, ...]
) -> str | None:
    farthest, sniping = reach(weapon, sheet, attack.stun), sniper_reach(weapon, sheet, attack.stun)
    if attack.sniper_shot and sniping == farthest:
        return (
            f"{attack.attacker} cannot add range to {weapon.name} with Sniper Shot. Leave `sniper_shot` off."
        )
    for target, distance in zip(attack.targets, distances, strict=True):
        if farthest < distance <= sniping and not attack.sniper_shot:
            return f"{target} is out of range without Sniper Shot. Turn on `sniper_shot`."
        if distance > sniping:
            what = f"{weapon.name} on stun" if farthest < reach(weapon, sheet, False) else weapon.name
            return (
                f"{target} is out of range, at {band_text(distance, sheet.scale)}: "
                f"{what} reaches only {band_text(farthest, scale_of(weapon, sheet))} range."
            )
        if distance == ENGAGED and weapon.used_with.name == GUNNERY and not sheet.vehicle:
            return f"Gunnery cannot be used at engaged range. Move away from {target} first."
    return None
