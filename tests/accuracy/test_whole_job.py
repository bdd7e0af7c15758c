import json
from pathlib import Path


def test_a_mixed_collection_is_accounted_for(tmp_path, corpus, litsift, score):
    inputs = [corpus / "radiotherapy/test", corpus / "comments/articles"]
    litsift("run", *inputs, "--output", tmp_path)
    documents, sentences, comments = (
        [json.loads(line) for line in litsift("export", tmp_path, "--table", t).stdout.splitlines()]
        for t in ("documents", "sentences", "comments")
    )
    files = [str(path) for folder in inputs for path in folder.rglob("*") if path.is_file()]
    assert [row["source"] for row in documents] == sorted(files)
    assert sum(row["status"] == "ok" for row in documents) >= 0.99 * len(files)
    assert {Path(row["source"]).suffix for row in comments} == {".pdf", ".html", ".xml"}
    # The shipped sentence model never saw these papers.
    assert score("sentences", "radiotherapy/gold-test.json", sentences)["sentences"]["f"] >= 0.85
