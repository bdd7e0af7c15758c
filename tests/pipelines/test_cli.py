import contextlib
import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import dumps
import pytest

from litsift.pipelines.cli import COMMANDS
from litsift.pipelines.progress import progress_line


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def on_terminal(*words):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "litsift.pipelines.cli", *map(str, words)]
    with subprocess.Popen(command, stdout=terminal, stderr=terminal):
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # Linux's way to say that the writer has gone
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()


def test_the_examples_give_hits_and_links_from_every_format(tmp_path, examples, litsift):
    out = tmp_path / "résultats [1] 100%"
    result = litsift("run", examples / "articles", "--output", out)
    assert result.stdout == ""
    assert f"The results are in {out}" in result.stderr
    assert not any(word in result.stderr for word in ("WARNING", "INFO", "beam"))

    hits = rows(litsift("export", out, "--table", "sentences"))
    assert {Path(hit["source"]).suffix for hit in hits} == {".pdf", ".xml", ".html"}
    [hit] = [hit for hit in hits if hit["text"].startswith("The mean translational")]
    assert (hit["page"], hit["section"], hit["origin"]) == (1, "Results", "own")
    assert [(v["value"], v["sd"], v["unit"]) for v in hit["values"]] == [
        (-0.4, 1.2, "mm"),
        (0.7, 1.5, "mm"),
    ]
    assert hit["after"].startswith("The rotational systematic error was 0.6°")
    links = {
        Path(row["source"]).name: [target["first_author"] for target in row["targets"]]
        for row in rows(litsift("export", out, "--table", "comments"))
    }
    assert links == {
        "letter-on-boards.html": ["Moreau"],
        "letter-on-masks.xml": ["Quill"],
        "letter-on-motion.pdf": ["Renner"],
    }

    dumps.run(examples / "articles", tmp_path / "without-beam")
    assert dumps.views(out) == dumps.views(tmp_path / "without-beam")
    assert "6 unchanged" in litsift("run", examples / "articles", "--output", out).stderr


def test_a_dry_run_counts_and_writes_nothing(tmp_path, litsift):
    root = dumps.write(tmp_path / "in", {"a.tar.gz": dumps.tar(dumps.studies(3)), "b.png": b""})
    lines = litsift("run", root, "--output", tmp_path / "out", "--dry-run").stdout.splitlines()
    assert lines[0].split() == ["inputs", "3"]
    assert lines[-1].split()[:2] == ["ignored", "1"]
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "required: COMMAND"),
        ("fly", "invalid choice"),
        ("run a.xml", "required: --output"),
        ("run missing --output out", "no file or folder missing"),
        ("run a.xml --output a.xml", "is a file"),
        ("run a.xml --output out --workers 0", "--workers"),
        ("run a.xml --output out --threshold 7", "between 0 and 1"),
        ("run a.xml --output out --max-bytes lots", "not a size"),
        ("run a.xml --output out --model a.xml", "not a litsift model"),
        ("run a.xml --output out --keywords missing.txt", "missing.txt"),
        ("run a.xml --output out --runner SparkRunner", "SparkRunner"),
        ("run a.xml --output out --wokers 2", "--wokers"),
        ("export . --table sentences", "not a litsift output folder"),
        ("status missing", "not a litsift output folder"),
        ("inspect missing", "no file or folder"),
    ],
)
def test_wrong_usage_gets_one_line_and_writes_nothing(tmp_path, litsift, words, cause):
    dumps.write(tmp_path, {"a.xml": dumps.study(1)})
    [line] = litsift(*words.split(), code=2, cwd=tmp_path).stderr.splitlines()
    assert cause in line
    assert os.listdir(tmp_path) == ["a.xml"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_loads_no_heavy_library(litsift, command):
    result = litsift(command, "--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.stdout.startswith(f"usage: litsift {command}")
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "argparse" in loaded
    assert not loaded & {"apache_beam", "numpy", "pymupdf", "sklearn"}


def test_inspect_is_json_when_piped_and_plain_text_on_a_terminal(tmp_path, examples, litsift):
    bad = dumps.write(tmp_path, {"\x1b[2J.xml": b"no article"}) / "\x1b[2J.xml"
    paper = examples / "articles/mask-setup.pdf"
    article, refused = rows(litsift("inspect", paper, bad))
    assert article["references"][2]["first_author"] == "Marlow"
    assert [1, 2, 3] in [sentence["cites"] for sentence in article["sentences"]]
    assert refused["status"] == "unsupported"

    shown = on_terminal("inspect", paper, bad)
    assert "# Results" in shown
    assert "\x1b" not in shown


def test_a_terminal_gets_a_progress_bar(tmp_path, examples):
    shown = on_terminal("run", examples / "articles/prostate-motion.xml", "--output", tmp_path)
    assert "\r[   " in shown
    assert "0 of 1 files" in shown


def test_progress_gives_the_rate_and_the_time_left():
    assert progress_line(1000, 46_000, 100) == (
        "1,000 of 46,000 files, 10.0 a second, about 1 h 15 min left"
    )
