"""All that can be done in a fight besides attacking."""

from fracas.games.besm.deeds.care import Check, CureEffect, Heal, PassTime
from fracas.games.besm.deeds.footwork import Climb, CloseIn, FendOff, Move, Stand
from fracas.games.besm.deeds.gear import ClearJam, ForceField, PickUp, Prepare, Reload
from fracas.games.besm.deeds.hazards import Expose, SetTrap, SpringTrap, Touch
from fracas.games.besm.deeds.objects import BreakFree, Intercept

DEEDS = (
    *(Move, Stand, Climb, CloseIn, FendOff),
    *(Reload, Prepare, ClearJam, PickUp, ForceField),
    *(BreakFree, Intercept),
    *(Touch, SetTrap, SpringTrap, Expose),
    *(Check, Heal, CureEffect, PassTime),
)
