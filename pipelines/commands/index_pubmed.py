"""Index PubMed's baseline and update files, so that exports can give PMIDs.

    litsift index-pubmed baseline updatefiles --output pubmed.sqlite
    litsift export out --table comments --pubmed-index pubmed.sqlite

Run it again when there are new update files: those already indexed are skipped. A later
release of a record replaces an earlier one, and DeleteCitation removes it.
"""

import argparse
import os

from litsift.articles.errors import UsageError
from litsift.pipelines.terminal import say
from litsift.store.storage import Entry, absolute, storage_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="a PubMed .xml or .xml.gz file, a folder of them or a glob; local or gs://",
    )
    parser.add_argument(
        "--output", required=True, metavar="FILE", help="the index to create or bring up to date"
    )


def main(arguments: argparse.Namespace) -> int:
    from litsift.store.pubmed_index import open_index

    files = [file for given in arguments.inputs for file in _files(given)]
    with open_index(arguments.output, writable=True) as index:
        for number, file in enumerate(files, 1):
            outcome = "indexed" if index.add(file) else "already indexed"
            say(f"{number}/{len(files)} {os.path.basename(file.location)}: {outcome}")
        say(f"{arguments.output} holds {len(index):,} citations.")
    return 0


def _files(given: str) -> list[Entry]:
    """NLM's folders also hold checksums and notes, which are passed over."""
    location = absolute(given)
    storage = storage_for(location)
    if file := storage.stat(location):
        return [file]
    if storage.is_folder(location):
        entries = list(storage.walk(location))
    else:
        matches = map(absolute, storage.glob(os.path.expanduser(given)))
        entries = [entry for entry in map(storage.stat, matches) if entry]
    files = sorted(e for e in entries if e.location.lower().endswith((".xml", ".xml.gz")))
    if not files:
        raise UsageError(f"Found no .xml or .xml.gz file at {given}. Check the path.")
    return files
