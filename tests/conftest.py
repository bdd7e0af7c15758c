import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).resolve().parent.parent

# Keeps google-auth from probing for a cloud metadata server.
os.environ["NO_GCE_CHECK"] = "true"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def corpus():
    folder = Path(os.environ.get("LITSIFT_CORPUS") or ROOT.parent / "shared" / "corpus")
    if not folder.is_dir():
        pytest.skip("needs the labelled corpus: set LITSIFT_CORPUS")
    return folder


@pytest.fixture(scope="session")
def score(corpus):
    """`score(measure, gold, rows)` gives the figures of the scorer that lies beside the corpus."""
    scorer = corpus.parent / "score"
    if not scorer.is_file():
        pytest.skip("needs the `score` program beside the corpus")

    def measure(name, gold, rows):
        lines = "".join(json.dumps(row) + "\n" for row in rows)
        command = [sys.executable, scorer, name, corpus / gold]
        return json.loads(subprocess.check_output(command, input=lines, text=True))

    return measure


@pytest.fixture(scope="session")
def litsift():
    """`litsift("run", ...)` runs the real command and checks its exit code."""

    def run(*words, code=0, **options):
        command = [sys.executable, "-m", "litsift.pipelines.cli", *map(str, words)]
        result = subprocess.run(
            command, capture_output=True, encoding="utf-8", timeout=600, **options
        )
        assert result.returncode == code, result.stderr
        return result

    return run
