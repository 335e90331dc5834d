from fracas.analysis.simulation.setup import SimulationSetup as Arena  # OLD-NAME

__all__ = ["Arena"]
