"""The commands that read match files."""

from collections.abc import Callable

from nardi.cli.files.analyse import analyse
from nardi.cli.files.check import check
from nardi.cli.files.convert import convert

COMMANDS: tuple[Callable[..., None], ...] = (analyse, check, convert)
