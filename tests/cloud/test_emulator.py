"""The real command from bucket to bucket, against gcp-storage-emulator."""

import json
import subprocess
import sys

import buckets
import dumps
import psutil
from loopback import wait_for

from litsift.models.model_file import digest
from litsift.models.sifter import SHIPPED_SENTENCES, shipped
from litsift.store.storage import storage_for


def record(out, run):
    return json.loads(storage_for(out).read(f"{out}/runs/run-{run:06}.json"))


def test_a_run_a_kill_and_a_rerun_each_give_the_rows_of_a_local_run(
    gs, tmp_path, examples, command
):
    files = buckets.mixed_dump(examples, loose=20, packed=40)
    root, whole, killed = buckets.upload(f"{gs}/in", files), f"{gs}/whole", f"{gs}/killed"
    expected = buckets.local_rows(tmp_path, files)
    assert all(expected.values())

    command("run", root, "--output", whole, "--workers", 2)
    assert buckets.rows(whole, root) == expected

    words = ["run", root, "--output", killed, "--workers", "1"]
    with psutil.Popen(
        [sys.executable, "-m", "litsift.pipelines.cli", *words], stderr=subprocess.DEVNULL
    ) as launcher:
        wait_for(lambda: buckets.names(f"{killed}/documents"))
        for process in [launcher, *launcher.children(recursive=True)]:
            process.kill()
    assert "lock.json" in buckets.names(killed)
    assert "It was killed" in command("status", killed).stdout
    command(*words)
    assert buckets.rows(killed, root) == expected
    first, second = record(killed, 1), record(killed, 2)
    assert (first["state"], second["state"]) == ("stopped", "finished")
    assert 0 < second["done"] < first["done"] + second["done"] == 66

    changes = {"study0003.xml": dumps.study(3, error=7.7), "new.xml": dumps.study(99)}
    buckets.upload(root, changes)
    command(*words)
    assert record(killed, 3)["done"] == 2
    command("compact", killed)
    assert buckets.rows(killed, root) == buckets.local_rows(tmp_path, changes)
    exported = command("export", killed, "--table", "sentences").stdout.splitlines()
    assert len(exported) == len(expected["sentences"]) + 1


def test_other_commands_take_and_give_urls(gs, examples, command):
    pdf = (examples / "articles/mask-setup.pdf").read_bytes()
    files = {"in/a.pdf": pdf, "list.txt": b"in/a.pdf\n", "m.model": shipped(SHIPPED_SENTENCES)}
    buckets.upload(gs, files | {"pubmed.xml": (examples / "pubmed/sample.xml").read_bytes()})
    models = dumps.ModelChoice(sentence_models=[f"{gs}/m.model"])
    assert dumps.run(f"@{gs}/list.txt", f"{gs}/out", models=models).done == 1

    command("index-pubmed", f"{gs}/pubmed.xml", "--output", f"{gs}/pubmed.index")
    command(
        "export", f"{gs}/out", "--to", f"{gs}/made/a.xlsx", "--pubmed-index", f"{gs}/pubmed.index"
    )
    command("import-decisions", f"{gs}/out", f"{gs}/made/a.xlsx")
    command("export", f"{gs}/out", "--format", "parquet", "--to", f"{gs}/made/a.parquet")
    command("report", f"{gs}/out", "--to", f"{gs}/made/report")
    assert {"report/index.html", "a.parquet", "a.xlsx"} <= set(buckets.names(f"{gs}/made"))
    assert json.loads(command("inspect", f"{gs}/in/*.pdf").stdout)["source"] == f"{gs}/in/a.pdf"


def test_keywords_and_articles_in_a_bucket_train_a_model_there(gs, examples, command):
    keywords = (examples / "radiotherapy-keywords.txt").read_bytes()
    other = "<p>The clinic opened {} days a week for 4.5 hours.</p></sec>"
    files = {
        f"{n}.xml": dumps.study(n, error=n + 0.5).replace(b"</sec>", other.format(n).encode())
        for n in range(8)
    }
    buckets.upload(f"{gs}/in", buckets.mixed_dump(examples, loose=0, packed=3) | files)
    buckets.upload(gs, {"topic.txt": keywords})
    words = ["--keywords", f"{gs}/topic.txt", "--workers", 1]
    command("train", f"{gs}/in", *words, "--output", f"{gs}/topic.model")
    models = dumps.ModelChoice(sentence_models=[f"{gs}/topic.model"])
    assert dumps.run(f"{gs}/in/z.tar.gz", f"{gs}/out", models=models).done == 3
    trained = storage_for(gs).read(f"{gs}/topic.model")
    assert f"{digest(trained)}.model" in buckets.names(f"{gs}/out/models")
