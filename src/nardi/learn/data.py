"""Reads the package's TOML files into checked values."""

import tomllib
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict

FOLDER = Path(__file__).parent


class TomlModel(BaseModel):
    """A misspelt field is refused, so that it cannot quietly change what is taught."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.model_validate(tomllib.loads(path.read_text("utf-8")))
