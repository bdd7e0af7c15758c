import csv
import io
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from stored_runs import Commands, found_in, invented, store_run

from litsift.store.decisions import (
    decision_history,
    link_labels,
    present_name,
    sentence_labels,
    store_decisions,
)

LATERAL = "The lateral drift was −1.2 ± 0.3 mm, or 10⁻⁴ of the span (σ)."
VERTICAL = "The vertical drift was 2.5 mm, which is more."
MISSED = "The couch sagged by 0.7 mm under a heavy load."
STUDY = f"""<article><front><article-meta><article-id pub-id-type="doi">10.5555/Drift</article-id>
<title-group><article-title>Couch drift</article-title></title-group></article-meta></front>
<body><sec><title>Results</title><p>{LATERAL} {VERTICAL} {MISSED}</p></sec></body></article>"""


class Desk:
    """A study with two hits and a letter with one link, and a reviewer's moves on them."""

    def __init__(self, folder, examples, command):
        self.command, self.folder, self.output = command, folder, folder / "out"
        self.study, self.letter = folder / "étude [1] 5%.xml", folder / "letter.xml"
        self.study.write_text(STUDY, encoding="utf-8")
        shutil.copy(examples / "articles" / "letter-on-masks.xml", self.letter)
        self.run()

    def run(self, hits=("lateral", "vertical"), links=("Quill",), topics=("drift",)):
        documents = [found_in(self.study, hits, topics=topics), found_in(self.letter, links=links)]
        store_run(self.output, documents, topics)

    def edited(self, *decisions, table="sentences"):
        rows = self.command.sheet(self.output, "--table", table, "--with-rejected")
        return [row | {"decision": word} for row, word in zip(rows, decisions, strict=True)]

    def send(self, rows, *options, code=0):
        (self.folder / "back.csv").write_bytes(as_csv(as_table(rows)).encode())
        return self.command(
            "import-decisions", self.output, self.folder / "back.csv", *options, code=code
        ).err

    def decided(self, *options):
        return [(row["text"], row["decision"]) for row in self.command.rows(self.output, *options)]

    def links(self):
        rows = self.command.rows(self.output, "--table", "comments")
        return [(t["first_author"], t["confidence"]) for row in rows for t in row["targets"]]


def as_table(rows):
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return [columns, *([row.get(column, "") for column in columns] for row in rows)]


