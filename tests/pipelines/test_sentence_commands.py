"""`train` and `evaluate sentences`, on articles that are already read."""

import json
from dataclasses import replace

import pytest
from made_up_studies import HEDGES, read_file, study, study_files

from litsift.models.model_file import unpack
from litsift.pipelines import collection
from litsift.pipelines.cli import main
from litsift.pipelines.collection import ReadFile
from litsift.pipelines.training import train_topic
from litsift.store import decisions
from litsift.store.decisions import SentenceLabel

FOLDERS = {
    "papers": [
        *study_files(range(6)),
        read_file("/papers/twin.pdf", replace(study(1), format="pdf")),
        read_file("/papers/leak.pdf", replace(study(8), format="pdf")),
        ReadFile(source="/papers/scan.pdf", status="no_text", reason="It is a scan."),
    ],
    "test": study_files((8, 9)),
}
TRAIN = ["train", "papers", "--keywords", "hedges.txt", "--output", "m.model", "--workers", "1"]
EVALUATE = ["evaluate", "sentences", "test", "--workers", "1"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(collection, "read_collection", lambda inputs, _: FOLDERS[inputs[0]])
    (tmp_path / "hedges.txt").write_text("\n".join([*HEDGES.keywords, "root depth"]))
    rows = [f'own;study{n}.xml;"{study(n).sentences[i].text}"' for n in (8, 9) for i in (5, 6)]
    rows.append("OWN;study9.xml;A sentence that no reader found.")
    (tmp_path / "labels.csv").write_text("\n".join(["Label;File;Text", *rows]), encoding="utf-16")
    return tmp_path


def decide(monkeypatch, *verdicts):
    labels = [
        SentenceLabel(f"/papers/study{n}.xml", 0, study(n).sentences[i].text, "hedges", accepted)
        for n, i, accepted in verdicts
    ]
    monkeypatch.setattr(decisions, "sentence_labels", lambda _: labels)


def test_train_reports_what_it_dropped_and_learnt(capsys, folder):
    assert main([*TRAIN, "--holdout", "test"]) == 0
    out, report = capsys.readouterr()
    assert out == ""
    for expected in (
        "Dropped /papers/leak.pdf: a copy of held-out /papers/study8.xml, by DOI.",
        ": a duplicate of /papers/",
        "Skipped /papers/scan.pdf: no_text: It is a scan.",
        "30 positive and 12 negative examples from 6 articles",
        "Units: cm, mm (learnt",
        "      6        6  shoot length",
        "Keywords that match nothing: root depth",
        "Strongest terms for: ",
    ):
        assert expected in report
    header = unpack((folder / "m.model").read_bytes(), "m", "sentences").header
    assert "/papers" not in json.dumps(header)


def test_names_and_order_of_files_do_not_change_the_model():
    files = study_files(range(4))
    moved = [replace(file, source=f"/b/{9 - n}") for n, file in enumerate(files)][::-1]
    assert train_topic(files, HEDGES, workers=1) == train_topic(moved, HEDGES, workers=1)


def test_train_takes_decisions(capsys, monkeypatch):
    decide(monkeypatch, (0, 6, False), (0, 4, True))
    assert main([*TRAIN, "--holdout", "test", "--decisions", "out"]) == 0
    report = capsys.readouterr().err
    assert "29 positive and 13 negative" in report
    assert "2 decisions gave 1 labels" in report


def test_evaluate_prints_the_papers_tables(capsys):
    words = ["--labels", "labels.csv", "--train", "papers", "--keywords", "hedges.txt"]
    assert main([*EVALUATE, *words]) == 0
    out, err = capsys.readouterr()
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert [line[:7] for line in lines if line.startswith("Table")] == [
        f"Table {number}" for number in (2, 3, 4)
    ]
    assert "study9.xml 2 1 1 0.67 0.67" in lines  # the paper's method takes the cited sentence
    assert "study9.xml 2 0 1 1.00 0.67" in lines
    assert "Fine-tuned transformer not run" in lines
    assert "litsift's default 1.00 (0.51-1.00) 0.80 (0.38-1.00) 0.89 (0.55-1.00)" in lines
    assert "a copy of held-out" in err


def test_evaluate_a_model_on_decisions_and_warn_that_it_saw_them(capsys, monkeypatch, folder):
    (folder / "m.model").write_bytes(train_topic(study_files(range(5, 9)), HEDGES, workers=1))
    decide(monkeypatch, (8, 5, True), (8, 9, False), (8, 4, True))
    assert main([*EVALUATE, "--decisions", "out", "--model", "m.model", "--format", "jsonl"]) == 0
    out, err = capsys.readouterr()
    assert [list(counts.values()) for counts in json.loads(out)["documents"].values()] == [
        [1, 1, 1]
    ]
    assert "m.model was trained on 1 of these files" in err


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("a,b\n1,2", "no header row"),
        ("file,text,label\nstudy8.xml,Some text,maybe", "one of these labels"),
        ('{"study8.xml": []}', "not a label file"),
        ('{"other.xml": {"sentences": []}}', "None of the labelled files"),
    ],
)
def test_faulty_labels_are_named(capsys, folder, labels, message):
    (folder / "labels.csv").write_text(labels)
    assert main([*EVALUATE, "--labels", "labels.csv"]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    "words",
    [
        [*TRAIN, "--alpha", "1"],
        [*TRAIN, "--transformer", "bert"],
        [*TRAIN, "--max-examples", "0"],
        [*TRAIN, "--output", "."],
        [*EVALUATE, "--labels", "labels.csv", "--train", "papers"],
        [*EVALUATE, "--labels", "labels.csv", "--threshold", "50"],
    ],
)
def test_wrong_usage_is_one_line(capsys, words):
    assert main(words) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
