import pymupdf
import pytest
from typeset import FILLER, LEFT, Sheet, texts

from litsift.articles.errors import DocumentError


def test_running_heads_page_numbers_and_stamps_stay_out():
    sheet = Sheet()
    for number in range(3):
        sheet.put(LEFT, 40, "Counting the gulls of a harbour town in all weathers and seasons.")
        sheet.put(290, 810, str(41 + number)).text()
        sheet.put(
            20, 600, "Licensed to the library of the harbour board for one reader.", rotate=90
        )
        if number < 2:
            sheet.new_page()
    sheet.put(LEFT, 790, "Downloaded from the archive of the harbour board on 3 May 2020.")
    draft = sheet.draft()
    assert " ".join(texts(draft)) == " ".join([FILLER] * 3)
    assert draft.metadata.first_page == "41"


def test_a_first_line_that_mentions_a_volume_is_not_a_running_head():
    opening = "The tallies for each roof are printed in volume 2 of the report. "
    draft = Sheet().at(LEFT, 60).text(opening + FILLER, 70, spacing=2).draft()
    assert texts(draft) == [opening + FILLER]


@pytest.mark.parametrize("every", [1, 5])
def test_line_numbers_stay_out(every):
    sheet = Sheet().text(" ".join([FILLER] * 5), 60, spacing=2)
    for line in range(every, 22, every):
        sheet.put(28, 100 + 20 * line, str(line))
    assert texts(sheet.draft()) == [" ".join([FILLER] * 5)]


def test_a_cover_sheet_is_skipped_but_gives_its_doi():
    sheet = Sheet().title("The Harbour Board Repository", 24)
    sheet.lines(
        "To cite this version: doi:10.5555/gulls.7", "Take down policy: write to the board."
    )
    draft = sheet.new_page().title().text().draft()
    assert (draft.metadata.title, draft.metadata.doi) == (
        "Gulls on the roofs of a harbour town",
        "10.5555/gulls.7",
    )
    assert [(block.text, block.page) for block in draft.blocks] == [(FILLER, 2)]


def add_scan(sheet):
    picture = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 60, 80), False)
    picture.clear_with(200)
    sheet.page.insert_image(sheet.page.rect, pixmap=picture)
    return sheet


@pytest.mark.parametrize("stamp", ["", "Downloaded from the archive of the harbour board. " * 2])
def test_a_scan_is_refused_with_the_remedy(stamp):
    with pytest.raises(DocumentError, match="--ocr") as refusal:
        add_scan(Sheet()).put(LEFT, 400, stamp).drafts()
    assert refusal.value.status == "no_text"


def test_a_scan_behind_a_cover_sheet_is_still_a_scan():
    sheet = Sheet().text("Your use of the JSTOR archive. Stable URL: none. " + FILLER)
    with pytest.raises(DocumentError, match="--ocr"):
        add_scan(sheet.new_page()).drafts()


@pytest.mark.parametrize("fill", [add_scan, lambda sheet: sheet])
def test_a_page_without_text_is_named_in_one_warning(fill):
    (warning,) = fill(Sheet().text().new_page()).new_page().text().draft().warnings
    assert "age 2" in warning
    assert "--ocr" in warning


def test_a_page_of_words_that_make_no_prose_is_named_in_a_warning():
    sheet = Sheet().text().new_page()
    for index, word in enumerate(FILLER.split() * 8):
        sheet.put(40 + index * 67 % 500, 100 + index * 1.7, word, 4 + index % 3, "helv")
    (warning,) = sheet.draft().warnings
    assert "page 2 was left out" in warning


def test_a_file_with_only_labels_says_that_it_has_no_prose():
    (warning,) = Sheet().lines("Birds per roof", "0 50 100", size=7).draft().warnings
    assert "no prose" in warning


def test_the_numbered_rows_of_a_table_are_not_line_numbers():
    sheet = Sheet().at(80, 120).text().at(80, 210).lines("Table 1. Gulls on each roof.", size=8)
    for row, cells in enumerate(
        [("No.", "Roof", "Gulls"), *((n, "Slate", 2.5) for n in range(1, 13))]
    ):
        for x, cell in zip((LEFT, 120, 220), cells, strict=True):
            sheet.put(x, 228 + 11 * row, str(cell), 8)
    assert texts(sheet.draft(), "table") == [f"{n} | Slate | 2.5" for n in range(1, 13)]