def as_csv(table, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(table)
    return stream.getvalue()


def as_xlsx(table):
    book = openpyxl.Workbook()
    book.active.append(["My own notes"])
    sheet = book.create_sheet("renamed")
    for row in table:
        sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


@pytest.fixture
def desk(tmp_path, examples, capsysbinary):
    return Desk(tmp_path, examples, Commands(capsysbinary))


def test_decisions_win_in_every_table(desk):
    assert "1 accepted, 1 rejected" in desk.send(desk.edited("accept", "reject"))
    assert desk.decided() == [(LATERAL, "accept")]
    assert "left out: 1" in desk.command.err
    assert desk.decided("--with-rejected") == [(LATERAL, "accept"), (VERTICAL, "reject")]
    documents = desk.command.rows(desk.output, "--table", "documents")
    assert [(row["hits"], row["links"]) for row in documents] == [(0, 1), (1, 0)]
    labels = sentence_labels(str(desk.output))
    assert [(label.text, label.accepted) for label in labels] == [
        (LATERAL, True),
        (VERTICAL, False),
    ]


SAVED = {
    "with a BOM": lambda table: as_csv(table).encode("utf-8-sig"),
    "as Unicode text": lambda table: as_csv(table, delimiter="\t").encode("utf-16"),
    "as Windows-1252": lambda table: as_csv(table, delimiter=";").encode("cp1252", "replace"),
    "with look-alikes": lambda table: as_csv(table).translate(str.maketrans("−⁴σ", "-4s")).encode(),
    "with bare CRs": lambda table: as_csv(table, lineterminator="\r").encode(),
    "with blank rows": lambda table: as_csv(
        r for row in table for r in (row, [], [""] * 9)
    ).encode(),
    "in capitals": lambda table: as_csv(table).upper().encode(),
    "under a title": lambda table: ("Review, final\n\n" + as_csv(table, delimiter=";")).encode(),
    "with moved columns": lambda table: as_csv(["", *row[::-1]] for row in table).encode(),
    "with two columns": lambda table: as_csv([row[8], row[0]] for row in table).encode(),
    "with the header twice": lambda table: as_csv([*table[:2], table[0], table[2]]).encode(),
    "as a workbook": lambda table: as_xlsx([["Review"], [], *table]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_gives_the_same_decisions_however_it_was_saved(desk, way):
    (desk.folder / "back").write_bytes(SAVED[way](as_table(desk.edited(" Accept", "no"))))
    desk.command("import-decisions", desk.output, desk.folder / "back")
    assert "2 rows with a decision or a note: 1 accepted, 1 rejected." in desk.command.err
    assert desk.decided("--with-rejected") == [(LATERAL, "accept"), (VERTICAL, "reject")]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: [rows[0], rows[1] | {"decision": "x"}], "row 3: the decision 'x'"),
        (lambda rows: [*rows, rows[0] | {"decision": "reject"}], "row 2 says accept and"),
        (lambda rows: [row | {"Decision": "reject"} for row in rows], "two columns"),
        (lambda rows: [{"id": "s1", "text": "A.", "verdict": "no"}], "no column 'decision'"),
        (lambda rows: [{"keyword": "drift", "unit": "mm"}], "no header row"),
    ],
)
def test_an_ambiguous_sheet_is_refused_whole(desk, change, message):
    assert message in desk.send(change(desk.edited("accept", "reject")), code=2)
    assert not (desk.output / "decisions").exists()


def test_what_was_accepted_outlasts_a_model_that_misses_it(desk):
    desk.send(desk.edited("accept", "reject"))
    desk.send(desk.edited("accept", table="comments"))
    desk.run(hits=(), links=())
    (row,) = desk.command.rows(desk.output)
    assert (row["text"], row["section"], row["is_hit"]) == (LATERAL, "Results", True)
    assert "The present model does not find it" in row["warnings"][0]
    assert "no longer hold: 2, of which 1 accepted" in desk.command.err
    assert desk.links() == [("Quill", "sure")]
    desk.run()
    assert desk.decided() == [(LATERAL, "accept")]
    assert desk.command.rows(desk.output)[0]["warnings"] == []


def test_an_accepted_row_of_a_changed_file_carries_a_warning(desk):
    desk.send(desk.edited("accept", ""))
    desk.study.write_text(STUDY.replace("1.2", "1.3"), encoding="utf-8")
    desk.run(hits=("lateral",))
    rows = {row["text"]: row for row in desk.command.rows(desk.output)}
    assert "The file has changed" in rows[LATERAL]["warnings"][0]
    assert rows[LATERAL.replace("1.2", "1.3")]["decision"] is None


def test_a_decision_follows_a_sentence_that_is_spaced_anew(desk):
    desk.send(desk.edited("reject", "reject"))
    desk.study.write_text(STUDY.replace(" ± ", "±"), encoding="utf-8")
    desk.run()
    assert desk.decided() == []
    desk.send(desk.edited("undecided", ""))
    assert desk.decided() == [(LATERAL.replace(" ± ", "±"), None)]


def test_repeated_sentences_are_decided_apart(desk):
    twice = invented("/twice.xml", "It was 2.5 mm.", "It was 2.5 mm.")
    store_run(desk.output, [twice])
    desk.send([desk.command.sheet(desk.output, "--run", "2")[1] | {"decision": "reject"}])
    assert [row["position"] for row in desk.command.rows(desk.output, "--run", "2")] == [0]
    first_only = replace(twice.findings[0], hits=twice.findings[0].hits[:1])
    store_run(desk.output, [replace(twice, findings=(first_only,))])
    assert desk.decided("--run", "3") == [("It was 2.5 mm.", None)]


