"""The child process behind `IsolatedParser`: pickled requests in, pickled answers out."""

import ctypes
import gc
import math
import os
import pickle
import signal
import sys

from litsift.articles.errors import DocumentError, LitsiftError
from litsift.articles.read import read_drafts

_PR_SET_PDEATHSIG = 1
_GRACE_SECONDS = 5


def serve() -> None:
    # C libraries print to standard output, so answers take a copy of it that they do not know.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    gc.set_threshold(50_000)  # readers make many small records and hardly any cycles
    answer: object = "ready"
    while True:
        pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
        answers.flush()
        _die_after(0)
        try:
            data, options, seconds = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        _die_after(math.ceil(seconds) + _GRACE_SECONDS)
        try:
            answer = read_drafts(data, options)
        except (DocumentError, MemoryError) as error:
            answer = error.with_traceback(None)
        except ImportError as error:
            answer = LitsiftError(f"A reader cannot be loaded: {error}. Install litsift again.")
        del data


def _die_after(seconds: int) -> None:
    """Ends a hang even when the parent, which keeps the real deadline, is gone."""
    if hasattr(signal, "alarm"):
        signal.alarm(min(seconds, 2**31 - 1))


if __name__ == "__main__":
    serve()
