"""What release 0.1 stored must open whole. The files in `format-1/` are never regenerated.

They hold two runs over the examples, with an archive, a failure, a changed file and decisions.
"""

import json
import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).with_name("format-1")
TABLES = ["documents", "sentences", "comments"]


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


def parsed(lines):
    return [json.loads(line) for line in lines.splitlines()]


def known_part(now, then):
    """`now` without the fields that later releases have added."""
    if isinstance(then, dict):
        return {name: known_part(now[name], value) for name, value in then.items()}
    if isinstance(then, list):
        return [known_part(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_rows_are_kept(litsift, stored, table):
    options = ["--pubmed-index", stored / "pubmed.sqlite"] if table == "comments" else []
    exported = litsift("export", stored / "out", "--table", table, "--with-rejected", *options)
    now = [row for row in parsed(exported.stdout) if row["source"].startswith("/srv/papers/")]
    then = parsed((STORED / f"exported/{table}.jsonl").read_text(encoding="utf-8"))
    assert then
    assert known_part(now, then) == then


@pytest.mark.parametrize("table", TABLES)
def test_exports_give_the_same_rows_and_decisions(litsift, stored, table):
    assert_rows_are_kept(litsift, stored, table)


def test_status_and_report_open_it_without_the_articles(litsift, stored):
    assert "Run 2" in litsift("status", stored / "out").stdout
    litsift("report", stored / "out")
    assert (stored / "out/report/index.html").is_file()


def test_its_models_run_and_it_takes_new_articles(litsift, stored, examples, tmp_path):
    out, article = stored / "out", tmp_path / "new.xml"
    study = (examples / "articles/prostate-motion.xml").read_text(encoding="utf-8")
    article.write_text(study.replace("1.8 mm", "1.75 mm"), encoding="utf-8")
    models = ["--model", out / "models/3ffd39b6240b0dff.model"]
    models += ["--comment-model", out / "models/33494a82a9e91858.model"]
    litsift("run", article, "--output", out, *models)
    litsift("compact", out)

    assert "1.75 mm" in litsift("export", out, "--table", "sentences", "--run", 3).stdout
    assert_rows_are_kept(litsift, stored, "comments")
