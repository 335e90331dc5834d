"""An attack, step by step as the book takes it: is it allowed, the pool and the shot, and the roll."""

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry
from fracas.core.effects import Cancel, Cure, SetValue
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.games.starwars.attack import explain
from fracas.games.starwars.attack.after_hit import with_destiny_damage
from fracas.games.starwars.attack.aim import (
    AttackScene,
    aim,
    choose_traits,
    harder_targets,
    scene_of,
    shot_in,
    trait_effects,
)
from fracas.games.starwars.attack.declaration import Declaration
from fracas.games.starwars.attack.roll import roll_attack
from fracas.games.starwars.attack.shot import Shot
from fracas.games.starwars.attack.two_weapons import why_not_paired
from fracas.games.starwars.checks import SILENT, after_check
from fracas.games.starwars.criticals.injuries import FREE_ATTACK
from fracas.games.starwars.destiny import Spenders, settled
from fracas.games.starwars.dice import Pool
from fracas.games.starwars.force.on_attack import use_the_force
from fracas.games.starwars.ranges import reach, scale_of
from fracas.games.starwars.saved import decode_pool
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import GUNNERY
from fracas.games.starwars.state import AIM, Fighter
from fracas.games.starwars.terms import ENGAGED, band_text
from fracas.games.starwars.traits.group_talents import ExtraAttack
from fracas.games.starwars.traits.parrying import after_attacking
from fracas.games.starwars.turn import after_action, granted_now, why_no_action
from fracas.games.starwars.weapons.model import Weapon
from fracas.games.starwars.weapons.readiness import after_firing, weapon_of, why_not_ready

_AIM_SPENT = SetValue(AIM, 0)


class Attack(Declaration):
    """Attack with a weapon."""

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        attacker, targets = fight.combatants[self.attacker], self.targets
        if len(targets) == 1:
            return SILENT.call(why_not_allowed, self, attacker, (self.distance(fight, targets[0]),))
        distances = tuple(self.distance(fight, target) for target in targets)
        return SILENT.call(why_not_allowed, self, attacker, distances) or self._wrong_first_target(fight)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        return self.resolve_with(weapon_of(fight.combatants[self.attacker], self.weapon), fight, chance)

    def resolve_with(self, weapon: Weapon, fight: Fight[Sheet], chance: Chance) -> Outcome:
        """The weapon need not be on the attacker's sheet, since a Force power makes its own."""
        fight, pool, shot = chance.stage(Attack._take_aim, self, weapon, fight)
        outcome = roll_attack(fight, pool, shot, self.ally, chance)
        # A side spends one Destiny point on a check, and `destiny` has spent it on the dice.
        if fight.setting.destiny and not self.destiny:
            return with_destiny_damage(outcome, self.attacker, chance)
        return outcome

    def free_attack(self, fight: Fight[Sheet]) -> AgendaEntry | None:
        """The entry that makes this a free attack on one whom the attacker has just overpowered."""
        for entry in fight.combatants[self.targets[0]].due:
            if entry.kind == FREE_ATTACK and entry.source and entry.source.who == self.attacker:
                return entry
        return None

    def _wrong_first_target(self, fight: Fight[Sheet]) -> str | None:
        scene = scene_of(self, weapon_of(fight.combatants[self.attacker], self.weapon), fight)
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
        if free := self.free_attack(fight):
            chance.note("Overpowered", "a free attack, with the same pool", shows=())
            fight = fight.apply(self.targets[0], Cancel(FREE_ATTACK))
            pool = decode_pool(free.data)
            shot = shot_in(self, scene, trait_effects(self, scene, scene.view), chance)
        else:
            if (attacker.sheet.powers or scene.view.target.sheet.powers) and not self.pool:
                fight = use_the_force(fight, self.attacker, self.targets[0], weapon, chance)
                scene = _updated(scene, fight)
                attacker = scene.attacker
            if attacker.sheet.uses or scene.view.target.sheet.uses or fight.setting.destiny or self.destiny:
                fight, scene = self._choose_options(fight, scene, chance)
                attacker = scene.attacker
            pool, shot = chance.call(aim, self, scene)
            # Most attackers have no counters or conditions, so skip the update.
            if attacker.values or attacker.conditions:
                attacker = after_action(after_check(attacker), chance).after(_AIM_SPENT)
                if granted_now(fight, attacker, ExtraAttack.name):
                    attacker = attacker.after(Cure(ExtraAttack.name))
        if attacker.sheet.can_parry:
            attacker = after_attacking(attacker, fight.time)
        if chance.explaining:
            explain.explain_shot(
                pool, shot, scene.attacker, scene.view.target, harder_targets(self, scene), chance
            )
        if weapon.is_used_up:
            attacker = attacker.after(*after_firing(weapon, fight.time, scene.rules))
        if self.second_weapon:
            second = weapon_of(attacker, self.second_weapon)
            attacker = attacker.after(*after_firing(second, fight.time, scene.rules))
        return fight.put(attacker), pool, shot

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
        fight = fight.put(scene.attacker, scene.view.target)
        if spenders:
            # Nothing upgrades a pool that is given whole.
            fight = settled(fight, chance) if self.pool else spenders.after_traits(fight, chance)
            scene = _updated(scene, fight)
        return fight, scene


