"""Who holds an output folder's lock."""

import contextlib
import getpass
import os
import socket

import psutil

from litsift.articles.errors import LitsiftError
from litsift.store.rows import Row
from litsift.store.runs import now


class InUseError(LitsiftError):
    def __init__(self, folder: str, holder: str, remedy: str = "") -> None:
        remedy = remedy or "Wait for it to end, or choose another output folder."
        super().__init__(f"{folder} is in use by {holder}. {remedy}")


def this_process(command: str) -> Row:
    who = {"command": command, "user": _user(), "host": socket.gethostname()}
    return who | {"machine": _machine(), "pid": os.getpid(), "since": now()}


def described(who: Row) -> str:
    return "'litsift {command}' (process {pid} of {user} on {host}, since {since})".format(**who)


def has_died(who: Row) -> bool:
    """False also when we cannot know, as for a process on another machine."""
    if (who["host"], who["machine"]) != (socket.gethostname(), _machine()):
        return False
    with contextlib.suppress(psutil.AccessDenied):
        try:
            return psutil.Process(who["pid"]).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True
    return False


def _machine() -> str:
    """Where a process id holds: machines and containers can share a host name."""
    with contextlib.suppress(OSError), open("/proc/sys/kernel/random/boot_id") as boot:
        return f"{boot.read().strip()} {os.readlink('/proc/self/ns/pid')}"
    return str(round(psutil.boot_time()))


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # containers often run under a user id that has no name
        return "an unnamed user"
