import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pdf_drawing import Drawing

from litsift.articles.pdf.geometry import Box, Line, Page, Span
from litsift.articles.pdf.tables import extract_tables

PROSE = "the patients were treated on the same machine each day"
HEADER = ("Axis", "Mean", "SD")
BODY = [("Lateral", "-0.4", "1.2"), ("Vertical", "0.7", "1.5"), ("Roll", "0.1", "0.9")]


def rows_at(drawing, y, rows, x=50, pitch=70, step=13):
    for row in rows:
        for column, cell in enumerate(row):
            drawing.text(x + pitch * column, y, cell, 8)
        y += step
    return y


def ruled(drawing, y, header=(HEADER,), body=BODY, x=50, pitch=70):
    """A table with the usual three rules. Gives the height of the last."""
    right = x + pitch * len(body[0])
    for rows in (header, body):
        drawing.rule(x, right, y)
        y = rows_at(drawing, y + 11, rows, x, pitch) - 8
    drawing.rule(x, right, y)
    return y


def prose(drawing, y, x=50, count=12):
    for line in range(count):
        drawing.text(x, y + 12 * line, PROSE)


def read(drawing):
    pages, tables = extract_tables(drawing.pages())
    return [line.text for page in pages for line in page.lines], tables


def cells(table):
    return [row.cells for row in table.rows]


def test_rows_leave_the_page_while_caption_footnote_and_prose_stay():
    drawing = Drawing()
    drawing.text(50, 100, "Table 1. Errors by axis", 8)
    bottom = ruled(drawing, 106)
    drawing.text(50, bottom + 10, "* Values are in mm.", 7)
    prose(drawing, bottom + 30)
    prose(drawing, 100, x=320)
    left, (table,) = read(drawing)
    assert cells(table) == BODY
    row = table.rows[0]
    assert (row.headers, row.caption) == (HEADER, "Table 1. Errors by axis")
    assert row.footnote == "* Values are in mm."
    assert left == [row.caption, row.footnote, *[PROSE] * 24]


def test_a_table_without_rules_ends_at_the_prose():
    drawing = Drawing()
    drawing.text(50, 100, "Table 1. Errors by axis", 8)
    prose(drawing, rows_at(drawing, 118, [HEADER, *BODY]) + 4)
    prose(drawing, 100, x=320)
    left, (table,) = read(drawing)
    assert (cells(table), table.rows[0].headers, left.count(PROSE)) == (BODY, HEADER, 24)


def test_prose_that_names_a_table_is_no_caption():
    drawing = Drawing()
    prose(drawing, 100)
    drawing.text(50, 244, "Table 2. The errors were small in all the treated patients")
    prose(drawing, 256)
    prose(drawing, 100, x=320, count=25)
    assert read(drawing) == (drawing.lines(), [])


def test_captions_below_go_with_the_table_above():
    drawing = Drawing()
    bottom = ruled(drawing, 100)
    drawing.text(50, bottom + 11, "Table 1: First", 8)
    drawing.text(50, ruled(drawing, bottom + 35, body=BODY[:2]) + 11, "Table 2: Second", 8)
    found = [(table.rows[0].caption, len(table.rows)) for table in read(drawing)[1]]
    assert found == [("Table 1: First", 3), ("Table 2: Second", 2)]


def test_a_caption_in_the_margin():
    drawing = Drawing()
    drawing.text(50, 107, "Table 1 Errors of", 8)
    drawing.text(50, 117, "the first week", 8)
    ruled(drawing, 100, x=180)
    (table,) = read(drawing)[1]
    assert (cells(table), table.rows[0].caption) == (BODY, "Table 1 Errors of the first week")


def test_tables_side_by_side():
    drawing = Drawing()
    for number, x in enumerate((50, 320), 1):
        drawing.text(x, 100, f"Table {number}. Errors", 8)
        ruled(drawing, 106, x=x, body=BODY[: number + 1])
    first, second = read(drawing)[1]
    assert (cells(first), cells(second), second.rows[0].table) == (BODY[:2], BODY, 1)


@pytest.mark.parametrize("angle", [90, 270])
def test_a_sideways_table_beside_upright_prose(angle):
    drawing = Drawing()
    sign = 1 if angle == 90 else -1
    for down, row in enumerate([("Table 1. Errors",), HEADER, *BODY]):
        for along, cell in enumerate(row):
            drawing.text(150 + sign * 14 * down, 400 - sign * 70 * along, cell, 8, rotate=angle)
    prose(drawing, 100, x=320)
    left, (table,) = read(drawing)
    assert (cells(table), table.rows[0].headers) == (BODY, HEADER)
    assert left == ["Table 1. Errors", *[PROSE] * 12]
    assert 80 < table.x0 < table.x1 < 220


