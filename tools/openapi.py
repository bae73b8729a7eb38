"""Prints the API's OpenAPI document, from which `npm run types` generates the browser's types."""

import json
import tempfile
from contextlib import closing
from pathlib import Path

from nardi.web.app import create_app

with tempfile.TemporaryDirectory() as folder:
    app = create_app(Path(folder))
    with closing(app.state.services.database):
        print(json.dumps(app.openapi()))