def test_decisions_follow_a_renamed_topic(desk):
    stale_sheet = desk.edited("", "accept")
    desk.send(desk.edited("accept", "reject"))
    desk.run(hits=("vertical",), topics=("motion",))
    assert [(r["text"], r["topic"]) for r in desk.command.rows(desk.output)] == [
        (LATERAL, "motion")
    ]
    assert {label.topic for label in sentence_labels(str(desk.output))} == {"motion"}
    assert "changed from reject to accept" in desk.send(stale_sheet)
    assert desk.decided() == [(LATERAL, "accept"), (VERTICAL, "accept")]


@pytest.mark.parametrize(
    ("then", "now", "name"),
    [("a", "x", "x"), ("ab", "xb", "x"), ("ab", "b", "a"), ("a", "ax", "a"), ("a", "xy", "a")],
)
def test_only_a_plain_swap_is_a_renaming(then, now, name):
    assert present_name("a", then, now) == name


def test_topics_are_decided_apart(desk):
    desk.run(hits=("lateral",), topics=("drift", "dose"))
    rows = desk.edited("reject", "")
    assert "topic must be one of: drift, dose" in desk.send([rows[0] | {"topic": ""}])
    desk.send(rows)
    assert [row["topic"] for row in desk.command.rows(desk.output)] == ["dose"]
    assert "matched nothing" not in desk.command.err


@pytest.mark.parametrize(
    "paper",
    [
        {"source": "étude [1] 5%.xml"},
        {"doi": "https://doi.org/10.5555/drift"},
        {"title": "couch drift"},
    ],
)
def test_a_missed_sentence_is_added_from_a_part_of_it(desk, paper):
    desk.send([{"id": "", "decision": "", "text": "sagged by 0.7 mm under a heavy", **paper}])
    added = desk.command.rows(desk.output)[2]
    assert (added["text"], added["before"], added["score"]) == (MISSED, VERTICAL, None)
    desk.run(hits=("sagged",))
    assert [(r["text"], r["decision"], r["score"]) for r in desk.command.rows(desk.output)] == [
        (MISSED, "accept", 0.8)
    ]


@pytest.mark.parametrize("corrected", [VERTICAL.replace("2.5", "−2.5"), VERTICAL[:-2]])
def test_a_corrected_sentence_stays_as_the_reviewer_typed_it(desk, corrected):
    rows = desk.edited("", "reject")
    assert "kept as you typed it" in desk.send(
        [*rows, rows[1] | {"id": "", "decision": "", "text": corrected}]
    )
    assert desk.decided() == [(LATERAL, None), (corrected, "accept")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"text": VERTICAL}, "its text is not that of its id"),
        ({"text": LATERAL.replace("0.3", "0.8")}, "its text is not that of its id"),
        ({"text": LATERAL.replace("−", "")}, "its text is not that of its id"),
        ({"id": "s0", "text": "Never printed anywhere."}, "neither the results nor the file"),
        ({"id": "s0", "source": "/other.pdf", "doi": "", "title": ""}, "names no paper"),
    ],
)
def test_a_row_that_matches_nothing_is_reported_and_kept(desk, change, cause):
    first, second = desk.edited("reject", "reject")
    assert cause in desk.send([first | change, second])
    assert desk.decided() == [(LATERAL, None)]
    assert "matched nothing: 1" in desk.command.err
    desk.send([first | change | {"decision": "undecided"}])
    desk.decided()
    assert "matched nothing" not in desk.command.err


def test_a_sheet_from_before_a_rerun_or_a_move_still_matches(desk):
    rows = desk.edited("accept", "reject")
    (desk.folder / "moved").mkdir()
    desk.study = desk.study.rename(desk.folder / "moved" / desk.study.name)
    desk.output = desk.folder / "second"
    desk.run(hits=("vertical",))
    assert "no longer in the results, but found in the file" in desk.send(rows)
    assert desk.decided("--with-rejected") == [(LATERAL, "accept"), (VERTICAL, "reject")]


