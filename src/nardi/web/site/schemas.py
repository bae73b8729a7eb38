"""The site's health."""

from typing import Literal

from nardi.arena.engine_pool import EngineStatus
from nardi.web.schemas import ResponseModel


class EngineStatusResponse(ResponseModel):
    status: EngineStatus
    """`compiling` happens once after an install and deserves a notice; `loading` is brief."""


class HealthResponse(ResponseModel):
    status: Literal["ok"]
    version: str
    engine: EngineStatus
