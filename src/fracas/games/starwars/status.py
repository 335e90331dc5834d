"""The lines under a combatant's name, and the counters that the game master can set."""

from collections.abc import Iterator

from fracas.core.spec import reading_with
from fracas.core.traits import Status, TraitStatus
from fracas.core.wording import as_words, counted, listed
from fracas.games.starwars import crew, state
from fracas.games.starwars.criticals.roll import suffered
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.terms import WEAR_STEPS, Zone
from fracas.games.starwars.traits.attachments import BookAttachment
from fracas.games.starwars.traits.hooks import Protection
from fracas.games.starwars.traits.passive import Superior
from fracas.games.starwars.traits.reading import find_quality, separated, split_rating
from fracas.games.starwars.weapons import readiness
from fracas.games.starwars.weapons.attachments import FittedAttachment
from fracas.games.starwars.weapons.model import Item, Weapon
from fracas.games.starwars.weapons.mods import TalentMod


def public_status(fighter: Fighter) -> Iterator[str]:
    if fighter.sheet.minion:
        yield f"{state.members(fighter)} of {fighter.sheet.count} standing"


def status(fighter: Fighter) -> Iterator[str]:
    sheet, values = fighter.sheet, fighter.values
    yield from public_status(fighter)
    if sheet.vehicle:
        zones = ", ".join(f"{zone} {state.shields(fighter, zone)}" for zone in Zone)
        yield f"armor {state.soak(fighter)}; defense {zones}; top speed {state.top_speed(fighter)}"
        if fighter.has(crew.CREWED):
            yield f"speed {crew.speed(fighter)}"
    elif sheet.armor and sheet.armor.encumbrance:
        yield f"{sheet.armor.name}: encumbrance {sheet.armor.protection.encumbrance}"
    if sheet.weapons and not sheet.vehicle and not fighter.weapon() and not sheet.off_hand:
        yield "empty-handed"
    for weapon in sheet.weapons:
        if facts := ", ".join(_weapon_facts(fighter, weapon)):
            yield f"{weapon.name}: {facts}"
    yield from (f"{item}: {_worn(fighter, item)}" for item in sheet.gear if state.wear(fighter, item))
    if values[state.CRITICALS]:
        names = ", ".join(name + f" x{n}" * (n > 1) for name, n in suffered(fighter).items())
        yield counted(values[state.CRITICALS], "critical") + (f": {names}" if names else "")
    yield from _resources(fighter)
    if values[state.AIM]:
        yield f"aim {values[state.AIM]}"
    if values[state.MANEUVERS]:
        yield f"{counted(values[state.MANEUVERS], 'maneuver')} taken"
    for key, count in values.items():
        if key.startswith(state.NEXT_CHECK):
            yield f"next check: {count:+} {as_words(key.removeprefix(state.NEXT_CHECK))}"


def _resources(fighter: Fighter) -> Iterator[str]:
    if fighter.sheet.stimpack_count:
        yield counted(state.stimpacks_left(fighter), "stimpack")
    if fighter.sheet.repair_patch_count:
        yield counted(state.repair_patches_left(fighter), "repair patch", "repair patches")
    if fighter.sheet.force_dice:
        yield f"Force rating {fighter.sheet.force_dice}"
    if fighter.values[state.CONFLICT]:
        yield f"{fighter.values[state.CONFLICT]} Conflict"


def counters(sheet: Sheet) -> Iterator[tuple[str, str]]:
    yield state.CRITICALS, "criticals suffered, each adding 10 to the next"
    yield state.AIM, "maneuvers spent aiming"
    yield state.MANEUVERS, "maneuvers taken this turn"
    yield state.FREE_MANEUVERS, "more free maneuvers this turn"
    if sheet.force_dice:
        yield state.CONFLICT, "Conflict, from dark pips"
    if sheet.stimpack_count:
        yield state.STIMPACKS_USED, "stimpacks that it has used up"
    if sheet.repair_patch_count:
        yield state.REPAIR_PATCHES_USED, "repair patches that it has used up"
    if not sheet.vehicle:
        yield state.DOSES, "stimpacks or repair patches that it has had today"
    for change in ("boost", "setback", "difficulty", "upgrade", "upgrade_difficulty"):
        yield state.NEXT_CHECK + change, f"{as_words(change)} on its next check"
    for weapon in sheet.weapons:
        if weapon.magazine:
            yield state.SHOTS + weapon.name, "attacks since it was loaded"
        if weapon.ammo is not None:
            yield state.AMMO_USED + weapon.name, "rounds of ammunition used"
        if weapon.preparations:
            yield state.PREPARED + weapon.name, "maneuvers spent preparing it"
        yield state.EMPTY + weapon.name, "1 if it has run out, as by a Despair"
    for item in sheet.items:
        yield state.WEAR + item, "steps of damage: 1 minor, 2 moderate, 3 major, 4 destroyed"
    if sheet.vehicle:
        yield state.ARMOR_LOST, "armor lost"
        yield state.SPEED, "its speed, while it has a crew"
        yield state.SPEED_LOST, "top speed lost"
        yield from ((state.SHIELDS_LOST + zone, "defense lost in that zone") for zone in Zone)


