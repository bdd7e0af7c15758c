"""gs:// against a server with generation preconditions, paging and faults."""

import errno
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import buckets
import dumps
import pytest
from dumps import studies, study
from hypothesis import given
from hypothesis import strategies as st

from litsift.store.commit import commit_batch
from litsift.store.disk import Disk
from litsift.store.range_reader import RangeReader
from litsift.store.storage import storage_for

IN, OUT = "gs://papers/in", "gs://papers/out"


def under(prefix, files):
    return {f"{prefix}/{name}": data for name, data in files.items()}


@pytest.fixture
def impatient(strict, monkeypatch):
    from litsift.store import bucket

    monkeypatch.setattr(bucket, "_RETRY", bucket._RETRY.with_timeout(0.05))


def test_a_listing_goes_through_every_page_and_only_its_own_folder(strict):
    files = studies(10) | {"odd name #1?/é%20.xml": study(10)}
    strict.put(under("in", files) | {"in/": b"", "in/empty/": b"", "inner.xml": study(11)})
    assert buckets.names(IN) == sorted(files)
    assert strict.count("list") == 5
    assert dumps.run(IN, OUT).done == 11


@pytest.mark.parametrize(
    "pattern", ["*.xml", "**/*.xml", "**", "a/*", "*/b?.xml", "[ab]*", "a/**/c/*.pdf", "**/.*"]
)
def test_a_glob_reaches_the_same_files_as_on_a_disk(strict, tmp_path, pattern):
    paths = ["b1.xml", ".h.xml", "a/b2.xml", "a/c/d.pdf", "a/x/c/e.pdf", "a/x/b3.xml", ".g/i.xml"]
    strict.put(under("in", dict.fromkeys(paths, b"x")))
    root = str(dumps.write(tmp_path / "in", dict.fromkeys(paths, b"x")))

    def reached(storage, root):
        matches = [match.rstrip("/") for match in storage.glob(f"{root}/{pattern}")]
        inside = [e.location for match in matches if match != root for e in storage.walk(match)]
        return {name.removeprefix(f"{root}/") for name in matches + inside} & set(paths)

    assert reached(storage_for(IN), IN) == reached(Disk(), root) != set()


def test_planning_from_a_glob_asks_nothing_about_single_files(strict, command):
    strict.put(under("in", studies(7)))
    assert "7" in command("run", f"{IN}/*.xml", "--output", OUT, "--dry-run").stdout
    assert not [request for request in strict.requests if "study" in request.name]


def test_of_many_rivals_with_the_same_content_one_creates(strict):
    with ThreadPoolExecutor(8) as pool:
        won = list(pool.map(lambda _: storage_for(OUT).create(f"{OUT}/one", b"same"), range(8)))
    assert won.count(True) == 1


def test_a_create_whose_answer_is_lost_still_knows_that_it_won(strict):
    faults = iter(["lose the answer"])
    strict.fault = lambda _: next(faults, None)
    assert storage_for(OUT).create(f"{OUT}/one", b"first")
    assert strict.count("upload") == 2
    assert not storage_for(OUT).create(f"{OUT}/one", b"second")
    assert strict.objects["out/one"].data == b"first"


def test_two_attempts_that_race_to_commit_leave_one_whole_result(strict, tmp_path):
    outcomes = []

    class Twice(dumps.PlainRunner):
        def commit(self, job, batch):
            together = threading.Barrier(2)

            def attempt(_):
                together.wait()
                return commit_batch(job, batch)

            with ThreadPoolExecutor(2) as pool:
                outcomes.append(sorted(pool.map(attempt, range(2))))

    strict.put(under("in", studies(4)))
    dumps.run(IN, OUT, runner=Twice())
    assert outcomes == [[False, True]] * 4
    assert len(buckets.names(f"{OUT}/sentences")) == 4
    assert buckets.rows(OUT, IN) == buckets.local_rows(tmp_path, studies(4))


def test_transient_errors_of_every_kind_change_nothing(strict, tmp_path):
    files = studies(6) | {"a.zip": dumps.zipped({"b.xml": study(8)})}
    strict.put(under("in", files))
    chance, struck = random.Random(3), set()

    def fault(request):
        if chance.random() < 0.3:
            struck.add(request.action)
            return chance.choice([408, 429, 500, 503, "drop", "lose the answer"])
        return None

    strict.fault = fault
    assert dumps.run(IN, OUT).done == 7
    assert struck == {"list", "stat", "download", "upload", "delete"}
    assert buckets.rows(OUT, IN) == buckets.local_rows(tmp_path, files)
    assert "out/lock.json" not in strict.objects


