"""The record of each run: written when it starts, and again as its summary when it ends."""

import json
import re
from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal

from litsift.store.jsonl import read_rows
from litsift.store.ledger import is_failure
from litsift.store.output import OutputFolder
from litsift.store.read_ahead import read_ahead
from litsift.store.rows import Row

State = Literal["running", "finished", "stopped", "failed"]
_RECORD = re.compile(r"/run-(\d+)\.json$")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True, kw_only=True)
class DataflowJob:
    """Recorded before it is submitted, when only its name is known, so that no kill can hide it."""

    project: str
    region: str
    name: str
    id: str | None = None
    template: str | None = None  # where the job waits for something else to launch it
    endpoint: str | None = None
    recorded_at: str = field(default_factory=now)

    def __str__(self) -> str:
        if not self.id:
            return f"the Dataflow job {self.name}"
        page = f"dataflow/jobs/{self.region}/{self.id}?project={self.project}"
        return f"the Dataflow job {self.name} (https://console.cloud.google.com/{page})"


@dataclass(frozen=True, kw_only=True)
class RunRecord:
    """Every input is done, skipped or failed. One that the run did not reach counts as skipped."""

    run: int
    state: State = "running"
    error: str | None = None
    runner: str = "local"
    started_at: str = field(default_factory=now)
    ended_at: str | None = None
    inputs: int = 0
    unchanged: int = 0
    known_bad: int = 0
    ignored: int = 0  # figures and the like, which are not inputs
    batches: int = 0
    statuses: dict[str, int] = field(default_factory=dict)  # of the rows that this run wrote
    hits: int = 0
    links: int = 0
    counters: dict[str, int] = field(default_factory=dict)  # Beam's
    dataflow: DataflowJob | None = None

    @property
    def due(self) -> int:
        return self.inputs - self.unchanged - self.known_bad

    @property
    def reached(self) -> int:
        return sum(self.statuses.values())

    @property
    def done(self) -> int:
        return self.statuses.get("ok", 0)

    @property
    def failed(self) -> int:
        return sum(count for status, count in self.statuses.items() if is_failure(status))

    @property
    def skipped(self) -> dict[str, int]:
        return {
            "unchanged": self.unchanged,
            "known_bad": self.known_bad,
            "superseded": self.statuses.get("skipped", 0),
            "not_reached": self.due - self.reached,
        }

    def to_json(self) -> Row:
        fields = asdict(self)
        del fields["unchanged"], fields["known_bad"]
        totals = {"done": self.done, "skipped": sum(self.skipped.values()), "failed": self.failed}
        return fields | totals | {"skipped_because": self.skipped}


class Tally:
    """Follows a run by its committed batches, which works wherever the workers are."""

    def __init__(self, folder: OutputFolder, record: RunRecord) -> None:
        self._folder = folder
        self._record = replace(record, statuses={}, hits=0, links=0)
        self._counted: set[str] = set()

    def refreshed(self) -> RunRecord:
        shards = self._folder.shards("documents", self._record.run)
        new = [shard.location for shard in shards if shard.location not in self._counted]
        for location, rows in zip(new, read_ahead(read_rows, new), strict=True):
            record = self._record
            self._record = replace(
                record,
                statuses=dict(Counter(record.statuses) + Counter(row["status"] for row in rows)),
                hits=record.hits + sum(row["hits"] for row in rows),
                links=record.links + sum(row["links"] for row in rows),
            )
            self._counted.add(location)
        return self._record


def run_numbers(folder: OutputFolder) -> list[int]:
    matches = (_RECORD.search(entry.location) for entry in folder.storage.walk(folder.path("runs")))
    return sorted(int(match[1]) for match in matches if match)


def next_run_number(folder: OutputFolder) -> int:
    """Shards count too, so that deleting old summaries cannot make a new row look old."""
    return max([0, *run_numbers(folder), *(shard.run for shard in folder.shards("documents"))]) + 1


def record_location(folder: OutputFolder, run: int) -> str:
    return folder.path(f"runs/run-{run:06d}.json")


def save_record(folder: OutputFolder, record: RunRecord) -> None:
    text = json.dumps(record.to_json(), indent=1) + "\n"
    folder.storage.write(record_location(folder, record.run), text.encode())


def load_record(folder: OutputFolder, run: int) -> RunRecord:
    fields = json.loads(folder.storage.read(record_location(folder, run)))
    fields |= fields["skipped_because"]
    fields["dataflow"] = DataflowJob(**job) if (job := fields.get("dataflow")) else None
    return RunRecord(**{name: fields[name] for name in RunRecord.__dataclass_fields__})


def latest_record(folder: OutputFolder) -> RunRecord | None:
    """As it was saved: a `Tally` has the counts of a run that has not recorded its end."""
    numbers = run_numbers(folder)
    return load_record(folder, numbers[-1]) if numbers else None
