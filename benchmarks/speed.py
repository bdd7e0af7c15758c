"""The whole job against its floors, on the same files: `python benchmarks/speed.py CORPUS`.

CPU time counts every process. The corpus is too small for start-up not to matter, so its files
are copied, each with other bytes.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measuring import LITSIFT, Cost, hardware, measure

FLOORS = (sys.executable, Path(__file__).with_name("floors.py"))
# For each format: where its files are, how many copies to make, and the most that we may cost.
SETS = {
    "pdf": (["reading/pdf", "radiotherapy/train", "radiotherapy/tune", "anxiety/train"], 4, 2.5),
    "jats": (["research"], 80, 8),
    "html": (["pages/html"], 10, 0.6),
}
Line = tuple[str, str, float, float]  # the work, what was measured, the figure, and its limit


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


def ratios(corpus: Path, scratch: Path, names: list[str], scale: float) -> Iterator[Line]:
    for name in names:
        folder = copies(corpus, name, scratch, scale)
        files = len(list(folder.iterdir()))
        floor, job = measure(*FLOORS, name, folder), run(folder, scratch, "--workers", 1)
        each = f"{1000 * job.cpu / files:.1f} / {1000 * floor.cpu / files:.1f} CPU ms a file"
        yield f"`run` on {files:,} {name} files / floor", each, job.cpu / floor.cpu, SETS[name][2]
        own = measure(*FLOORS, "functions", folder)
        both = f"{job.cpu:.1f} / {own.cpu:.1f} CPU s"
        yield f"`run` on {name} / our functions in a plain loop", both, job.cpu / own.cpu, 1.15
        if name == "pdf":
            two = run(folder, scratch, "--workers", 2)
            both = f"{two.wall:.1f} / {job.wall:.1f} s"
            yield "two workers / one, on pdf", both, two.wall / job.wall, 0.58


def times(corpus: Path, scratch: Path) -> Iterator[Line]:
    topic = corpus / "radiotherapy"
    inputs = (topic / "train", topic / "tune", "--holdout", topic / "test")
    options = ("--keywords", topic / "keywords.txt", "--output", scratch / "model")
    yield "`train` on radiotherapy", "CPU s", measure(*LITSIFT, "train", *inputs, *options).cpu, 45
    paper = topic / "test/test1.pdf"
    for work, cost, limit in (
        ("`run` on one PDF", lambda: run(paper, scratch), 4),
        ("`--help`", lambda: measure(*LITSIFT, "--help"), 0.3),
        ("`inspect` on one PDF", lambda: measure(*LITSIFT, "inspect", paper), 1),
    ):
        yield work, "s, median of 5", statistics.median(cost().wall for _ in range(5)), limit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", nargs="+", choices=[*SETS, "times"], default=[*SETS, "times"])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of copies")
    arguments = parser.parse_args()
    print(hardware())
    print("| Work | Measured | Figure | Aim |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        names = [name for name in SETS if name in arguments.only]
        lines = [ratios(arguments.corpus, Path(scratch), names, arguments.scale)]
        if "times" in arguments.only:
            lines.append(times(arguments.corpus, Path(scratch)))
        for work, measured, figure, limit in (line for group in lines for line in group):
            print(f"| {work} | {measured} | {figure:.2f} | {limit} |", flush=True)


if __name__ == "__main__":
    main()