@pytest.mark.parametrize(
    ("fault", "code"),
    [(404, errno.ENOENT), (403, errno.EACCES), (503, errno.EIO), ("drop", errno.EIO)],
)
def test_a_lasting_fault_is_an_os_error_with_a_number_and_the_name(strict, impatient, fault, code):
    strict.fault = lambda _: fault
    with pytest.raises(OSError, match="gs://papers/a") as raised:
        storage_for(IN).read("gs://papers/a")
    assert raised.value.errno == code


@pytest.mark.parametrize("pack", [dumps.tar, dumps.zipped])
@pytest.mark.parametrize("outage_while", ["listing", "reading"])
def test_an_outage_is_not_taken_for_a_damaged_archive(strict, monkeypatch, pack, outage_while):
    """The archive is large enough for a seek index, and the outage spares its first bytes."""
    name = "in/a.tar.gz" if pack is dumps.tar else "in/a.zip"
    monkeypatch.setattr("litsift.store.catalogue._FEWEST_INDEXED_MEMBERS", 1)
    strict.put({name: pack(studies(8, padding=300_000))})

    def outage(request):
        return 403 if request.range and not request.range.startswith("bytes=0-") else None

    class Interrupted(dumps.PlainRunner):
        def execute(self, job, tick):
            strict.fault = outage
            return super().execute(job, tick)

    if outage_while == "listing":
        strict.fault = outage
    assert dumps.run(IN, OUT, runner=Interrupted()).failed
    strict.fault = lambda _: None
    dumps.run(IN, OUT)
    assert len(dumps.errors(OUT, IN)) == 8


def test_a_stream_never_mixes_two_generations(strict):
    strict.put({"a": bytes(1_000_000)})
    with storage_for(IN).open("gs://papers/a") as stream:
        stream.read(10)
        strict.put({"a": b"x" * 1_000_000})
        with pytest.raises(OSError, match="412"):
            stream.read()


def test_a_stream_fetches_seldom_when_reading_on_and_little_after_a_jump():
    fetched = []
    stream = RangeReader(
        10**9, lambda start, end: fetched.append(end - start) or bytes(end - start)
    )
    for _ in range(10_000):
        stream.read(10_000)
    assert len(fetched) <= 12
    stream.seek(-(10**6), 2)
    stream.read(100)
    assert fetched[-1] < 300_000


DATA = random.Random(0).randbytes(900_000)


@given(st.lists(st.tuples(st.integers(0, 1_000_000), st.integers(-1, 400_000))))
def test_a_stream_gives_the_bytes_that_a_file_would(steps):
    stream = RangeReader(len(DATA), lambda start, end: DATA[start:end])
    for position, size in steps:
        stream.seek(position)
        expected = DATA[position:] if size < 0 else DATA[position : position + size]
        assert stream.read(size) == expected
        assert stream.tell() == position + len(expected)


@pytest.mark.parametrize(
    ("given", "output", "message"),
    [
        ("gs://papers/none", OUT, "There is no file or folder gs://papers/none"),
        ("gs://other/in", OUT, "There is no file or folder gs://other/in"),
        ("gs://pap*/in", OUT, "is not a bucket's name"),
        ("gs://p*s/in", OUT, "Name one bucket"),
        (IN, "gs://other/out", "Cannot write to gs://other/out"),
        (IN, "gs://", "Write gs://BUCKET/PATH"),
        (IN, "s3://papers/out", "Give a folder or gs:// URL"),
    ],
)
def test_a_wrong_url_is_one_line(strict, command, given, output, message):
    strict.put(under("in", studies(1)))
    (line,) = command("run", given, "--output", output, code=2).stderr.splitlines()
    assert message in line


def test_without_credentials_one_line_says_how_to_sign_in(command, monkeypatch):
    pytest.importorskip("google.cloud.storage", reason="needs the gcp extra")
    monkeypatch.delenv("STORAGE_EMULATOR_HOST", raising=False)
    (line,) = command("status", OUT, code=2).stderr.splitlines()
    assert "gcloud auth application-default login" in line


def test_without_the_extra_one_line_says_how_to_install_it(command, monkeypatch):
    monkeypatch.delitem(sys.modules, "litsift.store.bucket", raising=False)
    monkeypatch.setitem(sys.modules, "google.cloud.storage", None)
    (line,) = command("status", OUT, code=2).stderr.splitlines()
    assert "pip install '.[gcp]'" in line
