"""Chat."""

from datetime import datetime

from pydantic import Field

from nardi.rules.sides import Side
from nardi.web.schemas import RequestModel, ResponseModel


class SayRequest(RequestModel):
    text: str = Field(min_length=1, max_length=300)
    key: str = Field(pattern=r"^[0-9a-zA-Z]{1,32}$")
    """Random, for each line. A retry sends the same one, and the line is said once."""


class MuteRequest(RequestModel):
    on: bool


class ChatLineResponse(ResponseModel):
    number: int
    side: Side
    text: str
    at: datetime
