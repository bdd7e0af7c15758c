"""One worker of a local run: a whole Beam pipeline, in memory, over its share of the batches.

Beam's own multi-process mode opens unauthenticated ports on every interface, and hangs when a
worker dies. A pipeline for each core needs no port at all.

The launcher writes one line of JSON to standard input and keeps it open while it lives. The
lane answers with one line on standard output: its counters, or the error that ended it.
"""

import gc
import json
import logging
import os
import signal
import sys
import threading
import warnings
from typing import Any

from litsift.articles.errors import LitsiftError
from litsift.articles.isolation import kill_descendants
from litsift.store.job import Job

_LONGEST_ERROR = 500  # the answer must fit the pipe, which is read only after the lane has ended
_OBJECTS_OF_A_BATCH = 500_000  # they have no cycles, so searching them for garbage is waste


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the launcher to act on
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    orders = json.loads(sys.stdin.readline())
    threading.Thread(target=_end_with_launcher, daemon=True).start()
    answer: dict[str, object]
    try:
        answer = {"counters": _run(orders)}
    except Exception as error:
        answer = {"error": _explained(error)}
    print(json.dumps(answer), file=answers, flush=True)
    _end()


def _run(orders: dict[str, Any]) -> dict[str, int]:
    logging.disable(logging.CRITICAL)
    warnings.simplefilter("ignore")
    gc.disable()  # importing Beam makes a great many objects, and none is garbage
    import apache_beam as beam
    from apache_beam.options.pipeline_options import PipelineOptions
    from apache_beam.runners.portability.fn_api_runner import FnApiRunner

    from litsift.pipelines import graph

    gc.freeze()
    gc.set_threshold(_OBJECTS_OF_A_BATCH)
    gc.enable()

    job = Job.from_json(orders["job"])
    in_memory = ["--direct_running_mode=in_memory", "--direct_num_workers=1"]
    pipeline = beam.Pipeline(FnApiRunner(), PipelineOptions(orders["beam_options"] + in_memory))
    lanes = pipeline | "Lanes" >> beam.Create([orders["lane"]], reshuffle=False)
    articles = graph.read(lanes, job, orders["lanes"], orders["claims"])
    (graph.collect if orders["collect"] else graph.sift)(articles, job)
    result = pipeline.run()
    result.wait_until_finish()
    return graph.counters(result)


def _explained(error: BaseException) -> str:
    """Beam wraps a step's exception in its own, so the first cause is the one to tell."""
    causes = [error]
    while cause := causes[-1].__cause__ or causes[-1].__context__:
        causes.append(cause)
    for cause in reversed(causes):
        if isinstance(cause, LitsiftError):
            return str(cause).partition(" [while running")[0].rstrip(".")
    for cause in reversed(causes):
        if isinstance(cause, OSError) and cause.strerror:
            return f"{cause.strerror}{f' ({cause.filename})' if cause.filename else ''}"
    return f"{type(error).__name__}: {error}"[:_LONGEST_ERROR]


def _end_with_launcher() -> None:
    while os.read(0, 1):
        pass
    _end()


def _end() -> None:
    kill_descendants(os.getpid())
    os._exit(0)  # everything is on disk, and unloading Beam would take a moment


if __name__ == "__main__":
    main()
