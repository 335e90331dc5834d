"""An attack, step by step as the book takes it: is it allowed, the pool, the shot, and the roll."""

from fracas.core.chance import Chance
from fracas.core.combatant import Entry, Source
from fracas.core.effects import Cancel, SetValue
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.wording import listed
from fracas.games.starwars import pool as pools
from fracas.games.starwars.checks import after_action, after_check, assemble
from fracas.games.starwars.declaration import Declaration
from fracas.games.starwars.dice import Change, Pool
from fracas.games.starwars.injuries import FREE_ATTACK
from fracas.games.starwars.plans import usual_plan
from fracas.games.starwars.pool import Sighting
from fracas.games.starwars.ranges import engaged_with, reach, scale_of
from fracas.games.starwars.readiness import fired, unready, weapon_of
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.shot import Shot, Strike, Target
from fracas.games.starwars.skills import COMBAT, GUNNERY
from fracas.games.starwars.state import AIM, DESTROYED, Fighter, characteristic, defeated, wear
from fracas.games.starwars.terms import ENGAGED, Characteristic, Scale, band_text
from fracas.games.starwars.volley import loose
from fracas.games.starwars.weapon import Weapon

_AIM_SPENT = SetValue(AIM, 0)


class Attack(Declaration):
    """Attack with a weapon."""

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        attacker = fight.combatants[self.attacker]
        weapon = weapon_of(attacker, self.weapon)
        if attacker.has("staggered"):
            return f"{attacker.name} is staggered, and cannot take an action."
        return self.misuse(fight, weapon) or unready(attacker, weapon) or self._out_of_range(fight, weapon)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        fight, shot = chance.stage(Attack._take_aim, self, fight)
        return loose(fight, shot, self.ally, chance)

    def distance(self, fight: Fight[Sheet], target: str) -> int:
        if self.range and target == self.targets[0]:
            return self.range.distance(fight.combatants[self.attacker].sheet.scale)
        return int(fight.distance(self.attacker, target))

    def free_attack(self, fight: Fight[Sheet]) -> Entry | None:
        """The entry that makes this a free attack on one whom the attacker has just overpowered."""
        for entry in fight.combatants[self.targets[0]].due:
            if entry.kind == FREE_ATTACK and entry.source and entry.source.who == self.attacker:
                return entry
        return None

    # Is it allowed?

    def misuse(self, fight: Fight[Sheet], weapon: Weapon) -> str | None:
        """What is wrong with the declaration itself, wherever the attacker stands."""
        if self.auto_fire and "auto_fire" not in weapon.modes:
            return f"{weapon.name} does not have Auto-fire. Leave auto_fire off."
        if self.stun and "stun" not in weapon.modes and not weapon.always_stuns:
            return f"{weapon.name} has no Stun Setting. Leave stun off."
        if len(self.targets) == 1:
            return None
        if not self.auto_fire and not weapon.always_auto_fires:
            return "Only Auto-fire can attack several targets. Name one, or set auto_fire."
        attacker = fight.combatants[self.attacker]
        first, *others = (
            pools.hardness(attacker, weapon, self._sight(fight, weapon, name)) for name in self.targets
        )
        for name, other in zip(self.targets[1:], others, strict=True):
            if other != first and all(theirs >= its for theirs, its in zip(other, first, strict=True)):
                return f"Auto-fire's first target must be the hardest to hit. Name {name} first."
        return None

    def _out_of_range(self, fight: Fight[Sheet], weapon: Weapon) -> str | None:
        sheet = fight.combatants[self.attacker].sheet
        farthest = reach(weapon, sheet, self.stun)
        for target in self.targets:
            distance = self.distance(fight, target)
            if distance > farthest:
                what = f"{weapon.name} on stun" if farthest < reach(weapon, sheet, False) else weapon.name
                return (
                    f"{target} is out of range, at {band_text(distance, sheet.scale)}: "
                    f"{what} reaches only {band_text(farthest, scale_of(weapon, sheet))} range."
                )
            if distance == ENGAGED and weapon.used_with.name == GUNNERY and not sheet.vehicle:
                return f"Gunnery cannot be used at engaged range. Move away from {target} first."
        return None

    # The pool

    def _take_aim(self, fight: Fight[Sheet], chance: Chance) -> tuple[Fight[Sheet], Shot]:
        attacker = fight.combatants[self.attacker]
        weapon = weapon_of(attacker, self.weapon)
        sighting = self._sight(fight, weapon, self.targets[0])
        if free := self.free_attack(fight):
            chance.note("Overpowered", "a free attack, with the same pool", shows=())
            fight = fight.apply(sighting.target.name, Cancel(FREE_ATTACK))
            pool, spent = Pool(*free.data), attacker
        else:
            pool = self._pool(attacker, weapon, sighting, chance)
            spent = after_action(after_check(attacker) if attacker.values else attacker, chance)
        if chance.explaining:
            _explain(attacker, weapon, sighting.target, pool, chance)
        fight = fight.put(spent.after(_AIM_SPENT, *fired(weapon, fight.time, fight.setting.rules)))
        return fight, self._shot(fight, self._strike(fight, weapon, sighting, pool), sighting)

    def _sight(self, fight: Fight[Sheet], weapon: Weapon, target: str) -> Sighting:
        beside_ally = not weapon.close_combat and self._ally_beside(fight, target) is not None
        return Sighting(
            fight.combatants[target], self.distance(fight, target), self.cover, self.zone, beside_ally
        )

    def _ally_beside(self, fight: Fight[Sheet], target: str) -> Fighter | None:
        for name in engaged_with(fight, target):
            other = fight.combatants[name]
            if (
                name != self.attacker
                and other.side == fight.combatants[self.attacker].side
                and not defeated(other)
            ):
                return other
        return None

    def _pool(self, attacker: Fighter, weapon: Weapon, sighting: Sighting, chance: Chance) -> Pool:
        changes = list(pools.wielding(attacker, weapon, self.auto_fire or weapon.always_auto_fires))
        if self.pool is not None:
            chance.ruling("Pool", "given whole, so no skill, range, defense or quality adds dice", shows=())
            return Pool.read(self.pool)._replace(advantage=sum(change.advantage for change in changes))
        if self.difficulty is None:
            base = pools.base_difficulty(attacker, weapon, sighting)
        else:
            base = Change("Set difficulty", difficulty=self.difficulty)
        changes = [base, *changes, *pools.against(attacker, weapon, sighting)]
        if aim := self.aim + attacker.values[AIM]:
            changes.append(Change("Aim", boost=min(aim, pools.MOST_AIM)))
        declared = (self.boost, self.setback, self.extra_difficulty, self.upgrade, self.upgrade_difficulty)
        if any(declared) or self.downgrade or self.downgrade_difficulty:
            changes.append(Change("Declared", *declared, self.downgrade, self.downgrade_difficulty))
        return assemble(attacker, weapon.used_with, changes, chance)

    # The shot

    def _strike(self, fight: Fight[Sheet], weapon: Weapon, sighting: Sighting, pool: Pool) -> Strike:
        attacker = fight.combatants[self.attacker]
        first_hit_bonus, critical_bonus = 0, self.critical_bonus
        for talent in attacker.sheet.applied_talents:
            first_hit_bonus += talent.first_hit_damage(weapon.used_with.name, sighting.distance)
            critical_bonus += talent.critical_inflicted()
        return Strike(
            Source(attacker.name, weapon.name),
            weapon,
            fight.setting.rules,
            pool,
            usual_plan(weapon) if self.spend is None else self.spend,
            fight.time,
            fight.time,
            base_damage(attacker, weapon),
            scale_of(weapon, attacker.sheet) is Scale.PLANETARY,
            self.stun,
            self.zone,
            first_hit_bonus,
            self.damage_bonus,
            critical_bonus,
            (self.sunder or usual_item(sighting.target)) if weapon.sunders else "",
            self.targets[0] if len(self.targets) == 1 else "",
        )

    def _shot(self, fight: Fight[Sheet], strike: Strike, sighting: Sighting) -> Shot:
        combatants, first = fight.combatants, self.targets[0]
        caught = self._caught(fight) if strike.weapon.splashes else []
        ally = self._ally_beside(fight, first) if sighting.beside_ally else None
        return Shot(
            strike,
            tuple([Target.of(combatants[name], strike, fight) for name in self.targets]),
            tuple([Target.of(each, strike, fight) for each in caught]),
            ally and Target.of(ally, strike, fight),
            self.auto_fire or strike.weapon.always_auto_fires,
            self.spare_friends and any(each.side == combatants[self.attacker].side for each in caught),
            sunder_steps(sighting.target, strike.item) if strike.weapon.sunders else 0,
            tuple(map(self.targets.index, self.place)),
            self.threat,
        )

    def _caught(self, fight: Fight[Sheet]) -> list[Fighter]:
        """Everyone around the first target, who is the attacker too if it is engaged."""
        first = self.targets[0]
        names = [name for name in engaged_with(fight, first) if name != self.attacker]
        names += [self.attacker] if self.distance(fight, first) == ENGAGED else []
        return [fight.combatants[name] for name in dict.fromkeys([*names, *self.enclosed]) if name != first]


