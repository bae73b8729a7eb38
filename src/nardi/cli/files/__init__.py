"""The commands that read match files."""

from collections.abc import Callable

COMMANDS: tuple[Callable[..., None], ...] = ()
