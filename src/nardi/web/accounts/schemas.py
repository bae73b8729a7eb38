"""Names and passwords."""

from pydantic import Field

from nardi.web.schemas import RequestModel, ResponseModel


class NameRequest(RequestModel):
    name: str = Field(max_length=200)
    """1 to 40 characters, in any script."""


class CredentialsRequest(NameRequest):
    password: str = Field(max_length=1024)
    """A new one needs 8 characters. Over plain HTTP from another device, it must be the page's passphrase."""


class PasswordChangeRequest(RequestModel):
    old: str = Field(max_length=1024)
    new: str = Field(max_length=1024)


class PersonResponse(ResponseModel):
    id: str
    name: str | None
    account: bool
    """False for a guest, whose name others may share: mark it."""
