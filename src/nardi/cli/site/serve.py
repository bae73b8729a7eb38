"""`nardi serve`"""

from pathlib import Path
from typing import Annotated

import typer


def serve(
    port: Annotated[int, typer.Option(metavar="N", help="The port to listen on; 0 picks a free one.")] = 6565,
    host: Annotated[
        str, typer.Option(metavar="H", help="The address to listen on; 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    data: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="The folder for games.", show_default="your user data folder"),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
) -> None:
    """Play in the browser."""
    from platformdirs import user_data_path

    from nardi.web.server import run

    folder = Path(data).expanduser() if data else user_data_path("nardi", appauthor=False)
    run(host, port, folder, open_browser=not no_browser)