def test_a_copy_takes_the_decisions_of_its_original_and_not_the_reverse(desk):
    desk.send(desk.edited("accept", "reject"))
    desk.send(desk.edited("accept", table="comments"))
    desk.study = Path(shutil.copy(desk.study, desk.folder / "ü.xml"))
    desk.letter = Path(shutil.copy(desk.letter, desk.folder / "m.xml"))
    desk.run(hits=("vertical",), links=())
    assert desk.decided("--run", "2") == [(LATERAL, "accept")]
    assert desk.links() == [("Quill", "sure")] * 2
    desk.send(desk.edited("", "", "reject", ""))
    assert [row["duplicate_of"] for row in desk.command.rows(desk.output)] == [None]


def test_links_are_rejected_and_added(desk):
    (row,) = desk.edited("reject", table="comments")
    added = {"id": "", "decision": "", "reference": "Set-up accuracy of closed masks"}
    desk.send([row, {"source": row["source"], **added}])
    assert desk.links() == [("Marlow", "sure")]
    assert [(label.doi, label.accepted) for label in link_labels(str(desk.output))] == [
        ("10.5555/jir.2024.021", False),
        (None, True),
    ]
    xml = desk.command("export", desk.output, "--format", "pubmed-xml", "--unchecked").out
    assert b"2019" in xml
    assert b"jir.2024.021" not in xml


def test_a_blank_leaves_a_decision_and_undecided_takes_it_back(desk):
    rows = desk.edited("accept", "reject")
    desk.send([rows[0] | {"note": "=see p. 3"}, rows[1]])
    assert "2 already known" in desk.send(desk.edited("accept", "reject"))
    desk.send([rows[0] | {"decision": ""}, rows[1] | {"decision": "undecided"}])
    assert [(row["decision"], row["note"]) for row in desk.command.rows(desk.output)] == [
        ("accept", "=see p. 3"),
        (None, None),
    ]
    assert len(list((desk.output / "decisions").iterdir())) == 2


def test_rows_that_lost_their_ids_are_not_taken_for_additions(desk):
    desk.send([row | {"id": ""} for row in desk.edited("", "reject")])
    assert desk.decided() == [(LATERAL, None)]


def test_a_topic_with_an_accent_matches_as_macos_spells_it(desk):
    desk.run(topics=("dérive",))
    rows = desk.edited("reject", "reject")
    assert "2 rejected" in desk.send([rows[0] | {"topic": "De\u0301rive"}, rows[1]])


def test_a_dry_run_stores_nothing(desk):
    assert "2 rejected" in desk.send(desk.edited("reject", "reject"), "--dry-run")
    assert len(desk.decided()) == 2


def test_an_export_does_not_overwrite_decisions_that_wait_for_import(desk):
    rows, sheet = desk.edited("accept", ""), desk.folder / "back.csv"
    desk.send(rows, "--dry-run")
    assert "not imported yet" in desk.command("export", desk.output, "--to", sheet, code=2).err
    desk.send(rows)
    desk.command("export", desk.output, "--to", sheet)
    assert sheet.read_bytes().startswith(b"\xef\xbb\xbf")


def test_imports_at_the_same_time_all_count(desk):
    desk.send(desk.edited("accept", ""))
    folder = str(desk.output)
    (decision,) = decision_history(folder)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: store_decisions(folder, [replace(decision, note=n)]), "abcdefgh"))
    assert {decision.note for decision in decision_history(folder)} == {None, *"abcdefgh"}


@pytest.mark.parametrize(
    ("content", "message"), [(json.dumps({"version": 2}), "newer litsift"), ("{", "is damaged")]
)
def test_stored_decisions_that_cannot_be_read_stop_the_export(desk, content, message):
    (desk.output / "decisions").mkdir()
    (desk.output / "decisions" / "000001.json").write_text(content)
    assert message in desk.command("export", desk.output, code=2).err
