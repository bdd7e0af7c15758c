import random

import dumps
import pytest

from litsift.articles.errors import UsageError
from litsift.models.sifter import SHIPPED_SENTENCES, shipped
from litsift.pipelines.run_models import ModelChoice


def ward_report(number):
    chance = random.Random(number)
    words = " ".join("".join(chance.choices("aeioubcdfgklmn", k=6)) for _ in range(80))
    sentences = (
        f"Mean blood loss was {chance.randint(100, 400)}.5 ± 20.5 ml in group {number}.",
        f"Each bag of saline held {chance.randint(2, 9)}00 ml on ward {number}.",
        f"Their age was {chance.randint(40, 70)}.5 years in clinic {number}.",
        f"The notes read {words}.",
    )
    return dumps.study(number).replace(b"<p>", f"<p>{' '.join(sentences)} ".encode())


def test_keywords_train_a_topic_once_and_it_runs_beside_another(tmp_path, capsys):
    root = dumps.write(tmp_path / "in", {f"{n}.xml": ward_report(n) for n in range(12)})
    files = {"bleeding.txt": b"blood loss\n", "shipped.model": shipped(SHIPPED_SENTENCES)}
    dumps.write(tmp_path, files)
    out = tmp_path / "out"
    choice = {
        "keywords": [str(tmp_path / "bleeding.txt")],
        "sentence_models": [str(tmp_path / "shipped.model")],
    }
    dumps.run(root, out, models=ModelChoice(**choice))
    found = [(row["topic"], row["values"][0]["unit"]) for row in dumps.view(out, "sentences")]
    assert found == [("radiotherapy", "mm"), ("bleeding", "mL")] * 12
    assert "train on" in capsys.readouterr().err

    dumps.write(root, {"new.xml": ward_report(12)})
    assert dumps.run(root, out, models=ModelChoice(**choice)).done == 1
    assert "train on" not in capsys.readouterr().err

    assert dumps.run(root, out, models=ModelChoice(**choice, retrain=True)).done == 13


def test_two_models_of_one_topic_are_refused(tmp_path):
    root = dumps.write(tmp_path, dict.fromkeys(["a.model", "b.model"], shipped(SHIPPED_SENTENCES)))
    choice = ModelChoice(sentence_models=[str(path) for path in root.iterdir()])
    with pytest.raises(UsageError, match="2 models have the topic 'radiotherapy'"):
        dumps.run(root, tmp_path / "out", models=choice)


def test_all_sentences_adds_the_rest_and_changes_no_hit(tmp_path, examples):
    dumps.run(examples / "articles", tmp_path / "hits")
    dumps.run(examples / "articles", tmp_path / "all", all_sentences=True)
    rows = dumps.view(tmp_path / "all", "sentences")
    documents = dumps.view(tmp_path / "all", "documents")
    assert len(rows) == sum(article["sentences"] for d in documents for article in d["articles"])
    assert [row for row in rows if row["is_hit"]] == dumps.view(tmp_path / "hits", "sentences")
    assert len({row["id"] for row in rows}) == len(rows)
