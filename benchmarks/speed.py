"""The whole job against its floors, on the same files: `python benchmarks/speed.py CORPUS`.

CPU time counts every process. The corpus is too small for start-up not to matter, so its files
are copied, each with other bytes.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from measuring import LITSIFT, Cost, hardware, measure

FLOORS = (sys.executable, Path(__file__).with_name("floors.py"))
# For each format: where its files are, how many copies to make, and the most that we may cost.
SETS = {
    "pdf": (["reading/pdf", "radiotherapy/train", "radiotherapy/tune", "anxiety/train"], 4, 2.5),
    "jats": (["research"], 80, 8),
    "html": (["pages/html"], 10, 0.6),
}


class Line(NamedTuple):
    work: str
    measured: str
    figure: float
    aim: float


def copies(corpus: Path, name: str, scratch: Path, scale: float) -> Path:
    folders, count, _ = SETS[name]
    target = scratch / "files" / name
    target.mkdir(parents=True)
    paths = [path for folder in folders for path in sorted((corpus / folder).iterdir())]
    for copy in range(max(1, round(count * scale))):
        for number, path in enumerate(paths):
            data = path.read_bytes() + b"\n" * (copy + 1)
            (target / f"{copy:03}-{number:03}{path.suffix}").write_bytes(data)
    return target


def run(source: Path, scratch: Path, *options: object) -> Cost:
    shutil.rmtree(scratch / "out", ignore_errors=True)
    return measure(*LITSIFT, "run", source, "--output", scratch / "out", *options)


def ratios(name: str, folder: Path, scratch: Path) -> Iterator[Line]:
    files = len(list(folder.iterdir()))
    floor, job = measure(*FLOORS, name, folder), run(folder, scratch, "--workers", 1)
    each = f"{1000 * job.cpu / files:.1f} / {1000 * floor.cpu / files:.1f} CPU ms a file"
    yield Line(f"`run` on {files:,} {name} files / floor", each, job.cpu / floor.cpu, SETS[name][2])
    own = measure(*FLOORS, "functions", folder)
    both = f"{job.cpu:.1f} / {own.cpu:.1f} CPU s"
    yield Line(f"`run` on {name} / our functions in a plain loop", both, job.cpu / own.cpu, 1.15)
    if name == "pdf":
        two = run(folder, scratch, "--workers", 2)
        both = f"{two.wall:.1f} / {job.wall:.1f} s"
        yield Line("Two workers / one, on pdf", both, two.wall / job.wall, 0.58)


def times(corpus: Path, scratch: Path) -> Iterator[Line]:
    topic = corpus / "radiotherapy"
    inputs = (topic / "train", topic / "tune", "--holdout", topic / "test")
    options = ("--keywords", topic / "keywords.txt", "--output", scratch / "model")
    training = measure(*LITSIFT, "train", *inputs, *options)
    yield Line("`train` on radiotherapy", "CPU s", training.cpu, 45)
    paper = topic / "test/test1.pdf"
    yield Line("`run` on one PDF", "s", run(paper, scratch).wall, 4)
    yield Line("`--help`", "s", measure(*LITSIFT, "--help").wall, 0.3)
    yield Line("`inspect` on one PDF", "s", measure(*LITSIFT, "inspect", paper).wall, 1)


def print_medians(one_round: Callable[[], Iterator[Line]], rounds: int) -> None:
    """A shared machine's speed drifts, so each ratio is of two runs that follow each other."""
    for lines in zip(*(list(one_round()) for _ in range(rounds)), strict=True):
        ranked = sorted(lines, key=lambda line: line.figure)
        work, measured, figure, aim = ranked[rounds // 2]
        spread = f"{ranked[0].figure:.2f} to {ranked[-1].figure:.2f}"
        print(f"| {work} | {measured} | {figure:.2f} | {spread} | {aim} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", nargs="+", choices=[*SETS, "times"], default=[*SETS, "times"])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of copies")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    print(hardware())
    print("| Work | Measured | Median | Range | Aim |\n|---|---|---|---|---|")
    for name in arguments.only:
        with tempfile.TemporaryDirectory() as temporary:
            corpus, scratch = arguments.corpus, Path(temporary)
            if name == "times":
                one_round = partial(times, corpus, scratch)
            else:
                folder = copies(corpus, name, scratch, arguments.scale)
                one_round = partial(ratios, name, folder, scratch)
            print_medians(one_round, arguments.rounds)


if __name__ == "__main__":
    main()
