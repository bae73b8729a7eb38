"""Reads and writes match files, and draws positions.

A reader turns a file into a `ScoreSheet`. `rule_choice` picks the rules, and `replay` plays the sheet out
to make a `Record`. A writer turns a `Record` into a file. `files` is the entry point for both.
"""