def _updated(scene: AttackScene, fight: Fight[Sheet]) -> AttackScene:
    """Return the scene with its attacker and first target as they are in the fight."""
    view = scene.view._replace(target=fight.combatants[scene.view.target.name])
    return scene._replace(attacker=fight.combatants[scene.attacker.name], view=view)


def why_not_allowed(
    attack: Attack, attacker: Fighter, distances: tuple[int, ...], chance: Chance
) -> str | None:
    """What forbids it, given how far off each target is."""
    weapon = weapon_of(attacker, attack.weapon)
    if reason := why_no_action(attacker):
        return reason
    if not attacker.sheet.weapons and attacker.sheet.vehicle:
        return f"{attacker.name} has no weapon. Add one, or name another attacker."
    return (
        _misuse(attack, weapon)
        or why_not_ready(attacker, weapon)
        or _out_of_range(attack, weapon, attacker.sheet, distances)
        or (attack.second_weapon and _why_no_second_weapon(attack, attacker, weapon, distances))
        or _why_no_called_shot(attack, attacker)
    )


def _why_no_second_weapon(
    attack: Attack, attacker: Fighter, primary: Weapon, distances: tuple[int, ...]
) -> str | None:
    second = weapon_of(attacker, attack.second_weapon)
    return (
        why_not_paired(attacker, primary, second)
        or _misuse(attack.model_copy(update={"auto_fire": False, "targets": attack.targets[:1]}), second)
        or why_not_ready(attacker.wielding(second.name), second)
        or _out_of_range(attack, second, attacker.sheet, distances[:1] * len(distances))
    )


def _why_no_called_shot(attack: Attack, attacker: Fighter) -> str | None:
    if attack.called_shot and not attack.aim + attacker.values[AIM]:
        return "A called shot needs an Aim. Aim first, or leave `called_shot` off."
    return None


def _misuse(attack: Attack, weapon: Weapon) -> str | None:
    """What is wrong with the declaration itself, wherever the attacker stands."""
    if attack.auto_fire and "auto_fire" not in weapon.modes:
        return f"{weapon.name} does not have Auto-fire. Leave `auto_fire` off."
    if attack.stun and "stun" not in weapon.modes and not weapon.always_stuns:
        return f"{weapon.name} has no Stun Setting. Leave `stun` off."
    if len(attack.targets) > 1 and not attack.auto_fire and not weapon.always_auto_fires:
        return "Only Auto-fire can attack several targets. Name one, or turn on `auto_fire`."
    return None


def _out_of_range(attack: Attack, weapon: Weapon, sheet: Sheet, distances: tuple[int, ...]) -> str | None:
    farthest = reach(weapon, sheet, attack.stun)
    for target, distance in zip(attack.targets, distances, strict=True):
        if distance > farthest:
            what = f"{weapon.name} on stun" if farthest < reach(weapon, sheet, False) else weapon.name
            return (
                f"{target} is out of range, at {band_text(distance, sheet.scale)}: "
                f"{what} reaches only {band_text(farthest, scale_of(weapon, sheet))} range."
            )
        if distance == ENGAGED and weapon.used_with.name == GUNNERY and not sheet.vehicle:
            return f"Gunnery cannot be used at engaged range. Move away from {target} first."
    return None