@pytest.mark.parametrize("top", ["caption", "header", "rows"])
def test_a_table_goes_on_overleaf(top):
    drawing = Drawing()
    drawing.text(50, 700, "Table 1. Errors", 8)
    ruled(drawing, 706)
    drawing.new_page()
    if top == "caption":
        drawing.text(50, 54, "Table 1 (continued)", 8)
    more = [("Pitch", "3", "4"), ("Yaw", "5", "6"), ("All", "7", "8")]
    ruled(drawing, 60, *([more[:1], more[1:]] if top == "rows" else [[HEADER], more]))
    _, second = read(drawing)[1]
    row = second.rows[0]
    assert (second.page, cells(second)) == (2, more)
    assert (row.table, row.caption, row.headers) == (0, "Table 1. Errors", HEADER)


def test_a_grid_of_numbers_needs_no_caption():
    drawing = Drawing()
    ruled(drawing, 106)
    assert [cells(table) for table in read(drawing)[1]] == [BODY]


def test_the_axes_of_charts_are_no_table():
    drawing = Drawing()
    drawing.rule(50, 400, 90)
    drawing.rule(
        50, 400, rows_at(drawing, 100, [(str(n),) * 3 for n in (40, 30, 20, 10)], pitch=120)
    )
    assert read(drawing)[1] == []


def table_of(header, body, extra=None):
    drawing = Drawing()
    drawing.text(50, 100, "Table 1. Errors", 8)
    ruled(drawing, 106, header, body)
    if extra:
        extra(drawing)
    (table,) = read(drawing)[1]
    return table


def test_a_heading_spans_the_columns_of_its_rule():
    header = [("", "", "Shift (mm)"), ("Site", "x", "y", "z", "Count")]
    body = [("Head", "1.1", "1.2", "1.3", "20"), ("Neck", "2.1", "2.2", "2.3", "30")]
    table = table_of(header, body, lambda drawing: drawing.rule(118, 290, 121))
    assert table.rows[0].headers == ("Site", *(f"Shift (mm) / {a}" for a in "xyz"), "Count")


def test_repeated_headings_share_the_heading_above():
    header = [("", "Masks", "", "Frames"), ("Site", "Mean", "SD", "Mean", "SD")]
    body = [("Head", "1.1", "1.2", "1.3", "2.0"), ("Neck", "2.1", "2.2", "2.3", "3.0")]
    expected = ("Masks / Mean", "Masks / SD", "Frames / Mean", "Frames / SD")
    assert table_of(header, body).rows[0].headers[1:] == expected


def test_wrapped_headings_and_cells_are_joined_but_two_numbers_never():
    body = [
        ("Error of the", "1.1", "2.0"),
        ("first week", "(0.2-1.9)", ""),
        ("Later weeks", "0.8", "2.1"),
        ("", "0.9", "2.2"),
    ]
    table = table_of([("", "Mean", "Largest"), ("", "(range)", "shift")], body)
    assert table.rows[0].headers == ("", "Mean (range)", "Largest shift")
    assert cells(table) == [("Error of the first week", "1.1 (0.2-1.9)", "2.0"), *body[2:]]
    assert table.rows[2].group == "Later weeks"


def test_subheadings_group_the_rows_indented_under_them():
    body = [("Masks", "", ""), ("   Head", "1", "2"), ("   Neck", "3", "4"), ("Total", "4", "6")]
    assert [row.group for row in table_of([HEADER], body).rows] == ["", "Masks", "Masks", ""]


def test_numbers_that_stand_close_are_parted_and_aligned_halves_joined():
    drawing = Drawing()
    drawing.text(50, 100, "Table 1. Errors", 8)
    rows_at(drawing, 118, [("Site", "A     B", "Count")])
    body = [("Head", "1.1 -2.2", "12", "(40%)"), ("Neck", "3.3 -4.4", "18", "(60%)")]
    rows_at(drawing, 131, body)
    assert cells(read(drawing)[1][0]) == [
        ("Head", "1.1", "-2.2", "12 (40%)"),
        ("Neck", "3.3", "-4.4", "18 (60%)"),
    ]


TEXTS = ["Table 1", "Table 2. Errors", "1.5", "2.5 3.5", "(4)", "± 6", "Mean", "and so", "*", PROSE]


@st.composite
def scattered_pages(draw):
    lines = []
    places = st.tuples(st.integers(0, 5), st.integers(0, 12))
    for column, row in draw(st.lists(places, min_size=8, max_size=40, unique=True)):
        text, x, y = draw(st.sampled_from(TEXTS)), 50.0 + 40 * column, 100.0 + 9 * row
        span = Span(text, x, x + 4 * len(text), 8, "Times", False, False, False)
        lines.append(Line(text, x, y - 6, span.x1, y + 2, y, 8, "Times", False, (span,), 0, True))
    heights = draw(st.lists(st.integers(0, 12), max_size=5))
    rules = tuple(Box(50, 102 + 9 * row, 300, 102.5 + 9 * row) for row in heights)
    return Page(1, 600, 800, tuple(lines), rules=rules)


@settings(max_examples=150)
@given(scattered_pages())
def test_no_layout_makes_up_a_number(page):
    (rest,), tables = extract_tables([page])
    before = " ".join(line.text for line in page.lines)
    after = [line.text for line in rest.lines]
    after += [cell for table in tables for row in table.rows for cell in row.cells]
    numbers = re.compile(r"[\d.]*\d")
    assert Counter(numbers.findall(" ".join(after))) <= Counter(numbers.findall(before))
