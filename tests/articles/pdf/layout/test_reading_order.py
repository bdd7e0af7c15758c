import re
import textwrap

import pymupdf
import pytest
from typeset import FILLER, LEFT, RIGHT, Sheet, texts

CUT = FILLER + " The largest flock was seen on the roof of the old"
REST = "net store, where 212 birds sat through a gale. " + FILLER


def numbered(name):
    return f"{name} part opens here. {FILLER}"


def openings(draft):
    prose = " ".join(texts(draft)).split(" part opens here.")[:-1]
    return [part.split()[-1] for part in prose]


@pytest.mark.parametrize("edges, width", [((LEFT, RIGHT), 52), ((40, 220, 400), 36)])
def test_columns_are_read_left_to_right_whatever_order_they_are_drawn_in(edges, width):
    sheet = Sheet().title()
    for column, x in reversed(list(enumerate(edges))):
        sheet.at(x, 170).text(numbered(f"Top{column}"), width).text(numbered(f"Low{column}"), width)
    assert openings(sheet.draft()) == [f"{p}{c}" for c in range(len(edges)) for p in ("Top", "Low")]


def test_a_column_that_starts_under_a_figure_still_comes_first():
    sheet = Sheet().at(RIGHT, 120).text(numbered("Second")).text(numbered("Third"))
    sheet.text(numbered("Fourth")).at(LEFT, 290).text(numbered("First"))
    assert openings(sheet.draft()) == ["First", "Second", "Third", "Fourth"]


def test_a_pull_quote_across_the_gutter_does_not_mix_the_columns():
    sheet = Sheet().at(LEFT, 80).title()
    for x, indent, names in ((LEFT, 0, ("First", "Second")), (RIGHT, 45, ("Third", "Fourth"))):
        sheet.at(x, 120).text(numbered(names[0])).text(numbered(names[1]), after=0)
        sheet.at(x + indent, sheet.y).text(FILLER, 36, after=0).at(x, sheet.y).text()
    sheet.at(235, 290).lines("Fog hides the", "roofs in winter", size=15, font="hebo")
    draft = sheet.draft()
    assert openings(draft) == ["First", "Second", "Third", "Fourth"]
    assert " ".join(texts(draft)).count(FILLER) == 8


def test_a_word_at_the_edge_of_a_column_does_not_join_the_next_column():
    sheet = Sheet().at(RIGHT, 120).text(numbered("Second") + " " + FILLER)
    full = "the gulls sat on the roof of the old net store all day long"
    left = RIGHT - 14 - pymupdf.get_text_length(full, "tiro", 10)
    sheet.at(left, 120).lines(*[full] * 6, "and the terns", after=0).put(RIGHT - 21.8, 192, "&")
    assert texts(sheet.draft())[-1].endswith(f"Second part opens here. {FILLER} {FILLER}")


def test_a_sentence_is_rejoined_across_columns():
    draft = Sheet().text(CUT).at(RIGHT, 120).text(REST).draft()
    assert texts(draft) == [f"{CUT} {REST}"]


def test_a_sentence_is_rejoined_across_a_footnote_a_page_and_a_figure():
    sheet = Sheet().title().text(CUT).at(LEFT, 700).lines("Received 3 May 2020", size=7).new_page()
    sheet.put(80, 150, "Birds per roof", 7, "helv").put(80, 170, "0 50 100", 7, "helv")
    sheet.at(LEFT, 200).lines("Fig. 1. Gulls on each roof in May.", size=8, after=3).text(REST)
    draft = sheet.draft()
    body, caption = draft.blocks
    assert body.text == f"{CUT} {REST}"
    assert (body.page, body.page_turns) == (1, ((len(CUT) + 1, 2),))
    assert (caption.kind, caption.page) == ("caption", 2)
    assert draft.notes == ("Received 3 May 2020",)


def test_a_sentence_is_rejoined_around_a_panel_in_other_type():
    sheet = Sheet().text().text(CUT).at(RIGHT, 120).text("In brief. " + FILLER, font="helv")
    sheet.text(REST)
    assert f"{CUT} {REST}" in texts(sheet.draft())


def test_the_numeric_end_of_a_sentence_is_kept():
    numbers = "(12.1 ± 3.0, 14.2 ± 2.9, 9.8 ± 1.1; 95% CI 8.0-11.6)."
    draft = Sheet().text(CUT).at(RIGHT, 120).lines(numbers).draft()
    assert texts(draft) == [f"{CUT} {numbers}"]


def test_loosely_justified_words_make_one_line():
    sheet = Sheet().lines("The gulls were counted from the pier at dawn by", after=0)
    for x, word in ((50, "two"), (85, "experienced"), (155, "harbour"), (205, "wardens")):
        sheet.put(x, sheet.y, word)
    sheet.at(LEFT, sheet.y + 12).text("who kept apart. " + FILLER)
    assert "dawn by two experienced harbour wardens who kept" in texts(sheet.draft())[0]


@pytest.mark.parametrize("cap, rest, joined", [("T", "he", "The"), ("A", "week", "A week")])
def test_a_drop_cap_joins_its_line(cap, rest, joined):
    sheet = Sheet().put(LEFT, 132, cap, 30)
    sheet.at(73, 120).lines(
        f"{rest} count was made from the pier and", "from the roof of the", after=0
    )
    sheet.at(LEFT, 144).text("net store in the first week of May. " + FILLER)
    assert texts(sheet.draft())[0].startswith(f"{joined} count was made from the pier and from")


def test_an_ocr_layer_drawn_word_by_word_in_any_order_is_read():
    placed = []
    for left in (LEFT, RIGHT):
        for row, line in enumerate(textwrap.wrap(" ".join([FILLER] * 4), 38)):
            # Six points a letter is wider than the type, so each word stands well apart.
            placed += [
                (left + 6.4 * w.start(), 120 + 12 * row, w[0]) for w in re.finditer(r"\S+", line)
            ]
    sheet = Sheet()
    for x, y, word in sorted(placed):
        sheet.put(x, y, word, render_mode=3)
    draft = sheet.draft()
    assert draft.ocr
    assert " ".join(texts(draft)) == " ".join([FILLER] * 8)
