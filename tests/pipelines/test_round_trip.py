"""Export, edit, import, retrain, rerun: the real commands, and the decisions still hold."""

import json
import random

import dumps
import openpyxl
from stored_runs import Commands

from litsift.pipelines.run_models import ModelChoice

PHANTOM = "In the phantom, the lateral set-up error was 0.1 ± 0.1 mm."
MISSED = "Each gold seed was 0.7 mm thick."


def study(number):
    chance = random.Random(number)

    def mm():
        return round(chance.uniform(1, 9), 1)

    def place():
        """Words of its own, or the studies would be dropped as copies of each other."""
        return " ".join("".join(chance.choices("aeioulmnrst", k=7)) for _ in range(2))

    sentences = [
        f"We treated {20 + number} patients at {place()}.",
        f"The tumour diameter at {place()} was {mm()} mm.",
        f"Slices of {mm()} mm were taken of the chest at {place()}.",
        f"The mean systematic set-up error at {place()} was {mm()} ± 0.4 mm.",
        f"The random set-up error at {place()} was {mm()} mm.",
        *([PHANTOM, MISSED] if number == 0 else []),
    ]
    return f"""<article><front><article-meta><title-group><article-title>Study {number}
    </article-title></title-group></article-meta></front><body><sec><title>Results</title>
    <p>{" ".join(sentences)}</p></sec></body></article>""".encode()


def test_decisions_hold_through_retraining_and_a_rerun(litsift, capsysbinary, tmp_path):
    command = Commands(capsysbinary)
    papers = dumps.write(tmp_path / "papers", {f"{n}.xml": study(n) for n in range(10)})
    output, sheet, model = tmp_path / "out", tmp_path / "review.xlsx", tmp_path / "new.model"
    dumps.run(papers, output)
    command("export", output, "--to", sheet)

    book = openpyxl.load_workbook(sheet)
    hits = book["sentences"]
    column = {cell.value: cell.column for cell in hits[1]}
    lines = {row[column["text"] - 1].value: row[0].row for row in hits.iter_rows(min_row=2)}
    kept = next(text for text in lines if "systematic" in text)
    hits.cell(lines[PHANTOM], column["decision"], "reject")
    hits.cell(lines[kept], column["decision"], "accept")
    hits.cell(lines[kept], column["note"], "checked in print")
    hits.append({column["text"]: MISSED, column["source"]: "0.xml", column["decision"]: "add"})
    book.save(sheet)
    assert "2 accepted, 1 rejected" in command("import-decisions", output, sheet).err

    def check(topic):
        rows = {row["text"]: row for row in command.rows(output)}
        assert PHANTOM not in rows
        assert (rows[kept]["decision"], rows[kept]["note"]) == ("accept", "checked in print")
        assert [(value["value"], value["unit"]) for value in rows[MISSED]["values"]] == [
            (0.7, "mm")
        ]
        assert {row["topic"] for row in rows.values()} == {topic}
        return rows

    check("radiotherapy")
    keywords = tmp_path / "keywords.txt"
    keywords.write_text("name: radiotherapy\nsystematic set-up error\nrandom set-up error\n")
    train = ("train", papers, "--keywords", keywords, "--output", model, "--workers", 1)
    assert "3 decisions gave 3 labels" in command(*train, "--decisions", output).err
    litsift("run", papers, "--output", output, "--model", model, "--workers", 1)
    assert {row["run"] for row in command.rows(output, "--table", "documents")} == {2}
    assert len(check("radiotherapy")) > 10

    scoring = ("evaluate", "sentences", papers, "--decisions", output, "--format", "jsonl")
    (scores,) = command(*scoring, "--workers", 1).out.splitlines()
    assert sum(sum(counts.values()) for counts in json.loads(scores)["documents"].values()) == 3

    # Under another name, and so strict that it finds nothing itself.
    keywords.write_text("name: set-up\nsystematic set-up error\n")
    command(*train)
    dumps.run(papers, output, models=ModelChoice(sentence_models=[str(model)]), threshold=1.0)
    assert check("set-up").keys() == {kept, MISSED}
