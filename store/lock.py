"""Lets one run at a time write to an output folder."""

import getpass
import json
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from litsift.articles.errors import LitsiftError
from litsift.store.jsonl import json_line
from litsift.store.output import OutputFolder
from litsift.store.runs import now

_PATIENCE_SECONDS = 1  # `status` takes the lock for an instant, to see whether it is free


@contextmanager
def hold(folder: OutputFolder, command: str) -> Iterator[None]:
    """The operating system keeps the lock, so it ends with its process, however that ends."""
    lock = FileLock(folder.path("lock"))
    try:
        lock.acquire(timeout=_PATIENCE_SECONDS)
    except Timeout:
        raise LitsiftError(
            f"{folder.location} is in use by {_described(folder)}."
            " Wait for it to end, or choose another output folder."
        ) from None
    try:
        who = {"command": command, "user": _user(), "host": socket.gethostname()}
        folder.storage.write(_note(folder), json_line(who | {"pid": os.getpid(), "since": now()}))
        yield
    finally:
        folder.storage.delete(_note(folder))
        lock.release()


def holder(folder: OutputFolder) -> str | None:
    """Who holds the folder now, in words."""
    if not folder.storage.stat(_note(folder)):
        return None
    try:
        with FileLock(folder.path("lock"), timeout=0):
            return None
    except (Timeout, PermissionError):
        return _described(folder)


def _note(folder: OutputFolder) -> str:
    return folder.path("lock.json")


def _described(folder: OutputFolder) -> str:
    try:
        who = json.loads(folder.storage.read(_note(folder)))
    except FileNotFoundError:
        return "another litsift process"
    return "'litsift {command}' (process {pid} of {user} on {host}, since {since})".format(**who)


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # containers often run under a user id that has no name
        return "an unnamed user"
