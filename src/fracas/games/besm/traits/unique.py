"""Traits that change the Level, and leave the rest to the game master."""

from fracas.core.traits import ANY_RANK
from fracas.games.besm.traits.hooks import Enhancement, Limiter


class Unique(Enhancement):
    """Some ability that no other enhancement gives, at a rank that the game master sets."""

    name = "Unique"
    legal_ranks = ANY_RANK
    detail_hint = "what it does"
    repeats = True
    left_to_gm = "what it does"


class OpenLimiter(Limiter):
    legal_ranks = ANY_RANK
    repeats = True


class UniqueLimiter(OpenLimiter):
    """Some drawback that no other limiter gives. Write Unique after the semicolon, or with a plus sign."""

    name = "Unique Limiter"
    detail_hint = "the drawback"
    left_to_gm = "what the drawback does"


class Assisted(OpenLimiter):
    """Others must help to use it."""

    name = "Assisted"
    left_to_gm = "whether enough helpers are at hand"


class Backlash(OpenLimiter):
    """A failed use can hurt the user."""

    name = "Backlash"
    left_to_gm = "what a failed use does to the user"


class Concentration(OpenLimiter):
    """The user must concentrate on it."""

    name = "Concentration"
    left_to_gm = "what breaks the user's concentration"


class Consumable(OpenLimiter):
    """Each use destroys some material."""

    name = "Consumable"
    left_to_gm = "whether the material is at hand"


class Delay(OpenLimiter):
    """It takes effect some time after use."""

    name = "Delay"
    left_to_gm = "when it takes effect"


class Dependent(OpenLimiter):
    """It works only together with another Attribute."""

    name = "Dependent"
    left_to_gm = "whether the other Attribute is in use"


class Detectable(OpenLimiter):
    """Using it gives the user away."""

    name = "Detectable"
    left_to_gm = "who notices its use"


class Emotional(OpenLimiter):
    """It works only under strong feeling."""

    name = "Emotional"
    left_to_gm = "whether the user is moved enough"


class Environmental(OpenLimiter):
    """It works only in certain surroundings."""

    name = "Environmental"
    left_to_gm = "whether the surroundings suit it"


class Equipment(OpenLimiter):
    """It needs some apparatus."""

    name = "Equipment"
    left_to_gm = "whether the apparatus is at hand"


class Imbue(OpenLimiter):
    """It is granted to others, not used by its owner."""

    name = "Imbue"
    left_to_gm = "who has been granted it"


class Irreversible(OpenLimiter):
    """Its use is hard to undo."""

    name = "Irreversible"
    left_to_gm = "what it takes to undo"


class Localised(OpenLimiter):
    """It covers only part of the body."""

    name = "Localised"
    left_to_gm = "what that part cannot do"


class Maximum(OpenLimiter):
    """It always works at full strength."""

    name = "Maximum"
    left_to_gm = "the harm of never holding back"


class Object(OpenLimiter):
    """It works on an object, not its owner."""

    name = "Object"
    left_to_gm = "what that rules out"


class Permanent(OpenLimiter):
    """It is always on."""

    name = "Permanent"
    left_to_gm = "the trouble of its being always on"


class Recovery(OpenLimiter):
    """It must rest between uses."""

    name = "Recovery"
    left_to_gm = "when it can be used again"


class SemiPermanent(OpenLimiter):
    """It is on unless held back with effort."""

    name = "Semi-Permanent"
    left_to_gm = "the effort of holding it back"


class Unpredictable(OpenLimiter):
    """It does not always do as it is told."""

    name = "Unpredictable"
    left_to_gm = "whether it obeys this time"
