import io
import zipfile

import openpyxl
import pytest
from stored_runs import Commands, invented, store_run

from litsift.articles.records import Sentence, TableRow
from litsift.reports import sheets, spreadsheet

PLAIN = 'It moved −1.2 ± 0.3°, "a little"; then 2.5 mm.'
CONVERTIBLE = [
    "=1+1",
    "+2 mm",
    "-2.8 | 3",
    "@x",
    " =A1",
    "1-2",
    "3/4",
    "007",
    "1E5",
    "SEPT2",
    "TRUE",
]


@pytest.fixture
def command(capsysbinary):
    return Commands(capsysbinary)


@pytest.fixture
def output(tmp_path):
    row = TableRow(table=0, cells=("Lateral", "2.5 mm"), headers=("Axis", "Mean"), caption="Drift")
    table_row = Sentence(text="Lateral | 2.5 mm", kind="table", row=row, page=3)
    paper = invented("/a.xml", PLAIN, table_row, authors=("Vale, A",), year=2031, doi="10.5555/1")
    return store_run(tmp_path / "résultats [1] 5%", [paper])


def cells(data):
    book = openpyxl.load_workbook(io.BytesIO(data))
    return {sheet.title: list(sheet.iter_rows(values_only=True)) for sheet in book}


def test_json_lines_of_the_sentences_is_the_default(command, output):
    rows = command.rows(output)
    assert [(row["text"], row["decision"]) for row in rows] == [
        (PLAIN, None),
        ("Lateral | 2.5 mm", None),
    ]
    assert command.err == ""


def test_csv_keeps_symbols_and_has_room_for_decisions(command, output):
    first, second = command.sheet(output)
    assert command.out.startswith(b"\xef\xbb\xbfid,author,year,title,doi,page,section,text,")
    assert (first["text"], first["author"], first["doi"]) == (PLAIN, "Vale", "10.5555/1")
    assert (first["decision"], first["note"]) == ("", "")
    assert (second["page"], second["table_headers"]) == ("3", "Axis | Mean")


def test_a_value_names_its_sentence_and_its_column(command, output):
    _, value = command.sheet(output, "--table", "values")
    assert value["sentence_id"] == command.rows(output)[1]["id"]
    assert [value[key] for key in ("printed", "value", "unit", "table_column")] == [
        *("2.5 mm", "2.5", "mm", "Mean")
    ]


def test_a_workbook_has_every_sheet_and_real_numbers(command, output):
    command("export", output, "--to", output / "new folder" / "Review é.XLSX")
    book = cells((output / "new folder" / "Review é.XLSX").read_bytes())
    assert list(book) == ["sentences", "values", "links", "documents"]
    hit = dict(zip(*book["sentences"][:2], strict=True))
    assert (hit["text"], hit["year"], hit["score"], hit["decision"]) == (PLAIN, 2031, 0.8, None)


def test_text_never_becomes_a_formula_a_date_or_markup(command, tmp_path):
    markup = "<r><t>x</t></r></is></c><c><f>1</f></c><r></r>"
    texts = [*CONVERTIBLE, "https://a.invalid", markup, "a\x1b[2J\u202eb"]
    store_run(tmp_path, [invented("/caf\udce9.xml", *texts)])
    rows = command.sheet(tmp_path)
    assert [row["text"] for row in rows] == [
        *(f"'{text}" for text in CONVERTIBLE),
        *("https://a.invalid", markup, "a�[2J�b"),
    ]
    data = command("export", tmp_path, "--format", "xlsx").out
    assert [row[7].rstrip() for row in cells(data)["sentences"][1:]] == [*texts[:-1], "a�[2J�b"]
    xml = zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
    assert b"<f>" not in xml
    assert b"<hyperlink" not in xml
    assert [row["text"] for row in command.rows(tmp_path)] == texts
    assert b"\x1b" not in command.out
    assert "\u202e".encode() not in command.out


@pytest.mark.parametrize(("count", "lengths"), [(3, [4]), (4, [4, 2]), (7, [4, 4, 2])])
def test_too_many_rows_are_never_cut(command, tmp_path, monkeypatch, count, lengths):
    monkeypatch.setattr(spreadsheet, "EXCEL_ROWS", 4)
    texts = [f"Sentence {number}." for number in range(count)]
    store_run(tmp_path, [invented("/a.xml", *texts)])
    book = cells(command("export", tmp_path, "--format", "xlsx").out)
    own = [rows for name, rows in book.items() if name.startswith("sentences")]
    assert [len(rows) for rows in own] == lengths
    assert [row[7] for rows in own for row in rows[1:]] == texts
    assert ("'sentences 2'" in command.err) == (count > 3)
    assert len(command.sheet(tmp_path)) == count
    assert ("Excel opens only" in command.err) == (count > 3)


def test_a_text_too_long_for_a_cell_says_so(command, tmp_path):
    store_run(tmp_path, [invented("/a.xml", "word " * 8000)])
    book = cells(command("export", tmp_path, "--format", "xlsx").out)
    assert "[cut here" in book["sentences"][1][7]
    assert "row 2" in command.err


def test_a_run_or_a_date_narrows_it(command, output):
    store_run(output, [invented("/b.xml", "Later.")])
    assert [row["text"] for row in command.rows(output, "--run", "-1")] == ["Later."]
    assert len(command.rows(output, "--run", "1")) == 2
    assert len(command.rows(output, "--since", "2001-01-01")) == 3
    assert command.rows(output, "--since", "2999-01-01T18:00") == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--since", "04/05/2031"], "not a date like"),
        (["--run", "9"], "no run 9"),
        (["--table", "sentences", "--format", "pubmed-xml"], "only comment-on links"),
        (["--pubmed-index", "index.db"], "Add --table comments"),
        (["--to", "old.xls"], "End the name with .xlsx"),
        (["--to", "."], "is a folder"),
    ],
)
def test_wrong_usage_is_one_line(command, output, options, message):
    command("export", output, *options, code=2)
    assert message in command.err
    assert (command.out, command.err.count("\n")) == (b"", 1)


@pytest.mark.parametrize(
    "layout", [sheets.SENTENCES, sheets.VALUES, sheets.LINKS, sheets.DOCUMENTS]
)
def test_every_column_is_documented(examples, layout):
    page = (examples.parent / "docs" / "exports.md").read_text(encoding="utf-8")
    assert [column for column in layout.columns if f"`{column}`" not in page] == []


def test_a_failed_export_leaves_the_earlier_file(command, output, tmp_path):
    target = tmp_path / "hits.jsonl"
    target.write_text("earlier")
    next(output.glob("sentences/*/*.jsonl")).write_text("{damaged")
    command("export", output, "--to", target, code=1)
    assert target.read_text() == "earlier"
    assert not list(tmp_path.glob(".*"))
