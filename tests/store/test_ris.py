import unicodedata

import pytest

from litsift.articles.errors import UsageError
from litsift.store.ris import LibraryRecord, read_ris

LIBRARY = """\
TY  - JOUR
ID  - 17
TI  - Couch drift of ± 2 mm
  in a café
AU  - Müller, Ann
AU  - Vale, Bo
T2  - Invented Letters
AB  - Scans were made
in - vivo and
TY- pical.
PY  - 2031/05/04/
DO  - https://doi.org/10.5555/drift.1
L1  - files/17/Müller [2031] 5%.pdf
ER  -\x20

TY  - JOUR
ID  - 18
T1  - No file
A1  - van der Berg AB
L2  - https://journal.invalid/18
ER  -\x20
"""


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "Revue é [1] 100%"


def place(folder, name, data=b"%PDF-"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return str(path)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: ("Provider: A library\n\n" + text.replace("\n", "\n\n")).encode(),
        lambda text: text.replace("  - ", " - ").encode(),
        lambda text: text.replace("ER  - ", "").encode(),
        lambda text: text.replace("ER  - ", "ER  -").replace("TI  -", "ti  -").encode(),
    ],
)
def test_a_library_reads_the_same_however_it_was_saved(folder, save):
    pdf = place(folder, "files/17/Müller [2031] 5%.pdf")
    assert read_ris(place(folder, "library.ris", save(LIBRARY))) == [
        LibraryRecord(
            record_id="17",
            title="Couch drift of ± 2 mm in a café",
            first_author="Müller",
            year=2031,
            journal="Invented Letters",
            doi="10.5555/drift.1",
            files=(pdf,),
        ),
        LibraryRecord(
            record_id="18",
            title="No file",
            first_author="van der Berg",
            missing=("https://journal.invalid/18",),
        ),
    ]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("L2  - files/3/page.html\nL4  - files/4/a.xml", ["files/3/page.html", "files/4/a.xml"]),
        ("L4  - files/3/figure.png", []),
        ("L1  - files\\3\\a b.pdf", ["files/3/a b.pdf"]),
        ("L1  - files/3/a%20b.pdf", ["files/3/a%20b.pdf"]),
        ("L1  - file://{folder}/a%20b.pdf", ["a b.pdf"]),
        ("L1  - {folder}/a.pdf", ["a.pdf"]),
        ("L1  - C:\\Users\\me\\Zotero\\storage\\K7\\a.pdf", ["storage/K7/a.pdf"]),
        ("L1  - internal-pdf://01/a.pdf", ["library.Data/PDF/01/a.pdf"]),
        ("UR  - internal-pdf://01/a&amp;b.pdf", ["library.Data/PDF/01/a&b.pdf"]),
        (
            "L1  - internal-pdf://01/a.pdf\ninternal-pdf://02/b.pdfinternal-pdf://03/c.pdf",
            [f"My EndNote Library.Data/PDF/{end}.pdf" for end in ("01/a", "02/b", "03/c")],
        ),
    ],
)
def test_attachments_are_found(folder, line, names):
    files = tuple(place(folder, name) for name in names)
    text = f"TY  - JOUR\n{line.format(folder=folder)}\nER  - \n"
    (record,) = read_ris(place(folder, "library.ris", text.encode()))
    assert (record.files, record.missing) == (files, ())


def test_a_file_of_the_same_name_is_not_taken_for_the_attachment(folder):
    place(folder, "Full Text.pdf")
    text = "TY  - JOUR\nL1  - /elsewhere/K7/Full Text.pdf\nER  - \n"
    (record,) = read_ris(place(folder, "library.ris", text.encode()))
    assert (record.files, record.missing) == ((), ("/elsewhere/K7/Full Text.pdf",))


def test_records_without_an_id_get_a_distinct_one_that_outlasts_reordering(folder):
    def ids(*titles):
        text = "".join(f"TY  - JOUR\nTI  - {title}\nER  - \n" for title in titles)
        return [record.record_id for record in read_ris(place(folder, "a.ris", text.encode()))]

    assert ids("One", "Two") == ids("Two", "One")[::-1]
    assert len(set(ids("One", "Two", "One"))) == 3


def test_another_export_format_is_refused(folder):
    with pytest.raises(UsageError, match="holds no RIS record"):
        read_ris(place(folder, "library.ris", b"%0 Journal Article\n%T Drift\n"))
