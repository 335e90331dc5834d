"""The talents that change healing. Their rules are in actions/healing.py."""

from fracas.games.starwars.traits.hooks import Talent


class StimpackSpecialization(Talent):
    """A stimpack that it uses heals 1 more wound per rank."""

    name = "Stimpack Specialization"
    spellings = ("Stimpack Specialisation",)


class RepairPatchSpecialization(Talent):
    """A repair patch that it uses heals 1 more wound per rank."""

    name = "Repair Patch Specialization"
    spellings = ("Repair Patch Specialisation",)


class Surgeon(Talent):
    """Its Medicine check heals 1 more wound per rank."""

    name = "Surgeon"


class Physician(Talent):
    """Its Medicine check heals 1 more strain per rank."""

    name = "Physician"


class HardBoiled(Talent):
    """On the check to recover after a fight, each Advantage heals a wound, up to its ranks."""

    name = "Hard-Boiled"
