"""The compiled code. It checks no bounds: give it only what `nardi.engine.arrays` has built."""
