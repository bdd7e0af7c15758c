"""Plans and runs in words."""

import shlex
from collections.abc import Mapping
from datetime import datetime

from litsift.pipelines.progress import duration
from litsift.store.ledger import is_failure
from litsift.store.limits import MB
from litsift.store.plan import Plan
from litsift.store.runs import RunRecord, now

_SKIPPED = {
    "unchanged": "unchanged",
    "known_bad": "failed before, see --retry-failed",
    "superseded": "read from another file",
    "not_reached": "not reached",
}


def of_plan(plan: Plan) -> str:
    megabytes = sum(task[0].size for task in plan.tasks if not task[0].status) / MB
    return table(
        ("inputs", plan.inputs, ""),
        ("to do", plan.due, f"{megabytes:,.1f} MB to read"),
        ("unchanged", plan.unchanged, ""),
        ("known bad", plan.known_bad, "see --retry-failed" if plan.known_bad else ""),
        ("ignored", plan.ignored, "figures and other files that are no articles"),
    )


def of_run(record: RunRecord) -> str:
    skipped = {_SKIPPED[why]: count for why, count in record.skipped.items()}
    failed = {status: count for status, count in record.statuses.items() if is_failure(status)}
    lines = [
        ("inputs", record.inputs, ""),
        ("done", record.done, f"{record.hits:,} hits, {record.links:,} comment-on links"),
        ("skipped", sum(skipped.values()), breakdown(skipped)),
        ("failed", record.failed, breakdown(failed)),
    ]
    if record.ignored:
        lines.append(("ignored", record.ignored, "figures and other files that are no articles"))
    took = f" after {duration(elapsed(record))}" if record.ended_at else ""
    error = f" {record.error}" if record.error else ""
    return f"Run {record.run}: {record.state}{took}.{error}\n{table(*lines)}"


def next_steps(output: str, record: RunRecord) -> str:
    folder = shlex.quote(output)
    steps = [f"litsift report {folder}", f"litsift export {folder} --table sentences"]
    if record.failed:
        steps.append(f"litsift export {folder} --table documents    (says why files failed)")
    start = "" if record.inputs else "No articles were found. "
    return f"{start}The results are in {output}. To see them:\n  " + "\n  ".join(steps)


def how_to_follow(output: str) -> str:
    command = f"litsift status {shlex.quote(output)}"
    return f"The job holds {output} until it ends. To follow it:\n  {command}"


def elapsed(record: RunRecord) -> float:
    end = datetime.fromisoformat(record.ended_at or now())
    return (end - datetime.fromisoformat(record.started_at)).total_seconds()


def breakdown(counts: Mapping[str, int]) -> str:
    return "; ".join(f"{count:,} {name}" for name, count in sorted(counts.items()) if count)


def table(*lines: tuple[str, int, str]) -> str:
    return "\n".join(f"  {name:<10}{count:>10,}  {note}".rstrip() for name, count, note in lines)
