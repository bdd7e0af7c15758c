import codecs
import csv
import io
from datetime import datetime

import openpyxl
import pytest

from litsift.articles.errors import UsageError
from litsift.store.saved_files import decode_text, read_sheets

TEXT = "déplacement ± 2 µm\nset-up error\n"
TABLE = [
    ["id", "text", "decision"],
    ["s1", 'It moved 1,5, 2,5, and 3 mm; "a lot" | twice', "accept"],
    ["s2", "Two\nlines, too, here"],
]


def only_sheet(data, **options):
    (sheet,) = read_sheets(data, "list.csv", **options).values()
    return sheet


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_end_gives_the_same_text(encoding, line_end):
    assert decode_text(TEXT.replace("\n", line_end).encode(encoding), "list.txt") == TEXT


def test_files_joined_from_two_encodings():
    joined = codecs.BOM_UTF8 + TEXT.encode("cp1252") + TEXT.encode("utf-8-sig") + b"\x1a"
    assert decode_text(joined, "list.txt") == TEXT * 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{\\rtf1 error}", "rich text"),
        (b"\xd0\xcf\x11\xe0rest", "old or password-protected"),
        (b"PK\x03\x04rest", "not an xlsx workbook"),
        (b"abc\x00\x00\x00def", "binary"),
        ("error".encode("utf-16")[:-1], "cut short"),
        (b"erro\x81r", "encoding"),
        (b'id,note\ns1,"left open\ns2,fine\n', "row 2: a quotation mark"),
    ],
)
def test_what_cannot_be_read_is_named(data, cause):
    with pytest.raises(UsageError, match=f"list.csv.*{cause}"):
        only_sheet(data)


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("above", ["", "sep={}\n"])
def test_any_usual_delimiter(delimiter, above):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([[*row, ""][:3] for row in TABLE])
    assert only_sheet((above.format(delimiter) + stream.getvalue()).encode()) == TABLE


def test_an_expected_header_settles_the_delimiter():
    data = b"Review, final\nMay, 2031\n\nid;score\ns1;0,5\n"
    assert only_sheet(data, headers={"id"})[3:] == [["id", "score"], ["s1", "0,5"]]


def test_a_list_with_a_few_commas_is_one_column():
    data = b'1,25-dihydroxyvitamin D\n\n"drift, lateral"\n"true" error\nshift\n'
    assert only_sheet(data) == [
        ["1,25-dihydroxyvitamin D"],
        [],
        ["drift, lateral"],
        ['"true" error'],
        ["shift"],
    ]


def test_a_workbook_keeps_its_sheets_and_row_numbers():
    book = openpyxl.Workbook()
    book.active.title = "first"
    book.active["B3"] = " shift "
    book.create_sheet("second").append([3.0, 0.5, datetime(2031, 5, 4), None])
    stream = io.BytesIO()
    book.save(stream)
    assert read_sheets(stream.getvalue(), "list.xlsx") == {
        "first": [[], [], ["", "shift"]],
        "second": [["3", "0.5", "2031-05-04"]],
    }
