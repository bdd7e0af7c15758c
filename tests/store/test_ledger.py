import contextlib
import json
import os
import tempfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from unittest import mock

import dumps
import pytest
from dumps import studies, study
from hypothesis import given, settings
from hypothesis import strategies as st

from litsift.articles.errors import LitsiftError, UsageError
from litsift.articles.options import ReadOptions
from litsift.pipelines import sifting
from litsift.store.commit import clear_orphans, commit_batch, commit_rows
from litsift.store.compact import compact
from litsift.store.disk import Disk
from litsift.store.limits import Limits
from litsift.store.output import open_output


@pytest.fixture
def root(tmp_path):
    return dumps.write(tmp_path / "in", studies(3) | {"bad.xml": b"not an article"})


@pytest.fixture
def out(tmp_path, root):
    dumps.run(root, tmp_path / "out")
    return tmp_path / "out"


def due(root, out, **options):
    plan = sifting.dry_run(dumps.request(root, out, **options))
    return sorted(Path(item.source).name for task in plan.tasks for item in task)


def test_only_new_and_changed_files_are_read_again(root, out):
    unchanged = root / "study0000.xml"
    before = unchanged.stat()
    unchanged.write_bytes(study(0, error=7.5))  # would show, if the file were read
    os.utime(unchanged, ns=(before.st_atime_ns, before.st_mtime_ns))
    dumps.write(root, {"study0001.xml": study(1, error=2.25), "new.xml": study(9, error=3.5)})
    (root / "study0002.xml").unlink()
    since = datetime.now()

    record = dumps.run(root, out)

    assert (record.inputs, record.done, record.unchanged, record.known_bad) == (4, 2, 1, 1)
    assert dumps.errors(out, root) == {
        "new.xml": 3.5,
        "study0000.xml": 1.5,
        "study0001.xml": 2.25,
        "study0002.xml": 1.5,
    }
    for choice in ({"run": 2}, {"run": -1}, {"since": since}):
        added = dumps.view(out, "sentences", **choice)
        assert [row["values"][0]["value"] for row in added] == [3.5, 2.25]


def test_what_makes_a_file_due(root, out):
    assert due(root, out) == []
    assert due(root, out, retry_failed=True) == ["bad.xml"]
    assert due(root, out, limits=Limits(timeout=5), options=ReadOptions(ocr=True)) == []
    assert len(due(root, out, threshold=0.9)) == len(due(root, out, all_sentences=True)) == 4


def test_going_back_to_an_earlier_recipe_is_a_change_too(root, out):
    dumps.run(root, out, threshold=1.0)
    assert dumps.view(out, "sentences") == []
    assert dumps.run(root, out).done == 3
    assert len(dumps.view(out, "sentences")) == 3


def test_raising_a_limit_redoes_only_the_files_that_broke_one(root, tmp_path):
    dumps.write(root, {"large.xml": study(5, padding=5000)})
    tight = Limits(max_bytes=5000)
    dumps.run(root, tmp_path / "out", limits=tight)
    assert due(root, tmp_path / "out", limits=tight) == []
    assert due(root, tmp_path / "out") == ["large.xml"]


def test_asking_for_ocr_redoes_only_scans(root, tmp_path):
    import pymupdf

    with pymupdf.open() as scan:
        image = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 50, 50))
        scan.new_page().insert_image((0, 0, 590, 840), pixmap=image)
        scan.save(root / "scan.pdf")
    dumps.run(root, tmp_path / "out")
    assert due(root, tmp_path / "out", options=ReadOptions(ocr=True)) == ["scan.pdf"]


def test_copies_are_processed_and_marked(root, out):
    dumps.write(root, {"z/copy.xml": study(1) + b"<!-- other bytes -->"})
    dumps.run(root, out)
    for table in ("documents", "sentences"):
        marked = {
            r["source"]: r["duplicate_of"] for r in dumps.view(out, table) if r["duplicate_of"]
        }
        assert marked == {f"{root}/z/copy.xml": f"{root}/study0001.xml"}


