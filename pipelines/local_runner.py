"""Runs a job on this machine, with a process for each lane."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from litsift.articles.errors import LitsiftError
from litsift.articles.isolation import child_environment, ending, kill_descendants
from litsift.store.job import Job

_POLL_SECONDS = 0.02


def usable_cores() -> int:
    """Fewer than the machine has, when a container or a scheduler allots only some."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with contextlib.suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return max(1, min(cores or 1, round(quota / period)))
    return cores or 1


@dataclass(frozen=True)
class LocalRunner:
    lanes: int
    beam_options: Sequence[str] = ()
    collect: bool = False  # hand the articles over, instead of classifying them
    name: str = "local"

    def execute(self, job: Job, tick: Callable[[], None]) -> dict[str, int]:
        """Beam's counters, once every lane is through. `tick` is called while they work."""
        count = min(self.lanes, job.batches)
        counters: Counter[str] = Counter()
        with contextlib.ExitStack() as stack:
            orders = {
                "job": job.to_json(),
                "lanes": count,
                "claims": stack.enter_context(tempfile.TemporaryDirectory(prefix="litsift-")),
                "beam_options": list(self.beam_options),
                "collect": self.collect,
            }
            lanes = []
            for number in range(count):
                lanes.append(stack.enter_context(contextlib.closing(_Lane())))
                lanes[-1].order(orders | {"lane": number})
            while lanes:
                time.sleep(_POLL_SECONDS)
                for lane in [lane for lane in lanes if lane.has_ended()]:
                    counters.update(lane.counters())
                    lanes.remove(lane)
                tick()
        return dict(counters)


class _Lane:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "litsift.pipelines.lane"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=child_environment(),
            bufsize=0,
        )
        self._orders = cast(IO[bytes], self._process.stdin)
        self._answer = cast(IO[bytes], self._process.stdout)

    def order(self, orders: dict[str, object]) -> None:
        with contextlib.suppress(BrokenPipeError):  # `counters` will say how it ended
            self._orders.write(json.dumps(orders).encode() + b"\n")

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def counters(self) -> dict[str, int]:
        answer = json.loads(self._answer.read() or "{}")
        if "counters" in answer:
            return cast(dict[str, int], answer["counters"])
        if "error" in answer:
            raise LitsiftError(f"A worker failed: {answer['error']}.")
        raise LitsiftError(
            f"A worker died ({ending(self._process.returncode)})."
            " If memory is short, lower --workers."
        )

    def close(self) -> None:
        if not self.has_ended():
            kill_descendants(self._process.pid)
            self._process.kill()
        self._process.wait()
        self._orders.close()
        self._answer.close()
