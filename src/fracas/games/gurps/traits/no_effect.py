"""Names of traits that do nothing in a fight. Knowing them keeps the reminders few."""

import re

from fracas.core.names import name_key

_NAMES_BY_REASON = {
    "It bears on talk, reputation or money.": """
        Appearance, Attractive, Beautiful, Handsome, Ugly, Unattractive, Hideous, Monstrous, Charisma,
        Voice, Disturbing Voice, Penetrating Voice, Stuttering, Mute, Cannot Speak, Social Stigma,
        Social Regard, Status, Rank, Military Rank, Reputation, Wealth, Wealthy, Very Wealthy, Filthy Rich,
        Comfortable Wealth, Struggling, Poor, Dead Broke, Debt, Independent Income, Signature Gear, Contact,
        Contact Group, Contacts, Ally, Allies, Patron, Enemy, Enemies, Dependent, Duty, Secret,
        Secret Identity, Legal Enforcement Powers, Clerical Investment, Claim to Hospitality, Language,
        Language Talent, Cultural Familiarity, Cultural Adaptability, Odious Personal Habit,
        Odious Racial Habit, Bad Smell, Frightens Animals, Empathy, Animal Empathy, Plant Empathy,
        Spirit Empathy, Low Empathy, Oblivious, Clueless, Shyness, Fashion Sense, Unnatural Features,
        Supernatural Features, Mimicry, Speak With Animals, Speak With Plants, Illiteracy, Innumerate,
        Low TL, High TL, Unusual Background, Honest Face, Easy to Read
    """,
    "It is a matter of character, which its player acts out.": """
        Automaton, Wild Animal, Domestic Animal, Bestial, Bad Temper, Bloodlust, Bully, Callous, Charitable,
        Chummy, Gregarious, Code of Honor, Compulsive Behavior, Compulsive Carousing, Compulsive Gambling,
        Compulsive Generosity, Compulsive Lying, Compulsive Spending, Compulsive Vowing, Curious, Delusion,
        Delusions, Disciplines of Faith, Fanaticism, Gluttony, Greed, Gullibility, Hidebound, Honesty,
        Impulsiveness, Incurious, Intolerance, Jealousy, Kleptomania, Laziness, Lecherousness, Loner,
        Megalomania, Miserliness, No Sense of Humor, Obsession, Overconfidence, Paranoia, Pyromania,
        Reprogrammable, Sadism, Selfish, Selfless, Sense of Duty, Slave Mentality, Stubbornness, Trickster,
        Truthfulness, Uncontrollable Appetite, Vow, Workaholic, Xenophilia, Absent-Mindedness, Alcoholism,
        Addiction, Amnesia, Attentive, Careful, Humble, Proud, Dull, Responsive, Broad-Minded, Imaginative,
        Nosy, Staid, Uncongenial, Quirk
    """,
    "It bears on learning, or on skills whose levels the sheet gives.": """
        Talent, Eidetic Memory, Photographic Memory, Cannot Learn, Single-Minded, Versatile, Intuition,
        Common Sense, Lightning Calculator, Absolute Direction, Absolute Timing, Taboo Trait,
        High Manual Dexterity, Ham-Fisted, Flexibility, Double-Jointed, Outdoorsman, Animal Friend,
        Green Thumb, Healer, Artificer, Smooth Operator, Musical Ability, Born War-Leader, Gadgeteer,
        Elven Gear, Dwarven Gear
    """,
    "It bears on travel, rest or upkeep.": """
        Doesn't Eat or Drink, Doesn't Sleep, Less Sleep, Light Sleeper, Deep Sleeper, Insomniac, Nightmares,
        Sleepy, Unaging, Longevity, Extended Lifespan, Short Lifespan, Sterile, Universal Digestion,
        Cast Iron Stomach, Restricted Diet, Reduced Consumption, Increased Consumption,
        Temperature Tolerance, Cold-Blooded, Pressure Support, Vacuum Support, Radiation Tolerance, Gills,
        Amphibious, Aquatic, Cannot Float, Breath-Holding, Terrain Adaptation, Brachiator, Rapid Healing,
        Very Rapid Healing, Slow Healing, Unhealing, Regrowth, Recovery, Affected by Magnetism,
        Affected by Rust, Fur, Scales, Feathers, Nocturnal, Alcohol Tolerance, Motion Sickness, Payload,
        Lifting ST, Post-Combat Shakes
    """,
    "It bears on hiding and noticing, before a fight starts.": """
        Acute Hearing, Acute Vision, Acute Taste and Smell, Acute Touch, Acute Detect, Discriminatory Smell,
        Discriminatory Hearing, Discriminatory Taste, Subsonic Hearing, Ultrahearing, Parabolic Hearing,
        Directional Hearing, Hard of Hearing, Deafness, No Sense of Smell/Taste, Colorblindness, Detect,
        Danger Sense, Silence, Chameleon, Microscopic Vision
    """,
    "It bears on fear or on the will, which Fracas does not roll for.": """
        Unfazeable, Fearlessness, Fearfulness, Indomitable
    """,
    "It describes a body whose weapons and hit locations the sheet gives.": """
        Feature, Quadruped, Vermiform, Horizontal, Semi-Upright, Extra Legs, No Fine Manipulators,
        No Manipulators, Claws, Blunt Claws, Sharp Claws, Talons, Long Talons, Hooves, Teeth, Sharp Teeth,
        Fangs, Sharp Beak, Natural Attacks
    """,
}
_CHANGED_SCORE = re.compile(
    r"(?:increased|decreased|extra|fewer|reduced)(?:st|dx|iq|ht|dex|int|hea|wil|per|basic|hit|fat)"
)
_REASONS = {name_key(name): reason for reason, names in _NAMES_BY_REASON.items() for name in names.split(",")}


def why_no_effect(name: str) -> str | None:
    """`name` has no rank or detail. GCS also writes `Teeth, Sharp`."""
    return _REASONS.get(name_key(name.partition(",")[0].replace("&", "and")))


def changes_a_score(name: str) -> bool:
    """Whether it is one such as `Increased Strength` or `Extra Hit Points`."""
    return bool(_CHANGED_SCORE.match(name_key(name)))
