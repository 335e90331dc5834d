"""The conditions, by the ids that results and saved fights use."""

BLINDED = "blinded"
BROKEN = "broken"
CONTAGIOUS = "contagious"
CONTINUING = "continuing"
DEAD = "dead"
DEAFENED = "deafened"
DISARMED = "disarmed"
FALLEN = "fallen"
FIELD_OFF = "field_off"
INCAPACITATED = "incapacitated"
INSIDE_REACH = "inside_reach"
IRRITATED = "irritated"
JAMMED = "jammed"
LINGERING = "lingering"
MINDLESS = "mindless"
OVERLOADED = "overloaded"
PARALYSED = "paralysed"
PRONE = "prone"
SURPRISED = "surprised"
TANGLED = "tangled"
TRACKED = "tracked"

LOOSENED = "loosened"
"""The detail of a Tangle that now hinders less."""

WORDS = {
    BLINDED: "is blinded",
    BROKEN: "is broken, with no will to act",
    CONTAGIOUS: "is contagious",
    CONTINUING: "will take more damage",
    DEAD: "is dead",
    DEAFENED: "is deafened",
    DISARMED: "is disarmed",
    FALLEN: "falls into the fissure",
    FIELD_OFF: "has no Force Field up",
    INCAPACITATED: "is incapacitated",
    INSIDE_REACH: "",
    IRRITATED: "is irritated",
    JAMMED: "has a jammed weapon",
    LINGERING: "",
    MINDLESS: "is mindless",
    OVERLOADED: "loses a sense",
    PARALYSED: "is paralysed",
    PRONE: "is prone",
    SURPRISED: "is surprised",
    TANGLED: "is tangled",
    TRACKED: "is tracked by a shot that will return",
}
