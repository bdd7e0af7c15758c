"""Time and memory as a dump grows: `python benchmarks/scale.py`.

Runs small, distinct, invented articles, loose and as one .tar.gz, and plans a million paths.
"""

import argparse
import io
import json
import random
import shutil
import tarfile
import tempfile
from pathlib import Path

from measuring import LITSIFT, hardware, measure

TEMPLATE = Path(__file__).parent.parent / "examples/articles/prostate-motion.xml"


def article(template: str, number: int) -> bytes:
    error = random.Random(number).randint(10, 999) / 100
    text = template.replace("1.8 mm", f"{error} mm").replace("2024.130", f"2024.{number}")
    return text.replace("markers<", f"markers in cohort {number}<").encode()


def name(number: int) -> str:
    return f"{number // 1000:04}/article{number:07}.xml"


def write_loose(folder: Path, count: int, template: str | None) -> Path:
    """Without a template the files are empty, which is enough for planning."""
    for number in range(count):
        path = folder / name(number)
        if number % 1000 == 0:
            path.parent.mkdir(parents=True)
        path.write_bytes(article(template, number) if template else b"")
    return folder


def write_packed(folder: Path, count: int, template: str) -> Path:
    folder.mkdir()
    with tarfile.open(folder / "dump.tar.gz", "w:gz", compresslevel=6) as archive:
        for number in range(count):
            data, entry = article(template, number), tarfile.TarInfo(name(number))
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--counts", type=int, nargs="*", default=[10_000, 100_000])
    parser.add_argument("--paths", type=int, default=1_000_000)
    arguments = parser.parse_args()
    print(hardware())
    print(
        "| Dump | Files | Wall s | CPU s | Peak MB | Rerun s | Rerun share |\n" + "|---" * 7 + "|"
    )
    with tempfile.TemporaryDirectory() as scratch:
        dump, out = Path(scratch, "dump"), Path(scratch, "out")
        command = (*LITSIFT, "run", dump, "--output", out)
        for layout, write in {"loose": write_loose, ".tar.gz": write_packed}.items():
            for count in arguments.counts:
                write(dump, count, TEMPLATE.read_text())
                first, again = measure(*command, memory=True), measure(*command)
                if json.loads((out / "runs/run-000001.json").read_text())["done"] != count:
                    raise SystemExit("The run did not read every article.")
                print(
                    f"| {layout} | {count:,} | {first.wall:.1f} | {first.cpu:.1f}"
                    f" | {first.peak_megabytes:.0f} | {again.wall:.2f}"
                    f" | {again.wall / first.wall:.1%} |",
                    flush=True,
                )
                shutil.rmtree(dump)
                shutil.rmtree(out)
        if paths := arguments.paths:
            write_loose(dump, paths, None)
            cost = measure(*command, "--dry-run", memory=True)
            print(f"Planning {paths:,} paths: {cost.wall:.0f} s, {cost.peak_megabytes:.0f} MB")


if __name__ == "__main__":
    main()
