"""All that can be done in a fight besides attacking."""

from fracas.games.besm.actions.attributes import MeetBane, Reflect, UseHealing
from fracas.games.besm.actions.care import CureEffect, RestoreHealth
from fracas.games.besm.actions.check import Check
from fracas.games.besm.actions.gear import ClearJam, ForceField, PickUp, Prepare, Reload
from fracas.games.besm.actions.gm import PassTime
from fracas.games.besm.actions.hazards import Expose, SetTrap, SpringTrap, Touch
from fracas.games.besm.actions.movement import Climb, CloseIn, FendOff, Move, Stand
from fracas.games.besm.actions.objects import BreakFree, Intercept
from fracas.games.besm.actions.use import UseCharacterTrait

OTHER_ACTIONS = (
    *(Move, Stand, Climb, CloseIn, FendOff),
    *(Reload, Prepare, ClearJam, PickUp, ForceField),
    *(BreakFree, Intercept),
    *(Touch, SetTrap, SpringTrap, Expose),
    *(UseHealing, Reflect, MeetBane),
    *(UseCharacterTrait, Check, RestoreHealth, CureEffect, PassTime),
)
