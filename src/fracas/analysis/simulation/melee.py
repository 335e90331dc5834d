from fracas.analysis.simulation.simulated_fight import Ending
from fracas.analysis.simulation.simulated_fight import HarmSource as Blame  # OLD-NAME

__all__ = ["Blame", "Ending"]
