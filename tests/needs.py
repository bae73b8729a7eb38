"""Marks for tests that need something: a program that may not be installed, or much time."""

import os

import pytest


def missing(reason):
    """Skip the test. In CI, which installs everything, fail it: a skip there would go unnoticed."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def slow(*values):
    """Return a test's parameters, marked so that they are left out unless slow tests are asked for."""
    return pytest.param(*values, marks=pytest.mark.slow)
