"""Reads the package's TOML files into validated models."""

import tomllib
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict

FOLDER = Path(__file__).parent


class TomlModel(BaseModel):
    """A frozen model that refuses unknown fields, so that a misspelt one cannot silently change a lesson."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.model_validate(tomllib.loads(path.read_text("utf-8")))
