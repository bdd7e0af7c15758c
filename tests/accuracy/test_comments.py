"""Floors under the figures of `benchmarks/comment_accuracy.py`."""

import json
import subprocess
import sys
from pathlib import Path

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "comment_accuracy.py"

FLOORS = {
    "out_of_fold.all.f": 0.92,
    "out_of_fold.letters.f": 0.88,
    "out_of_fold.plos.f": 0.90,
    "out_of_fold.pdf_html.f": 0.80,
    "out_of_fold.other.f": 0.80,
    "out_of_fold.sure.p": 0.98,
    "out_of_fold.sure.r": 0.60,
    "out_of_fold_set_aside.all.f": 0.90,
    "without_elife.all.f": 0.92,
    "without_plos.all.f": 0.90,
    "synthetic_html.hyperlinks.all.f": 0.85,
    "synthetic_html.brackets.all.f": 0.85,
    "synthetic_html.superscripts.all.f": 0.85,
    "paper_method_out_of_fold.all.f": 0.55,
    "table_1.polynomial.f": 0.70,
}


def test_comment_on_lists(corpus, score):  # `score` skips the test where the scorer is missing
    figures = json.loads(subprocess.check_output([sys.executable, BENCHMARK, corpus]))

    def figure(path):
        found = figures
        for name in path.split("."):
            found = found[name]
        return found

    assert {path: figure(path) for path, floor in FLOORS.items() if figure(path) < floor} == {}
    assert figure("out_of_fold.negatives.falsely_linked") <= 0.03
    assert figure("as_published.with_publishers_link") == figure("as_published.files") > 0
    assert figure("research.linked") == 0
