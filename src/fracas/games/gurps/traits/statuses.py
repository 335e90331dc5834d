"""What Fracas does with each trait of a sheet and of its weapons."""

from collections.abc import Iterator

from fracas.core.names import name_key
from fracas.core.traits import Status, TraitStatus
from fracas.core.wording import as_words
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.traits.hooks import (
    CharacterTrait,
    Enhancement,
    GurpsCondition,
    UnknownCondition,
    condition_class,
)
from fracas.games.gurps.traits.listed import bare_name
from fracas.games.gurps.traits.no_effect import changes_a_score, why_no_effect
from fracas.games.gurps.weapons.damage_line import LEFT_TO_GM
from fracas.games.gurps.weapons.profile import WeaponProfile, unusable


def trait_statuses(sheet: Sheet) -> Iterator[TraitStatus]:
    yield from (each.status(sheet.known_traits.of(CharacterTrait)) for each in sheet.listed_traits)
    yield from (
        TraitStatus(text, Status.INCLUDED, _what_includes(text, sheet)) for text in sheet.included_traits
    )
    yield from dict.fromkeys(status for profile in sheet.profiles for status in _of_weapon(profile))


def _what_includes(text: str, sheet: Sheet) -> str:
    """A trait that Fracas can apply has a summary of its own. This says what any other is."""
    name = bare_name(text)
    if sheet.known_traits.find(CharacterTrait, name):
        return ""
    if any(name_key(bare_name(each.name)) == name_key(name) for each in sheet.weapons):
        return "It is an attack, and is among its weapons."
    if changes_a_score(name):
        return "It raises or lowers an attribute or a secondary characteristic."
    return why_no_effect(name) or ""


def _of_weapon(profile: WeaponProfile) -> Iterator[TraitStatus]:
    weapon, registry = profile.weapon, profile.weapon.known_traits
    if reason := unusable(profile):
        yield TraitStatus(profile.name, Status.REMINDER, reason)
    named = [each.trait for each in weapon.listed_traits]
    for trait in profile.traits():
        if trait not in named:
            name, rank, detail = trait.use()
            yield TraitStatus.of(f"{name} {detail if rank is None else rank}".strip(), type(trait))
    yield from (each.status(registry.of(Enhancement)) for each in weapon.listed_traits)
    if profile.shape and profile.fire.rate > 1:
        yield TraitStatus(profile.name, Status.PARTIAL, "An area weapon fires only one shot in an attack.")
    for modifier in profile.damage.modifiers if profile.damage else ():
        if modifier in LEFT_TO_GM:
            yield TraitStatus(LEFT_TO_GM[modifier], Status.REMINDER, "Its side effects are not applied.")
    for part in filter(None, (profile, profile.follow_up, profile.linked)):
        for effect in filter(
            None, (part.resistible.effect if part.resistible else None, part.weapon.side_effect)
        ):
            yield from _of_effect(effect, condition_class(registry, effect))


def _of_effect(name: str, effect: type[GurpsCondition]) -> Iterator[TraitStatus]:
    does_nothing = effect is UnknownCondition or effect.status is Status.REMINDER
    if (left := effect.left_to_gm or effect.not_applied) or does_nothing:
        yield TraitStatus(
            f"effect {as_words(name)}", Status.REMINDER if does_nothing else Status.PARTIAL, left
        )
