import pytest
from typeset import FILLER, LEFT, RIGHT, Sheet, texts

SUMMARY = (
    "We counted gulls on forty roofs for a year and found that most of them sat on only three. "
    "Slate was preferred to tile."
)


def outline(draft):
    return [block.headings for block in draft.blocks if block.kind == "body"]


def test_headings_nest_by_their_type():
    sheet = Sheet().title().heading("Introduction").text().heading("Methods")
    sheet.heading("Choice of roofs", 10, "tiit").text().heading("Fog", 10, "tiit").text()
    sheet.heading("Results").text()
    assert outline(sheet.draft()) == [
        ("Introduction",),
        ("Methods", "Choice of roofs"),
        ("Methods", "Fog"),
        ("Results",),
    ]


def test_headings_in_one_type_nest_by_their_numbers():
    sheet = Sheet().title()
    for heading in ("1. Roofs", "1.1. Slate roofs", "2. Piers"):
        sheet.heading(heading).text()
    assert outline(sheet.draft()) == [
        ("1. Roofs",),
        ("1. Roofs", "1.1. Slate roofs"),
        ("2. Piers",),
    ]


def test_a_run_in_heading_is_parted_from_its_paragraph():
    sheet = (
        Sheet().title().heading("Methods").run_in("Tallies.", "Each was written in pencil.").text()
    )
    block = sheet.draft().blocks[0]
    assert block.headings == ("Methods", "Tallies")
    assert block.text == "Each was written in pencil."


def test_a_bold_sentence_is_prose_and_not_a_heading():
    finding = (
        "Slate roofs held 3.2 times as many gulls as tiled roofs did, in every month of the year."
    )
    assert finding in texts(Sheet().title().text().text(finding, font="tibo").text().draft())


def test_an_abstract_ends_at_its_keywords_and_loses_its_copyright_line():
    sheet = (
        Sheet().title().heading("Abstract").text(SUMMARY + " © 2020 Harbour Press.", 110, size=9)
    )
    sheet.lines("Keywords: gulls, roofs, slate", size=9).text().text()
    draft = sheet.draft()
    assert texts(draft, "abstract") == [SUMMARY]
    assert texts(draft) == [FILLER, FILLER]
    assert draft.notes == ("Keywords: gulls, roofs, slate",)


def test_an_abstract_needs_no_heading():
    draft = Sheet().title().text(SUMMARY, 110, size=9).heading("Introduction").text().draft()
    assert (texts(draft, "abstract"), texts(draft)) == ([SUMMARY], [FILLER])


def test_the_labels_of_a_structured_abstract_become_headings():
    sheet = Sheet().title().heading("Abstract")
    sheet.run_in("Background:", "Gulls sit on some roofs and not on others.")
    sheet.run_in("Results", "Most of them sat on only three of the roofs.")
    sheet.y += 12
    blocks = sheet.heading("Background").text().draft().blocks
    assert [(block.kind, block.headings, block.text[:10]) for block in blocks] == [
        ("abstract", ("Abstract", "Background"), "Gulls sit "),
        ("abstract", ("Abstract", "Results"), "Most of th"),
        ("body", ("Background",), "The gulls "),
    ]


@pytest.mark.parametrize("opening", ["Patients A and B", "Background-corrected counts"])
def test_a_word_of_an_abstracts_first_sentence_is_not_a_label(opening):
    text = f"{opening} came first. {SUMMARY}"
    sheet = Sheet().title().heading("Abstract").text(text).heading("Introduction").text()
    assert texts(sheet.draft(), "abstract") == [text]


@pytest.mark.parametrize(
    "opening, kind",
    [
        ("Figure 2. Gulls by month.", "caption"),
        ("Fig. 2 Gulls by month.", "caption"),
        ("TABLE IV | Gulls by month.", "caption"),
        ("Figure 2 (a, b) Gulls by month.", "caption"),
        ("Table 1 contains the counts.", "body"),
        ("Figure 2 shows the counts.", "body"),
    ],
)
def test_a_caption_is_told_from_a_mention(opening, kind):
    sheet = Sheet().title().text().text(f"{opening} {SUMMARY}").text()
    assert f"{opening} {SUMMARY}" in texts(sheet.draft(), kind)


def test_a_table_follows_its_caption_and_its_footnote_counts_as_caption():
    sheet = Sheet().title().text().lines("Table 1. Gulls on each kind of roof.", size=8)
    rows = [("Roof", "May", "June"), ("Slate", "12.5", "14.0"), ("Tile", "3.9", "4.1")]
    for row in [*rows, ("Tin", "0.4", "0.2")]:
        for x, cell in zip((LEFT, 140, 220), row, strict=True):
            sheet.put(x, sheet.y, cell, 8)
        sheet.y += 11
    sheet.y += 4
    sheet.lines(
        "Values are the means of all the counts made in clear weather.", size=7, after=3
    ).text()
    kinds = [block.kind for block in sheet.draft().blocks]
    assert kinds == ["body", "caption", "table", "table", "table", "caption", "body"]


@pytest.mark.parametrize(
    "note",
    [
        "Comment on: Quill A. Counting gulls. J Invent Birds 2011;4:10.",
        "DOI of original article: 10.5555/gulls.1",
        "See Article page 112",
        "Department of Zoology, University of Northhaven, Northhaven",
        "* Corresponding author. E-mail: quill@example.org",
        "This is an open access article, free for anyone to read.",
    ],
)
def test_small_print_goes_to_the_notes(note):
    draft = Sheet().title().text().at(LEFT, 600).lines(note, size=8).at(RIGHT, 170).text().draft()
    assert draft.notes == (note,)
    assert " ".join(texts(draft)) == f"{FILLER} {FILLER}"


@pytest.mark.parametrize(
    "text",
    [
        "The Gull Count was run by Northhaven University Hospital Trust.",
        "This letter refers to the count of last year. " + FILLER,
        "None came back.",
    ],
)
def test_prose_that_resembles_small_print_stays_prose(text):
    assert text in texts(Sheet().title().text().text(text).text().draft())


def test_a_section_in_smaller_type_is_prose():
    sheet = Sheet().title().text().text().heading("Methods").text(SUMMARY, size=8)
    assert texts(sheet.draft())[-1] == SUMMARY
