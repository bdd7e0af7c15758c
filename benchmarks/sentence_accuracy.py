"""Measures the sentence models on the labelled corpus, through the real commands.

    python benchmarks/sentence_accuracy.py CORPUS [--paper-tables [--transformer NAME]]

Each model is trained from its keyword file alone, with the scored set held out. The figures come
from the `score` program beside CORPUS. Table rows have no labels, so a random 60 are printed for
somebody to read.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

# The topic, the part that is scored, and the parts that are trained on.
SETS = (
    ("radiotherapy", "test", ("train", "tune")),
    ("radiotherapy", "tune", ("train",)),
    ("anxiety", "tune", ("train",)),
)
ROWS_TO_READ = 60
TRANSFORMER_EXAMPLES = 200


def litsift(*words: object) -> str:
    command = [sys.executable, "-m", "litsift.pipelines.cli", *map(str, words)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    if result.returncode:
        sys.exit(result.stderr)
    return result.stdout


def hits(topic: Path, part: str, training: tuple[str, ...]) -> str:
    """The exported sentences of one part, as JSON Lines."""
    with tempfile.TemporaryDirectory() as scratch:
        model, output = Path(scratch, "model"), Path(scratch, "output")
        options = ("--keywords", topic / "keywords.txt", "--holdout", topic / part)
        litsift("train", *(topic / name for name in training), *options, "--output", model)
        litsift("run", topic / part, "--model", model, "--output", output)
        return litsift("export", output, "--table", "sentences")


def print_rows_to_read(exported: str) -> None:
    rows = [row for row in map(json.loads, exported.splitlines()) if row["kind"] == "table"]
    sample = random.Random(0).sample(rows, min(ROWS_TO_READ, len(rows)))
    print(f"\n{len(sample)} of the {len(rows)} radiotherapy table rows:")
    for row in sorted(sample, key=lambda row: (row["source"], row["position"])):
        where = f"{Path(row['source']).name} p{row['page']}"
        print(where, row["table"]["caption"][:80], row["table"]["group"], row["text"], sep="\t")


def print_paper_tables(topic: Path, transformer: str | None) -> None:
    options: list[object] = ["--labels", topic / "gold-test.json"]
    options += ["--keywords", topic / "keywords.txt"]
    options += ["--train", topic / "train", "--train", topic / "tune"]
    if transformer:
        options += ["--transformer", transformer, "--max-examples", TRANSFORMER_EXAMPLES]
    print("\n" + litsift("evaluate", "sentences", topic / "test", *options))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--paper-tables", action="store_true", help="also the paper's Tables 2-4")
    parser.add_argument("--transformer", metavar="NAME", help="a model to fine-tune for Table 4")
    arguments = parser.parse_args()
    corpus = arguments.corpus.resolve()
    radiotherapy = ""
    for topic, part, training in SETS:
        exported = hits(corpus / topic, part, training)
        gold = corpus / topic / f"gold-{part}.json"
        scorer = [sys.executable, corpus.parent / "score", "sentences", gold]
        figures = subprocess.check_output(scorer, input=exported, encoding="utf-8")
        print(f"{topic}/{part}", json.dumps(json.loads(figures)), flush=True)
        radiotherapy += exported if topic == "radiotherapy" else ""
    print_rows_to_read(radiotherapy)
    if arguments.paper_tables:
        print_paper_tables(corpus / "radiotherapy", arguments.transformer)


if __name__ == "__main__":
    main()
