"""The commands that run a site."""

from collections.abc import Callable

from nardi.cli.site.serve import serve

COMMANDS: tuple[Callable[..., None], ...] = (serve,)
