"""A template, built offline, and what its workers would get."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import buckets
import dumps
import pytest
from apache_beam.portability.api import beam_runner_api_pb2

from litsift.pipelines.worker_wheel import build_wheel
from litsift.store.storage import Entry, storage_for

ROOT = Path(__file__).parents[2]
# What a worker does with the staged graph, with Beam's in-memory runner in the service's place.
WORKER = """
import sys
import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.portability.api import beam_runner_api_pb2
from apache_beam.runners.portability.fn_api_runner import FnApiRunner
from apache_beam.transforms.environments import EmbeddedPythonEnvironment

graph = beam_runner_api_pb2.Pipeline.FromString(sys.stdin.buffer.read())
for environment in graph.components.environments.values():
    environment.CopyFrom(EmbeddedPythonEnvironment.default().to_runner_api(None))
FnApiRunner().run_via_runner_api(graph, PipelineOptions([])).wait_until_finish()
print(sys.modules["litsift.transforms.steps"].__file__)
"""


def template_options(gs):
    cloud = ["--project=my-project", "--region=europe-west1", f"--temp_location={gs}/tmp"]
    return ["--runner=DataflowRunner", *cloud, f"--template_location={gs}/template"]


def staged(gs):
    files = storage_for(gs).walk(f"{gs}/tmp")
    return {Path(file.location).name: storage_for(gs).read(file.location) for file in files}


def test_the_graph_for_100_000_inputs_is_as_small_as_for_one(gs, command, monkeypatch):
    """The listing is made up, and the plan's thousand files are not uploaded."""

    def graph(place, count):
        buckets.upload(place, {"in/a.xml": dumps.study(0)})
        listing = (Entry(f"{place}/in/{number}.xml", 50_000, "1") for number in range(count))
        with monkeypatch.context() as patch:
            patch.setattr(
                storage_for(gs), "walk", lambda at: listing if at == f"{place}/in" else walk(at)
            )
            said = command(
                "run", f"{place}/in", "--output", f"{place}/out", *template_options(place)
            )
        assert f"{count:,} files to do" in said.stderr
        return storage_for(gs).read(f"{place}/template"), staged(place)["pipeline.pb"]

    monkeypatch.setattr("litsift.pipelines.sifting.save_batches", lambda *_: None)
    walk = storage_for(gs).walk
    small, large = graph(f"{gs}/a", 1), graph(f"{gs}/b", 100_000)
    assert sum(map(len, large)) < min(1_000_000, sum(map(len, small)) + 500)

    transforms = beam_runner_api_pb2.Pipeline.FromString(large[1]).components.transforms.values()
    steps = {step.unique_name: step for step in transforms}
    assert steps["Spread"].spec.urn == "beam:transform:reshuffle:v1"
    assert list(steps["Deal batches"].inputs.values()) == list(steps["Spread"].outputs.values())


@pytest.mark.install
def test_the_staged_package_works_in_a_clean_environment(gs, tmp_path, examples):
    pytest.importorskip("uv", reason="needs the dev extra")

    def uv(*words):
        subprocess.run([sys.executable, "-m", "uv", "--quiet", *words], check=True, cwd=tmp_path)

    def contents(wheel):
        with zipfile.ZipFile(wheel) as files:
            return {name: files.read(name) for name in files.namelist() if "dist-info" not in name}

    clutter = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "tests", "*venv")
    shutil.copytree(ROOT, tmp_path / "source", ignore=clutter)
    uv("build", "--wheel", "--out-dir", "built", "source")
    (built,) = tmp_path.glob("built/*.whl")
    assert contents(build_wheel(tmp_path, pinned=False)) == contents(built), "from a checkout"

    # The launcher has litsift from that wheel, and this environment's other packages.
    uv("pip", "install", "--python", sys.executable, "--no-deps", "--target", "launcher", built)
    shutil.rmtree(tmp_path / "source")
    files = buckets.mixed_dump(examples, loose=1, packed=2)
    root, out = buckets.upload(f"{gs}/in", files), f"{gs}/out"
    path = os.pathsep.join([str(tmp_path / "launcher"), os.environ["PYTHONPATH"]])
    words = ["-m", "litsift.pipelines.cli", "run", root, "--output", out, *template_options(gs)]
    environment = os.environ | {"PYTHONPATH": path}
    subprocess.run([sys.executable, *words], check=True, cwd=tmp_path, env=environment)
    shutil.rmtree(tmp_path / "launcher")

    stage, template = staged(gs), json.loads(storage_for(gs).read(f"{gs}/template"))
    (name,) = stage["extra_packages.txt"].decode().split()
    assert name in [p["name"] for p in template["environment"]["workerPools"][0]["packages"]]
    wheel = dumps.write(tmp_path / "staged", {name: stage[name]}) / name
    assert contents(wheel) == contents(built), "from an installed package"

    uv("venv", "--python", sys.executable, "worker")
    uv("pip", "install", "--python", "worker", wheel)
    worker = [tmp_path / "worker/bin/python", "-c", WORKER]
    loaded_from = subprocess.check_output(worker, input=stage["pipeline.pb"], cwd=tmp_path)
    assert Path(loaded_from.decode().strip()).is_relative_to(tmp_path / "worker")
    assert buckets.rows(out, root) == buckets.local_rows(tmp_path, files)
    shutil.rmtree(tmp_path / "worker")  # most of a gigabyte
