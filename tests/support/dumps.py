"""Small invented dumps, and a way to run the whole job on them without Beam's start-up cost."""

import io
import random
import tarfile
import zipfile
from dataclasses import dataclass
from functools import partial

from litsift.pipelines import sifting
from litsift.pipelines.run_models import ModelChoice
from litsift.store import stages
from litsift.store.batches import load_batch
from litsift.store.commit import commit_batch
from litsift.store.documents import Batch
from litsift.store.extraction import Extractor
from litsift.store.job import Settings
from litsift.store.job_models import sifter_for
from litsift.store.view import current_view

RUN_DETAILS = ("run", "processed_at")


def study(number, error=1.5, padding=0):
    """JATS with one hit, which gives `error`. `padding` adds bytes that do not compress."""
    noise = random.Random(number).randbytes(padding).hex()
    return f"""<?xml version="1.0"?><article article-type="research-article">
    <front><article-meta><title-group><article-title>Study {number}</article-title></title-group>
    </article-meta></front><body><sec><title>Results</title>
    <p>We treated the patients of ward {number}. The mean systematic set-up error was
    {error} ± 0.4 mm in the lateral direction.</p></sec></body>
    <!-- {noise} --></article>""".encode()


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def studies(count, **options):
    return {f"study{number:04}.xml": study(number, **options) for number in range(count)}


def tar(files, compression="gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def process(job, number, extractor):
    tasks = load_batch(job.folder, job.run, number)
    batch = Batch(number, tuple(found for task in tasks for found in extractor.extract(task)))
    sifter = sifter_for(job)
    for stage in (
        stages.split,
        partial(stages.featurise, sifter),
        partial(stages.classify, sifter),
    ):
        batch = stages.apply(stage, batch)
    return batch


@dataclass
class PlainRunner:
    """The pipeline's functions in a plain loop."""

    name = "plain"
    lanes = 1

    def execute(self, job, tick):
        with Extractor(job.settings.options, job.settings.limits) as extractor:
            for number in range(job.batches):
                self.commit(job, process(job, number, extractor))
        return {}

    def commit(self, job, batch):
        commit_batch(job, batch)


def request(inputs, output, runner=None, retry_failed=False, models=None, **settings):
    return sifting.Request(
        inputs=[str(given) for given in (inputs if isinstance(inputs, list) else [inputs])],
        output=str(output),
        runner=runner or PlainRunner(),
        models=models or ModelChoice(),
        settings=Settings(**settings),
        retry_failed=retry_failed,
    )


def run(inputs, output, **options):
    return sifting.run(request(inputs, output, **options))


def view(output, table, **options):
    """The current rows, without what tells one run from another."""
    rows = current_view(str(output), table, **options)
    return [{key: row[key] for key in row if key not in RUN_DETAILS} for row in rows]


def views(output):
    return {table: view(output, table) for table in ("documents", "sentences", "comments")}


def statuses(output, root):
    rows = view(output, "documents")
    return {row["source"].removeprefix(f"{root}/"): row["status"] for row in rows}


def errors(output, root):
    """The set-up error that the current view gives for each study."""
    rows = view(output, "sentences")
    found = {row["source"].removeprefix(f"{root}/"): row["values"][0]["value"] for row in rows}
    assert len(found) == len(rows)
    return found
