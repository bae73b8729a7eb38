"""What a test does when a program that it needs is not installed."""

import os

import pytest


def missing(reason):
    """Skip the test. In CI, which installs everything, fail it: a skip there would go unnoticed."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
