"""A question with no file: `fracas odds starwars --pool yygpp --weapon "Damage 9; Critical 3" --soak 4`."""

from fracas.core import limits
from fracas.core.game import QuickQuestion
from fracas.core.spec import Amount, Data, Rank
from fracas.games.starwars.sheet import USUAL_MINION_THRESHOLD
from fracas.games.starwars.terms import CombatantType, Range
from fracas.games.starwars.weapons.model import Weapon

_USUAL_RANKS = 2


class Quick(QuickQuestion):
    weapon: str = "Damage 0"
    """A stat line, or just its figures: "Damage 9; Critical 3; Pierce 2"."""
    pool: str | None = None
    """The whole pool: y proficiency, g ability, b boost, r challenge, p difficulty, k setback."""
    characteristic: Rank = 3
    """The attacker's, if no pool is given."""
    skill: Rank = _USUAL_RANKS
    """The attacker's ranks, if no pool is given."""
    brawn: Rank | None = None
    """The attacker's, if it differs from the characteristic."""
    range: Range | None = None
    """By default engaged for close combat, and otherwise short."""
    aim: Rank = 0
    """Maneuvers spent aiming."""
    auto_fire: bool = False
    """Use Auto-fire."""
    stun: bool = False
    """Use the Stun Setting."""
    spend: tuple[str, ...] | None = None
    """What to buy, in order: "critical, auto-fire*", "best" or "nothing"."""
    type: CombatantType | None = None
    """The target's. By default a nemesis, or minions if a count is given."""
    soak: Rank = 0
    """The target's soak, or a vehicle's armor."""
    defense: Rank = 0
    """The target's."""
    adversary: Rank = 0
    """The target's ranks."""
    wound_threshold: Amount | None = None
    """The target's, or a vehicle's hull threshold. Left out, no harm brings it down."""
    strain_threshold: Amount | None = None
    """The target's, or a vehicle's system threshold."""
    count: Rank = 1
    """The size of a minion group."""
    criticals: Rank = 0
    """How many the target already has."""
    silhouette: Rank = 1
    """The target's."""
    droid: bool = False
    """Whether the target is a droid."""

    def scenario(self) -> Data:
        attack = self.model_dump(
            mode="json", include={"pool", "range", "aim", "auto_fire", "stun", "spend"}, exclude_defaults=True
        )
        return {"combatants": [self._attacker(), self._target()], "attack": attack}

    def _attacker(self) -> Data:
        weapon = Weapon.of(self.weapon)
        skill = str(weapon.used_with)
        ratings = dict.fromkeys(
            ("brawn", "agility", "intellect", "cunning", "willpower", "presence"), self.characteristic
        )
        # With a whole pool given the skill changes nothing, so its absence is no cause for a warning.
        table = weapon.table() | ({"skill": skill} if self.pool else {})
        return {
            "name": "Attacker",
            **ratings,
            **({} if self.brawn is None else {"brawn": self.brawn}),
            "skills": {skill: self.skill},
            "wound_threshold": limits.AMOUNT.most,
            "weapons": [table],
        }

    def _target(self) -> Data:
        kind = self.type or (CombatantType.MINION if self.count > 1 else CombatantType.NEMESIS)
        usual = USUAL_MINION_THRESHOLD if kind is CombatantType.MINION else limits.AMOUNT.most
        figures = (
            self.soak,
            usual if self.wound_threshold is None else self.wound_threshold,
            limits.AMOUNT.most if self.strain_threshold is None else self.strain_threshold,
        )
        personal = ("soak", "wound_threshold", "strain_threshold")
        keys = (
            ("armor_rating", "hull_threshold", "system_threshold")
            if kind is CombatantType.VEHICLE
            else personal
        )
        return {
            "name": "Target",
            "type": kind.value,
            **dict(zip(keys, figures, strict=True)),
            **dict.fromkeys(("melee_defense", "ranged_defense"), self.defense),
            **self.model_dump(include={"adversary", "count", "criticals", "silhouette", "droid"}),
        }
