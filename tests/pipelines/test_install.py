"""Installed as users install it, away from the checkout, litsift gives the same rows."""

import shutil
import subprocess
import sys
from pathlib import Path

import dumps
import pytest

pytestmark = pytest.mark.install
pytest.importorskip("uv", reason="needs the dev extra")

ROOT = Path(__file__).parents[2]
UV = [sys.executable, "-m", "uv", "--quiet"]


def call(*words, cwd=None):
    result = subprocess.run(list(map(str, words)), cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.fixture
def repository(tmp_path):
    """The working tree as a repository of its own, so that building leaves nothing in ours."""
    copy = tmp_path / "repository"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "out", "*.egg-info"))
    who = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], [*who, "commit", "-m", "Copy"]):
        call("git", *words, cwd=copy)
    return copy


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_a_clean_install_runs_the_same_job(tmp_path, repository, examples, origin):
    if origin == "wheel":
        call(*UV, "build", "--out-dir", tmp_path / "dist", repository)  # by way of the sdist
        requirement = next((tmp_path / "dist").glob("*.whl"))
    else:
        requirement = f"git+{repository.as_uri()}"
    environment = tmp_path / "clean environment"
    call(*UV, "venv", "--python", sys.executable, environment)
    call(*UV, "pip", "install", "--python", environment, requirement, cwd=tmp_path)
    shutil.rmtree(repository)

    litsift = environment / "bin/litsift"
    call(litsift, "run", examples / "articles", "--output", "out", "--workers", 1, cwd=tmp_path)
    call(litsift, "report", "out", cwd=tmp_path)
    dumps.run(examples / "articles", tmp_path / "expected")
    assert dumps.views(tmp_path / "out") == dumps.views(tmp_path / "expected")
    assert dumps.view(tmp_path / "out", "comments")
    assert not list(environment.glob("lib/*/site-packages/models"))

    refused = subprocess.run([litsift, "status", "gs://bucket/out"], capture_output=True, text=True)
    [line] = refused.stderr.splitlines()
    assert "gcp" in line
