"""Simulation: millions of rounds, with error bars. docs/simulation.md is the guide.

Importing this loads no Numba. Only playing a chart does.
"""

from upcard.simulation.result import Simulation
from upcard.simulation.run import Interrupted, simulate

__all__ = ["Interrupted", "Simulation", "simulate"]
