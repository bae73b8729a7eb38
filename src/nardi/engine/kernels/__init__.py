"""The code that Numba compiles. It checks no bounds, so pass it only arrays from `nardi.engine.arrays`."""
