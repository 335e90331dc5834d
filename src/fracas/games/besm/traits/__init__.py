"""Every enhancement and limiter. A named class in one of these modules is all that a new one needs."""

from fracas.games.besm.traits import (
    accuracy,
    afflictions,
    aftermath,
    delivery,
    extent,
    potency,
    refereed,
    upkeep,
)
from fracas.games.besm.traits.hooks import WeaponTrait

TRAITS: tuple[type[WeaponTrait], ...] = tuple(
    sorted(
        {
            found
            for module in (accuracy, afflictions, aftermath, delivery, extent, potency, refereed, upkeep)
            for found in vars(module).values()
            if isinstance(found, type) and issubclass(found, WeaponTrait) and hasattr(found, "name")
        },
        key=lambda trait: (trait.kind, trait.name),
    )
)

NEEDS = {option: trait.name for trait in TRAITS for option in trait.allows}
"""The trait that each special field of an attack needs."""