def test_of_two_attempts_at_a_batch_one_counts(root, tmp_path):
    class Twice(dumps.PlainRunner):
        def commit(self, job, batch):
            assert [commit_batch(job, batch), commit_batch(job, batch)] == [True, False]

    dumps.run(root, tmp_path / "out", runner=Twice())
    assert len(dumps.errors(tmp_path / "out", root)) == 3
    assert len(list((tmp_path / "out/sentences").rglob("*.jsonl"))) == 3


def test_a_straggler_cannot_commit_once_its_findings_were_cleared(out):
    folder, create = open_output(str(out)), Disk.create

    def cleared_first(disk, location, data):
        if data:
            clear_orphans(folder, 7)
        return create(disk, location, data)

    tables = {"documents": [{"source": "a"}], "sentences": [{"source": "a"}], "comments": []}
    with mock.patch.object(Disk, "create", cleared_first):
        assert not commit_rows(folder, 7, 0, tables)


def test_compaction_removes_the_superseded_and_nothing_else(root, out):
    dumps.write(root, {"study0001.xml": study(1, error=2.25)})
    dumps.run(root, out)
    before = dumps.views(out)
    assert compact(open_output(str(out))) == 2
    assert dumps.views(out) == before
    assert sum(len(shard.read_bytes().splitlines()) for shard in out.rglob("*.jsonl")) == 4 + 3
    assert due(root, out) == []


def test_a_lost_or_damaged_shard_is_an_error_and_not_fewer_rows(out):
    shard = next((out / "sentences").rglob("*.jsonl"))
    shard.write_bytes(shard.read_bytes()[:40])
    with pytest.raises(LitsiftError, match="is damaged"):
        dumps.view(out, "sentences")
    shard.unlink()
    with pytest.raises(LitsiftError, match="is missing"):
        dumps.view(out, "sentences")


def test_a_newer_format_is_refused(root, out):
    (out / "litsift.json").write_text(json.dumps({"format_version": 2}))
    for action in (lambda: dumps.run(root, out), lambda: dumps.view(out, "documents")):
        with pytest.raises(UsageError, match=r"output format 2.*Upgrade"):
            action()


class Killed(BaseException):
    pass


@dataclass
class Mortal(dumps.PlainRunner):
    """Dies inside a commit: the findings are written, and the documents shard is not."""

    fatal_batch: int

    def commit(self, job, batch):
        if batch.number != self.fatal_batch:
            return super().commit(job, batch)
        with mock.patch.object(Disk, "create", side_effect=Killed):
            return super().commit(job, batch)


STEPS = st.one_of(
    st.tuples(st.just("write"), st.integers(0, 4)),
    st.tuples(st.just("delete"), st.integers(0, 4)),
    st.tuples(st.just("kill"), st.integers(0, 2)),
    st.tuples(st.sampled_from(["run", "compact"]), st.just(0)),
)


@settings(max_examples=25)
@given(st.lists(STEPS, min_size=4, max_size=12))
def test_any_history_ends_in_the_right_view(steps):
    with tempfile.TemporaryDirectory() as scratch:
        root, out = dumps.write(Path(scratch) / "in", studies(3)), Path(scratch) / "out"
        present, expected = dict.fromkeys(studies(3), 1.5), {}
        for clock, (step, number) in enumerate([*steps, ("run", 0)], 2):
            name = f"study{number:04}.xml"
            if step == "write":
                present[name] = clock + 0.5
                dumps.write(root, {name: study(number, present[name])})
                os.utime(root / name, (clock, clock))
            elif step == "delete":
                present.pop(name, None)
                (root / name).unlink(missing_ok=True)
            elif step == "compact" and out.exists():
                compact(open_output(str(out)))
            elif step != "compact":
                changed = sorted(item for item in present.items() if item not in expected.items())
                expected.update(changed[:number] if step == "kill" else changed)
                run_or_die(root, out, Mortal(number if step == "kill" else -1))
            if out.exists():
                assert dumps.errors(out, root) == expected


def run_or_die(root, out, runner):
    # A killed process tidies nothing up.
    with mock.patch.object(sifting, "_record_failure"), contextlib.suppress(Killed):
        dumps.run(root, out, runner=runner)
