from hypothesis import given, settings
from hypothesis import strategies as st
from typeset import ENTRIES, FILLER

from litsift.articles.errors import DocumentError
from litsift.articles.options import ReadOptions
from litsift.articles.pdf.geometry import Line, Page, Span
from litsift.articles.pdf.reader import read_pages

SCRAPS = [
    *(
        FILLER[:60],
        FILLER[60:130].strip(),
        FILLER[-83:].strip(),
        "broken-",
        "\xad",
        "*",
        "²",
        "A",
        "7",
    ),
    *("Abstract", "Abstract:", "Results:", "References", "Keywords", "Fig. 1.", "Table 2"),
    *("To the Editor:", "Ada Quill, MD", "1.", "[2]", "1. " + ENTRIES[0], ENTRIES[1], "© 2020"),
]


def line(text, x, row, size, bold):
    y, end = 40 + 12 * row, x + 0.45 * size * len(text)
    span = Span(text, x, end, size, "Serif", bold, False, False)
    return Line(text, x, y - size, end, y, y, size, "Serif", bold, (span,), 0, True)


lines = st.builds(
    line,
    st.sampled_from(SCRAPS),
    st.sampled_from([50, 60, 310]),
    st.integers(0, 25),
    st.sampled_from([0.1, 8, 10, 10, 20]),
    st.booleans(),
)


@settings(max_examples=150)
@given(st.lists(st.lists(lines, max_size=40), min_size=1, max_size=3), st.booleans())
def test_any_arrangement_of_lines_gives_well_formed_blocks(contents, ocr):
    pages = [Page(n, 595, 842, tuple(found), ocr) for n, found in enumerate(contents, 1)]
    try:
        drafts = read_pages(pages, ReadOptions())
    except DocumentError as error:
        assert error.status == "no_text"
        return
    assert drafts
    for block in (block for draft in drafts for block in draft.blocks):
        assert block.kind == "table" or block.text == " ".join(block.text.split()) != ""
        assert all(0 < offset < len(block.text) for offset, _ in block.page_turns)
