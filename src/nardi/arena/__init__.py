"""Matches played through a server: tables, clocks, checkable dice, coins, ratings and tournaments."""