def _weapon_facts(fighter: Fighter, weapon: Weapon) -> Iterator[str]:
    if weapon is fighter.weapon() and not fighter.sheet.vehicle:
        yield "in hand"
    elif weapon.name == fighter.sheet.off_hand_item:
        yield "in the other hand"
    if state.wear(fighter, weapon.name):
        yield _worn(fighter, weapon.name)
    if readiness.must_reload(fighter, weapon):
        yield "needs reloading"
    elif weapon.magazine:
        yield f"{weapon.magazine - fighter.values[state.SHOTS + weapon.name]} of {weapon.magazine} shots"
    if (rounds := readiness.rounds_left(fighter, weapon)) is not None:
        yield f"{counted(rounds, 'round')} in all"
    if left := readiness.preparations_left(fighter, weapon):
        yield f"{counted(left, 'maneuver')} to prepare"
    if ready := readiness.ready_in_round(fighter, weapon):
        yield f"ready in round {ready}"


def _worn(fighter: Fighter, item: str) -> str:
    steps = state.wear(fighter, item)
    return WEAR_STEPS[steps] + " damage" * (steps < state.DESTROYED)


def trait_statuses(fighter: Fighter) -> Iterator[TraitStatus]:
    sheet = fighter.sheet
    for entry in sheet.talent_entries:
        if entry.includes and not entry.talent:
            plain = entry.includes[0]
            if plain.status_for(sheet) in (Status.REMINDER, Status.NO_EFFECT):
                yield TraitStatus.of(entry.text, None)
            else:
                note = f"{plain.name} is counted, but not {entry.not_applied}."
                yield TraitStatus(entry.text, Status.PARTIAL, note)
        elif entry.talent and (status := entry.talent.status_for(sheet)) is not entry.talent.status:
            yield TraitStatus(entry.text, status, entry.talent.note_for(sheet))
        else:
            yield TraitStatus.of(entry.text, entry.talent)
    if sheet.adversary:
        yield TraitStatus(f"Adversary {sheet.adversary}", Status.APPLIED)
    for item in sheet.equipment:
        with reading_with(sheet.known_traits):
            statuses = [
                _quality_status(text, item, sheet)
                for text in separated((*item.qualities, *item.other_qualities))
            ]
        yield from filter(None, statuses)
        yield from (_attachment_status(each, item, sheet) for each in item.fitted)
    for weapon in sheet.weapons:
        if reason := readiness.why_unusable(fighter, weapon):
            yield TraitStatus(weapon.name, Status.REMINDER, reason)


def _attachment_status(attachment: FittedAttachment, item: Item, sheet: Sheet) -> TraitStatus:
    status = attachment.status(_in_totals(attachment, item, sheet))
    given = [
        mod.talent.name for _, mod in attachment.mods if isinstance(mod, TalentMod) and not item.keeps(mod)
    ]
    if given and item is not sheet.armor and len(sheet.weapons) > 1:
        note = (
            f"Fracas gives {listed(given)} with any weapon, though only {item.name} has that. {status.note}"
        )
        return TraitStatus(attachment.name, Status.PARTIAL, note.strip())
    return status


def _in_totals(attachment: FittedAttachment, item: Item, sheet: Sheet) -> bool:
    """Whether all that it changes is the armor's soak, which a stated soak has already."""
    return (
        item is sheet.armor
        and sheet.soak is not None
        and all(mod[0] in ("soak", "encumbrance", Superior) for _, mod in attachment.changes)
    )


def _quality_status(text: str, item: Item, sheet: Sheet) -> TraitStatus | None:
    """An attachment from the books has none here, since it is listed with the other attachments."""
    quality = find_quality(split_rating(text)[0])
    if quality and issubclass(quality, BookAttachment):
        return None
    if quality is None:
        return TraitStatus.of(text, None)
    its = quality(1)
    if item is sheet.armor and not quality.fits_armor:
        return TraitStatus(text, Status.NO_EFFECT, "It does nothing on armor.")
    plain = Protection(1, 1, 1)
    in_soak = item is sheet.armor and sheet.soak is not None and its.on_armor(plain).soak != plain.soak
    if in_soak or (sheet.defense_includes_gear and (its.melee_defense() or its.ranged_defense())):
        return TraitStatus(text, Status.INCLUDED)
    return TraitStatus.of(text, quality)
