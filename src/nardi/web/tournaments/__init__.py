"""Tournaments and club nights."""
