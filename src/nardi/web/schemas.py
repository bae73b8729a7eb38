"""The base classes of requests and responses, and the response that says why one failed."""

from pydantic import BaseModel, ConfigDict, with_config
from typing_extensions import TypedDict

from nardi.arena.errors import ErrorCode
from nardi.rules.errors import Flaw, Reason


class RequestModel(BaseModel):
    """From the browser. An unknown field or a value of the wrong type is refused."""

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid", strict=True)


class ResponseModel(BaseModel):
    """From the server. Every field is always present, null where it does not apply."""

    model_config = ConfigDict(
        use_attribute_docstrings=True, from_attributes=True, json_schema_serialization_defaults_required=True
    )


@with_config(ConfigDict(use_attribute_docstrings=True))
class ResponseDict(TypedDict):
    """A response, or part of one, that is built at every move. Unlike a model, it is not validated."""


class Problem(ResponseModel):
    """The body of every failed API request, and the refusal of a socket's action."""

    code: Reason | ErrorCode
    error: str
    """In English. For `invalid` it names the cause."""
    flaw: Flaw | None = None
    """For `invalid`, the cause as a code to translate, where it is a common one."""
    values: dict[str, int | str] = {}
    """What the text of the code or the flaw mentions, such as a line's number."""
