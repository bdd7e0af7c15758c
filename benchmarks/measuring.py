"""Runs a command and measures it over all of its processes."""

import contextlib
import ctypes
import os
import platform
import resource
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

LITSIFT = (sys.executable, "-P", "-m", "litsift.pipelines.cli")
_PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    peak_megabytes: float  # the largest sum of resident memory, when it was asked for


def measure(*command: object, memory: bool = False) -> Cost:
    """Linux only: orphaned descendants are adopted, so that their CPU time is counted too."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    words = list(map(str, command))
    cpu, started, peak = _children_cpu(), time.perf_counter(), 0
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while memory and process.poll() is None:
        with contextlib.suppress(psutil.Error):
            family = psutil.Process().children(recursive=True)
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    if process.wait():
        raise SystemExit(f"This failed: {' '.join(words)}")
    wall = time.perf_counter() - started
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    return Cost(wall, _children_cpu() - cpu, peak / 1e6)


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    processor = names[0] if names else platform.machine()
    return f"{processor}, {len(os.sched_getaffinity(0))} cores, Python {platform.python_version()}"


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
