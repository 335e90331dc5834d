"""A combatant as the scenario gives it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, PlainValidator, model_validator

from fracas.core.combatant import Combatant, Sheet
from fracas.core.errors import AmbiguousInput, InvalidInput
from fracas.core.names import name_key
from fracas.core.spec import Amount, LenientEnum, Modifier, Rank
from fracas.games.counts.armor import ARMORS, Armor, ArmorTable, Shield, ShieldTable, read_armor, read_shield
from fracas.games.counts.traits.hooks import Property
from fracas.games.counts.weapons.model import UNARMED, Weapon
from fracas.games.counts.weapons.properties import property_warnings
from fracas.games.counts.weapons.statline import WeaponTable, read_weapon

PAIN = "pain"
_USUAL_PROWESS = 10


class DefensiveManeuver(LenientEnum):
    """A Defensive Maneuver, or the lack of one."""

    NONE = "none"
    ACTIVE = "active"
    SHIELDWORK = "shieldwork"


_Weapon = Annotated[Weapon, PlainValidator(read_weapon, json_schema_input_type=str | WeaponTable)]
_Armor = Annotated[Armor, PlainValidator(read_armor, json_schema_input_type=str | ArmorTable)]
_Shield = Annotated[Shield | None, PlainValidator(read_shield, json_schema_input_type=str | ShieldTable)]


class CountsSheet(Sheet):
    weapons: tuple[_Weapon, ...] = ()
    """Names from the table ("spear"), stat lines or tables. The first is in hand."""
    prowess: Rank = 0
    """Skill at fighting, normally 0 to 10. Both Offense and Defense start from it."""
    armor: _Armor = Field(default_factory=lambda: ARMORS["none"])
    """None, padded, leather, mail, partial plate or plate; or a table of protection and bulk."""
    protection: Rank = 0
    """Protection beyond the armor's, from esoteric powers."""
    shield: _Shield = None
    """Buckler, targe, round or kite; or a table of name, bonus and bulk."""
    defense_bonus: Modifier = 0
    """Added to Defense against every attack, as for special armor."""
    bulk: Rank = 0
    """Bulk besides armor and shield, such as a kit's."""
    defends: DefensiveManeuver = DefensiveManeuver.NONE
    """The Defensive Maneuver that it makes where neither the attack nor its player says."""
    pain: Amount = 0
    """The Pain that it starts with."""
    pain_limit: Annotated[Amount, Field(ge=1)] | None = None
    """A house rule that stands in for Test Your Mettle: it is out of the fight on reaching this much Pain."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.defends is DefensiveManeuver.SHIELDWORK and not self.shield:
            raise InvalidInput("Shieldwork needs a shield. Add one, or choose active.", field="defends")
        named: dict[str, Weapon] = {}
        for weapon in self.weapons:
            if named.setdefault(name_key(weapon.name), weapon) != weapon:
                raise AmbiguousInput(f'two different weapons are called "{weapon.name}". Rename one.')
        return self

    @cached_property
    def weapons_by_name(self) -> dict[str, Weapon]:
        """Its weapons by name, then the unarmed attacks."""
        own = {name_key(weapon.name) for weapon in self.weapons}
        unarmed = [weapon for weapon in UNARMED if weapon.name not in own]
        return {weapon.name: weapon for weapon in (*self.weapons, *unarmed)}

    @property
    def total_bulk(self) -> int:
        return self.armor.bulk + (self.shield.bulk if self.shield else 0) + self.bulk

    @property
    def total_protection(self) -> int:
        return self.armor.protection + self.protection

    def warnings(self) -> Iterator[str]:
        if self.prowess > _USUAL_PROWESS:
            yield f"Prowess is normally {_USUAL_PROWESS} at most, and this is {self.prowess}."
        for weapon in self.weapons:
            yield from property_warnings(weapon, self.known_traits.of(Property))


CountsCombatant = Combatant[CountsSheet]


def wielded(fighter: CountsCombatant, name: str | None = None) -> Weapon:
    """The weapon of that name, or by default the one in hand. Empty hands punch."""
    if name is not None:
        return fighter.sheet.weapons_by_name[name]
    weapon: Weapon | None = fighter.weapon()
    return weapon or UNARMED[0]
