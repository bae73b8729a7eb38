"""Matches played through a server: seats, checkable dice and the computer's turns."""
