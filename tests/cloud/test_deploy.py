"""deploy/dataflow, as far as it goes without Docker and Google: its parts must fit together."""

import json
import os
import re
import runpy
import subprocess
from pathlib import Path

import buckets
import dumps
import pytest

from litsift.store.storage import storage_for

types = pytest.importorskip("google.cloud.dataflow_v1beta3", reason="needs the gcp extra")

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy/dataflow"


def scheduled_request(folder, **settings):
    """Runs schedule.sh with a `gcloud` and a `docker` that only write down their arguments."""
    for program in ("gcloud", "docker"):
        (folder / program).write_text(f"#!/bin/sh\nprintf '%s\\0' \"$@\" > '{folder}/last'\n")
        (folder / program).chmod(0o755)
    path = {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["bash", DEPLOY / "schedule.sh"], check=True, env=path | settings)
    flags = dict(word.partition("=")[::2] for word in (folder / "last").read_text().split("\0"))
    # Google's own message type refuses a field that the API does not have.
    return types.LaunchFlexTemplateRequest.from_json(flags["--message-body"]).launch_parameter


def test_the_scheduled_request_fits_the_metadata_and_the_launcher(
    gs, dataflow, tmp_path, monkeypatch
):
    buckets.upload(gs, {"a/1.xml": dumps.study(1), "b/2.xml": dumps.study(2)})
    places = {"INPUTS": f"{gs}/a {gs}/b", "OUTPUT": f"{gs}/out"}
    launch = scheduled_request(tmp_path, PROJECT="p", REGION="r", BUCKET="papers", **places)
    metadata = types.TemplateMetadata.from_json((DEPLOY / "metadata.json").read_text())
    for parameter in metadata.parameters:
        assert parameter.is_optional or parameter.name in launch.parameters
        assert all(re.fullmatch(r, launch.parameters[parameter.name]) for r in parameter.regexes)

    main = runpy.run_path(str(DEPLOY / "launcher.py"))["main"]
    monkeypatch.setattr("signal.signal", lambda *_: None)
    words = [f"--{name}={value}" for name, value in launch.parameters.items()]
    words += [*dataflow.options, f"--job_name={launch.job_name}", "--a_future_option=1"]

    def launched(name):
        assert (
            main([*words, "--litsift_options=--threshold 0.4", f"--template_location={gs}/{name}"])
            == 0
        )
        return json.loads(storage_for(gs).read(f"{gs}/{name}"))

    job_id = dataflow.start(launch.job_name)
    options = launched("first")["environment"]["sdkPipelineOptions"]["options"]
    assert options["sdk_container_image"] == launch.parameters["sdk_container_image"]
    assert len(buckets.names(f"{gs}/out/plans")) == 2

    dataflow.become(job_id, "CANCELLED")
    dumps.run([f"{gs}/a", f"{gs}/b"], f"{gs}/out", threshold=0.4)
    assert launched("second")["name"] == launch.job_name, "even a night with nothing to do"
    assert not buckets.names(f"{gs}/out/plans")


def test_the_dockerfile_copies_every_package_and_only_what_exists():
    copies = re.findall(r"^COPY ([^-].*) \S+$", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE)
    sources = set(" ".join(copies).split())
    assert all((ROOT / source).exists() for source in sources)
    assert {marker.parent.name for marker in ROOT.glob("*/py.typed")} <= sources
