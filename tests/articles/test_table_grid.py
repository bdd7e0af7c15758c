from litsift.articles.draft import Link
from litsift.articles.table_grid import Cell, span, table_blocks


def rows_of(*rows):
    cells = [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    return [block.row for block in table_blocks(cells, table=0)]


def header(text, **spans):
    return Cell(text, header=True, **spans)


def test_stacked_headers_follow_their_spans():
    each, both = rows_of(
        [header("Arm", rows=2), header("Shift", columns=2)],
        [header("Mean"), header("SD")],
        ["Mask", "1.5", "0.2"],
        ["Frame", Cell("not measured", columns=2)],
    )
    assert each.headers == ("Arm", "Shift / Mean", "Shift / SD")
    assert both.headers == ("Arm", "Shift")


def test_a_spanning_cell_is_written_once_and_groups_the_rows_below():
    first, second = rows_of(
        [header("Arm"), header("Axis"), header("p")],
        [Cell("Mask", rows=2), "x", Cell("0.03", rows=2)],
        ["y"],
    )
    assert (first.cells, second.cells) == (("Mask", "x", "0.03"), ("", "y", ""))
    assert second.group == "Mask"


def test_subheadings_and_headers_that_are_not_marked():
    rows = rows_of(["Axis", "Mean"], ["Masks", ""], ["x", "1.5"], [Cell("Frames")], ["x", "0.9"])
    assert [(row.group, row.cells[0]) for row in rows] == [
        ("", "Masks"),
        ("Masks", "x"),
        ("", "Frames"),
        ("Frames", "x"),
    ]
    assert rows[1].headers == ("Axis", "Mean")


def test_a_table_of_header_cells_only_is_not_lost():
    assert [row.cells for row in rows_of([header("a"), header("b")])] == [("a", "b")]


def test_links_move_with_their_cell():
    (block,) = table_blocks([[Cell("1.5"), Cell("Roe [4]", links=(Link(5, 6, 3),))]], table=0)
    assert [block.text[link.start : link.end] for link in block.links] == ["4"]


def test_absurd_spans():
    assert [span(value) for value in (None, "0", "-2", "x", " 3 ", "9" * 5000)] == [
        1,
        1,
        1,
        1,
        3,
        1,
    ]
    huge = span("999999999")
    (row,) = rows_of([header("All", columns=huge)], [Cell("1.5", huge, huge), "2"])
    assert row.cells == ("1.5", "2")
