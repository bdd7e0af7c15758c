"""Errors whose message is written for the user: the file, the cause and the remedy."""

from typing import Literal

Refusal = Literal[
    "no_text", "no_full_text", "unsupported", "encrypted", "too_large", "timeout", "unreadable"
]


class LitsiftError(Exception):
    """The work cannot go on. The command line prints the message and exits with 1."""


class UsageError(LitsiftError):
    """A wrong path, option or settings file. The command line exits with 2."""


class DocumentError(LitsiftError):
    """One file gives no article. In a run this becomes its status, and the run goes on."""

    def __init__(self, status: Refusal, reason: str) -> None:
        super().__init__(status, reason)
        self.status: Refusal = status
        self.reason = reason

    def __str__(self) -> str:
        return self.reason
