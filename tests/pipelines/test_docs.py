"""The manual is true: its commands run, its recipes give the view, and its references are whole."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_type_hints

import dumps
import pytest

from litsift.pipelines.cli import COMMANDS
from litsift.store import rows

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


@pytest.mark.parametrize("page", ["README", "docs/reviewer", "docs/indexer", "docs/operator"])
def test_a_walk_through_runs(tmp_path, examples, page):
    shutil.copytree(examples, tmp_path / "examples")
    # `.ci/run` has the README's commands that install.
    script = "".join(block for block in blocks(f"{page}.md", "sh") if "-m venv" not in block)
    assert "litsift run" in script
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr


def test_the_recipes_for_pandas_and_duckdb_give_the_current_view(tmp_path, monkeypatch):
    import duckdb

    root, out = dumps.write(tmp_path / "in", dumps.studies(3)), tmp_path / "out"
    dumps.run(root, out)
    dumps.write(root, {"study0001.xml": dumps.study(1, 2.25), "study0002.xml": b"now broken"})
    dumps.run(root, out)
    shard = next(out.glob("sentences/*/*.jsonl"))
    attempt = shard.stem.rpartition("-")[2]
    orphan = shard.read_text().replace(attempt, "a0")
    shard.with_name(shard.name.replace(attempt, "a0")).write_text(orphan)
    (out / "documents/run-000001/batch-000009.jsonl").touch()
    expected = sorted(row["text"] for row in dumps.view(out, "sentences"))
    assert len(expected) == 2

    monkeypatch.chdir(tmp_path)
    [python], [sql] = blocks("docs/outputs.md", "python"), blocks("docs/outputs.md", "sql")
    names = {}
    exec(python, names)
    assert sorted(names["sentences"]["text"]) == expected
    offline = duckdb.connect(config={"autoinstall_known_extensions": False})
    assert sorted(offline.sql(sql).df()["text"]) == expected


@pytest.mark.parametrize(
    "row_type", [kind for kind in vars(rows).values() if hasattr(kind, "__required_keys__")]
)
def test_every_field_is_documented(row_type):
    page = (ROOT / "docs/outputs.md").read_text()
    assert [field for field in get_type_hints(row_type) if f"`{field}`" not in page] == []


@pytest.mark.parametrize("command", [*COMMANDS, "evaluate sentences", "evaluate comments"])
def test_every_option_is_documented(litsift, command):
    page = (ROOT / "docs/commands.md").read_text()
    options = re.findall(r"^  (--[\w-]+)", litsift(*command.split(), "--help").stdout, re.M)
    assert f"litsift {command}" in page
    assert [option for option in options if not re.search(rf"{option}(?![\w-])", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
