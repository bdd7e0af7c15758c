import os
import signal

import faults
import psutil
import pytest
from dumps import study

from litsift.articles.errors import DocumentError
from litsift.articles.isolation import IsolatedParser
from litsift.articles.options import ReadOptions


@pytest.fixture
def parser(tmp_path, monkeypatch):
    faults.install(tmp_path / "faults", monkeypatch)
    before = psutil.Process().children()
    parser = IsolatedParser(ReadOptions(), timeout=3, max_memory=200_000_000)
    parser.children = lambda: [
        child for child in psutil.Process().children() if child not in before
    ]
    yield parser
    parser.close()
    assert not parser.children()


@pytest.mark.parametrize(
    ("word", "status", "cause"),
    [
        (b"SEGFAULT", "unreadable", "signal 11"),
        (b"HANG", "timeout", "--timeout"),
        (b"GLUTTON", "too_large", "--max-memory"),
    ],
)
def test_a_fault_costs_its_own_file_only(parser, word, status, cause):
    with pytest.raises(DocumentError, match=cause) as refusal:
        parser.read(word)
    assert refusal.value.status == status
    assert parser.read(study(1))[0].metadata.title == "Study 1"


def test_one_child_serves_many_files_and_its_death_is_not_blamed_on_the_next(parser):
    parser.read(study(1))
    [child] = parser.children()
    parser.read(study(2))
    assert parser.children() == [child]
    os.kill(child.pid, signal.SIGKILL)
    assert parser.read(study(3))[0].metadata.title == "Study 3"
