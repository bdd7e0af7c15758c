import json

import letters
import pytest
from pubmed_samples import citation, deletion, write

from litsift.articles import read_articles
from litsift.models.comments.model import load_comment_model
from litsift.models.model_file import unpack
from litsift.pipelines.cli import main
from litsift.pipelines.collection import ReadFile


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Invented letters, read without Beam, whose start would take most of these tests' time."""
    folder = letters.collection(tmp_path / "letters")

    def read_collection(inputs, workers):
        paths = sorted(folder.iterdir())
        return [
            ReadFile(
                source=str(path), status="ok", articles=tuple(read_articles(path.read_bytes()))
            )
            for path in paths
        ]

    monkeypatch.setattr("litsift.pipelines.collection.read_collection", read_collection)
    return folder


def test_train_on_publishers_links_run_decide_and_train_again(litsift, tmp_path):
    folder, model, out = letters.collection(tmp_path / "in"), tmp_path / "m", tmp_path / "out"

    def trained(*options):
        litsift("train-comments", folder, "--output", model, "--workers", 1, *options)
        return unpack(model.read_bytes(), "m", "comments").header["training"]

    assert trained()["out_of_fold"]["all"] == {"precision": 1, "recall": 1, "f": 1, "n": 12}
    litsift("run", folder, "--output", out, "--comment-model", model, "--workers", 1)
    rows = litsift("export", out, "--table", "comments").stdout.splitlines()
    assert len(rows) == 12
    (tmp_path / "sheet.csv").write_text(
        f"id,decision\n{json.loads(rows[0])['targets'][0]['id']},reject\n"
    )
    litsift("import-decisions", out, tmp_path / "sheet.csv")
    assert trained("--decisions", out)["links"] == 11


def test_evaluate_prints_table_1_and_writes_predictions(folder, tmp_path, capsys):
    predictions = tmp_path / "predicted.jsonl"
    assert main(["evaluate", "comments", str(folder), "--predictions", str(predictions)]) == 0
    printed = capsys.readouterr().out
    assert (printed.count("Score function"), printed.count("SVM with")) == (4, 2)
    assert "got a link: 0 of 8" in printed
    rows = list(map(json.loads, predictions.read_text().splitlines()))
    assert [row["targets"][0]["found_in"] for row in rows] == [["references"]] * 12


def test_a_model_trained_on_comments_alone_still_leaves_essays_unlinked(folder, tmp_path, capsys):
    essay = read_articles((folder / "19.xml").read_bytes())
    for number in range(12, 20):
        (folder / f"{number}.xml").unlink()
    assert main(["train-comments", str(folder), "--output", str(tmp_path / "m")]) == 0
    assert "shipped model" in capsys.readouterr().err
    model = load_comment_model((tmp_path / "m").read_bytes(), "m")
    assert model.classify(model.featurise(essay))[0].targets == ()


def test_labels_for_other_files_are_a_usage_error(folder, tmp_path, capsys):
    (tmp_path / "labels").write_text('{"file": "x.xml", "targets": []}\r\n', encoding="utf-16")
    assert main(["evaluate", "comments", str(folder), "--labels", str(tmp_path / "labels")]) == 2
    assert "names none" in capsys.readouterr().err


def test_index_pubmed_takes_a_folder_and_skips_what_it_has(tmp_path, capsys):
    write(tmp_path / "pubmed25n0001.xml.gz", citation(1), citation(2))
    (tmp_path / "pubmed25n0001.xml.gz.md5").write_text("MD5")
    command = ["index-pubmed", str(tmp_path), "--output", str(tmp_path / "new/index")]
    assert main(command) == 0
    assert "holds 2 citations" in capsys.readouterr().err
    write(tmp_path / "pubmed25n0002.xml.gz", deletion(2))
    assert main(command) == 0
    said = capsys.readouterr().err
    assert "0001.xml.gz: already indexed" in said
    assert "holds 1 citation" in said
    assert main(["index-pubmed", str(tmp_path / "none*"), *command[2:]]) == 2