def base_damage(attacker: Fighter, weapon: Weapon) -> int:
    brawn = characteristic(attacker, Characteristic.BRAWN) if weapon.adds_brawn else 0
    return max(0, weapon.base_damage + brawn)


def usual_item(target: Fighter) -> str:
    """What it holds, or else the first thing that it carries."""
    weapon = target.weapon()
    return weapon.name if weapon else next(iter(target.sheet.items), "")


def sunder_steps(target: Fighter, item: str) -> int:
    weapon = target.weapon(item)
    if not item or (weapon and any(quality.shrugs_off_sunder for quality in weapon.traits)):
        return 0
    return DESTROYED - wear(target, item)


def _explain(attacker: Fighter, weapon: Weapon, target: Fighter, pool: Pool, chance: Chance) -> None:
    if weapon.used_with.name not in COMBAT:
        template = "{skill} is not a combat skill: its difficulty is taken from the range"
        chance.ruling("Skill", template, shows=(), skill=weapon.used_with.name)
    for each in (attacker, target):
        if each.sheet.other_talents:
            talents = listed(each.sheet.other_talents)
            chance.ignore(
                "Talents", "{who}'s {talents}: not applied", shows=each.name, who=each.name, talents=talents
            )
    item = usual_item(target)
    if weapon.sunders and item and not wear(target, item) and not sunder_steps(target, item):
        chance.ignore("Sunder", "{item} cannot be sundered: Cortosis", shows=target.name, item=item)
    chance.note("Pool", "{pool} ({letters})", shows=attacker.name, pool=pool, letters=pool.letters or "none")
