"""The public transforms and both examples, against what `litsift run` gives."""

import json
import runpy
import subprocess
import sys

import apache_beam as beam
import buckets
import dumps
import pytest
from apache_beam.options.pipeline_options import PipelineOptions

from litsift.models.sifter import SHIPPED_SENTENCES, shipped
from litsift.transforms import ReadArticles, SiftArticles


@pytest.fixture
def example(examples, monkeypatch):
    def run(name, *words):
        monkeypatch.setattr(sys, "argv", [name, *map(str, words)])
        runpy.run_path(str(examples / name), run_name="__main__")

    return run


def lines(path):
    return list(map(json.loads, path.read_text().splitlines()))


def test_the_transforms_give_the_rows_of_a_run(gs, tmp_path, examples):
    files = buckets.mixed_dump(examples, loose=1, packed=25) | {"study0000.pdf": b"an edition"}
    root = buckets.upload(f"{gs}/in", files)
    buckets.upload(gs, {"own.model": shipped(SHIPPED_SENTENCES)})
    dumps.run(root, tmp_path / "out", threshold=0.3)
    with beam.Pipeline("FnApiRunner", PipelineOptions([])) as pipeline:
        _ = (
            pipeline
            | beam.Create([root, f"{gs}/missing.pdf"])
            | ReadArticles()
            | SiftArticles([f"{gs}/own.model"], threshold=0.3)
            | beam.Map(json.dumps)
            | beam.io.WriteToText(str(tmp_path / "rows"), shard_name_template="")
        )
    *found, missing = sorted(lines(tmp_path / "rows"), key=lambda rows: rows["document"]["source"])
    assert missing["document"]["status"] == "unreadable"
    assert {
        "documents": [
            {
                name: value
                for name, value in rows["document"].items()
                if name not in dumps.RUN_DETAILS
            }
            for rows in found
        ],
        "sentences": [row for rows in found for row in rows["sentences"]],
        "comments": [row for rows in found for row in rows["comments"]],
    } == dumps.views(tmp_path / "out")


def test_both_examples_find_what_a_run_finds(example, examples, tmp_path, capsys):
    dumps.run(examples / "articles", tmp_path / "out")
    sentences, comments = (dumps.view(tmp_path / "out", name) for name in ("sentences", "comments"))
    capsys.readouterr()

    example("plain_python.py", *sorted(examples.glob("articles/*")))
    printed = [line.split("\t")[1:] for line in capsys.readouterr().out.splitlines()]
    assert sorted(printed) == sorted(
        [["reports", row["text"]] for row in sentences]
        + [["comments on", target["text"]] for row in comments for target in row["targets"]]
    )

    undated = dumps.write(tmp_path / "undated", dumps.studies(1))
    words = [examples / "articles", undated, "--since", 1900, "--to", tmp_path / "rows"]
    example("beam_pipeline.py", *words)
    assert sorted(lines(tmp_path / "rows"), key=lambda row: row["source"]) == sentences


def test_a_local_launcher_loads_no_beam_dask_or_google(examples, tmp_path):
    program = "import sys; from litsift.pipelines import cli; cli.main(); print(*sys.modules)"
    words = ["run", examples / "articles/prostate-motion.xml", "--output", tmp_path / "out"]
    loaded = subprocess.check_output([sys.executable, "-c", program, *words], text=True).split()
    assert "litsift.store.disk_lock" in loaded
    assert not {"apache_beam", "distributed", "google.auth"} & set(loaded)
