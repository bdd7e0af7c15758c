import pytest
from typeset import LEFT, Sheet

from litsift.articles.pdf.layout.imprint import read_imprint
from litsift.articles.pdf.layout.names import read_names
from litsift.articles.records import Metadata


def test_a_first_page():
    sheet = Sheet().put(LEFT, 40, "Harbour Studies 12 (2020) 201-209", 8)
    sheet.title("Journal of Harbour Studies", 22).lines("Correspondence", size=12)
    sheet.title("Gulls on the roofs of", 16).title("a harbour town", 16)
    sheet.lines("Ada Quill, Bo van Farrow and Hana Velasco*", size=11).text()
    sheet.at(LEFT, 650).lines("DOI of original article: 10.5555/gulls.1", size=7, after=2)
    sheet.lines("https://doi.org/10.5555/gulls.2", size=7)
    assert sheet.draft().metadata == Metadata(
        title="Gulls on the roofs of a harbour town",
        authors=("Quill, Ada", "van Farrow, Bo", "Velasco, Hana"),
        year=2020,
        journal="Harbour Studies",
        volume="12",
        first_page="201",
        last_page="209",
        doi="10.5555/gulls.2",
        headings=("Correspondence",),
    )


def test_what_is_not_printed_is_not_guessed():
    assert Sheet().text().draft().metadata == Metadata()


def test_a_signature_that_alternates_names_and_addresses():
    signature = ("Ada Quill, MD", "Gull Trust", "North Haven", "Bo Farrow, PhD", "Pier College")
    draft = Sheet().title().text().text().lines(*signature, size=9, font="tibo").draft()
    assert draft.metadata.authors == ("Quill, Ada", "Farrow, Bo")


@pytest.mark.parametrize(
    "line, fields",
    [
        ("A. Quill et al. / Harb Stud 12 (2020) 201–209", "Harb Stud 2020 None 12 None 201 209"),
        ("Harb Stud 2020;12(3):201-9", "Harb Stud 2020 None 12 3 201 209"),
        ("Quill et al. Piers (2020) 12:94", "Piers 2020 None 12 None 94 None"),
        ("Piers 2020, 12, 186", "Piers 2020 None 12 None 186 None"),
        ("Sea Birds 27, R40–R43, June 5, 2017", "Sea Birds 2017 6 27 None R40 R43"),
        ("Sea Birds, Vol. 6, No. 2, pp. 12–19, 2004", "Sea Birds 2004 None 6 2 12 19"),
        ("104 | VOL.1 NO.2 | MAY 2004 | SEA BIRDS", "SEA BIRDS 2004 5 1 2 None None"),
        ("Accessed: 01/02/2013 18:52", "None None None None None None None"),
    ],
)
def test_imprints(line, fields):
    assert " ".join(map(str, read_imprint([line]))) == fields


@pytest.mark.parametrize(
    "text, names",
    [
        ("Ada Quill¹,², Bo Farrow²* & Li Ma³", ["Quill, Ada", "Farrow, Bo", "Ma, Li"]),
        ("ADA QUILL, M.D., AND BO FARROW, PH.D.", ["Quill, Ada", "Farrow, Bo"]),
        ("A.B. Quill a,b, H. de la Vega c", ["Quill, A.B.", "de la Vega, H."]),
        ("Quill AB, Farrow MD", ["Quill, AB", "Farrow, MD"]),
        ("By Dr Ada Quill, RN, AOCN", ["Quill, Ada"]),
        ("Gulls on the Roofs", []),
        ("Northhaven University, North Haven", []),
    ],
)
def test_names(text, names):
    assert read_names(text) == names
