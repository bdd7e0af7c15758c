import pytest
from hypothesis import given
from hypothesis import strategies as st

from litsift.articles.assemble import OCR_WARNING, UNKNOWN_GLYPH_WARNING, assemble
from litsift.articles.draft import Block, Draft, Link, row_block
from litsift.articles.records import Reference, TableRow
from litsift.articles.sections import part_of

REFERENCES = tuple(Reference(text=f"Entry {n}", label=str(n)) for n in range(1, 6))


def sentences(*blocks, **fields):
    return assemble(
        Draft(**{"format": "pdf", "references": REFERENCES} | fields, blocks=blocks)
    ).sentences


# A bar stands where one sentence ends and the next begins.
@pytest.mark.parametrize(
    "marked",
    [
        "The shift was 2 mm.|The mask held.",
        "It was 2.5 mm.|3 patients moved.|Why?|Nobody knows!",
        "Roe et al. Found is a name.",
        "Roe et al. (2004) saw it.|So did Poe et al.|The rest did not.",
        "See Fig. 2 and Figs. S3 and Eq. (4).|It is plain.",
        "Masks vs. Frames were compared, e.g. In Oslo.",
        "J. R. Roe and Dr. Poe met in St. Louis.|They grew E. coli.",
        "It was made in the U.S.|The rest was not.",
        "The U.S. Army paid.",
        "They lacked vitamin D.|Doses were raised.",
        "Gels ran at 90 V.|Bands were cut.",
        "We used a mask (Acme Inc. Oslo, Norway).|It fitted.",
        "The answer was no.|Trial no. 7 was next.",
        "It rose.¹,²|It fell.³⁻⁵|It stayed.",
        "It rose. [1]|It fell.[2, 3]|It stayed.",
        "It rose.|[1] saw it first.",
        "It was shown by Roe et al.²|Doses differed.",
        "Roe et al.² found it.",
        "It was 10 mm.16|The rest was less.",
        "It rose. (Table 3).|It fell.",
        "“It moved.”|She left.",
        "Levels fell.|mRNA rose.|β-actin did not.",
        "Table 2. Shifts by arm.|Means are shown.",
        "1. Fix the head.|2. Scan it.",
        "Two views are shown.|(a) Front.|(b) Side.",
    ],
)
def test_splits(marked):
    found = sentences(Block(marked.replace("|", " ")))
    assert "|".join(sentence.text for sentence in found) == marked


def test_a_citation_after_the_stop_belongs_to_the_sentence_before():
    first, second = sentences(Block("It rose. [1, 2] It fell [3]."))
    assert (first.cites, second.cites) == ((0, 1), (2,))
    assert [second.text[mark.start : mark.end] for mark in second.citations] == ["[3]"]


def test_a_table_row_is_never_split():
    row = TableRow(table=0, cells=("Mean. All arms", "1.5"))
    (sentence,) = sentences(row_block(row))
    assert (sentence.text, sentence.row) == ("Mean. All arms | 1.5", row)


def test_run_in_headings_become_the_section():
    text = "Methods and Materials: We scanned. Results. It moved. It stopped. CONCLUSIONS: Use it."
    assert [(s.section, s.text) for s in sentences(Block(text, "abstract"))] == [
        ("Methods and Materials", "We scanned."),
        ("Results", "It moved."),
        ("Results", "It stopped."),
        ("CONCLUSIONS", "Use it."),
    ]


def test_other_words_before_a_colon_stay():
    assert sentences(Block("Margins: 3 mm."))[0].text == "Margins: 3 mm."


def test_a_sentence_has_the_page_on_which_it_starts():
    block = Block("One ends. Two runs over. Three.", page=4, page_turns=((14, 5),))
    assert [s.page for s in sentences(block)] == [4, 4, 5]


def test_accents_saved_apart_are_joined_and_offsets_follow():
    text = "Re\u0301ne\u0301 saw 4. So it is."
    block = Block(
        text, headings=("E\u0301tude",), page=1, page_turns=((14, 2),), links=(Link(11, 12, 3),)
    )
    first, second = sentences(block)
    assert (first.text, first.section, second.page) == ("R\xe9n\xe9 saw 4.", "\xc9tude", 2)
    assert [first.text[mark.start : mark.end] for mark in first.citations] == ["4"]


def test_sections_parts_and_paragraphs():
    found = sentences(
        Block("A.", "abstract"),
        Block("B.", headings=("2. Methods", "Results of planning")),
        Block("C.", headings=("Patients who moved",)),
    )
    assert [(s.part, s.section, s.paragraph) for s in found] == [
        ("abstract", None, 0),
        ("methods", "Results of planning", 1),
        ("methods", "Patients who moved", 2),
    ]


@pytest.mark.parametrize(
    ("heading", "part"),
    [
        ("I. INTRODUCTION", "introduction"),
        ("Patients and methods", "methods"),
        ("3 | Results and Discussion", "results"),
        ("Conclusões", "discussion"),
        ("Declaration of Competing Interest", "back"),
        ("Authors’ contributions", "back"),
        ("Why masks slip", "other"),
    ],
)
def test_part_of(heading, part):
    assert part_of(heading) == part


@pytest.mark.parametrize(
    ("text", "ocr", "warnings"),
    [
        ("It was \ufffd2.8 mm.", False, (UNKNOWN_GLYPH_WARNING,)),
        ("It was 3 \uf0b1 1 mm.", False, (UNKNOWN_GLYPH_WARNING,)),
        ("M\ufffdller saw 2 mm.", False, ()),
        ("It was 2 mm.", True, (OCR_WARNING,)),
        ("It moved.", True, ()),
    ],
)
def test_warnings(text, ocr, warnings):
    assert sentences(Block(text), ocr=ocr)[0].warnings == warnings


PIECES = [*'ab AB.?!()[]"1,–²', "et al.", "Fig.", " The ", "[1]", " (Roe, 2004)", ". ", "2004a"]
paragraphs = st.lists(st.sampled_from(PIECES), max_size=60).map(
    lambda p: " ".join("".join(p).split())
)
links = st.lists(st.builds(Link, st.integers(0, 40), st.integers(0, 60), st.integers(0, 6)))


@given(paragraphs, links)
def test_no_text_is_lost_and_marks_stay_inside_their_sentence(text, links):
    found = sentences(Block(text, links=tuple(links)))
    assert " ".join(sentence.text for sentence in found) == text
    for sentence in found:
        for mark in sentence.citations:
            assert 0 <= mark.start <= mark.end <= len(sentence.text)
            assert set(mark.references) <= set(range(len(REFERENCES)))


@pytest.mark.parametrize(
    "unit", ["A. ", "(", "[1,", "¹,", ". (", "Roe 2004, ", "(1) ", "x.[1]", "1"]
)
def test_long_repetitive_text_is_read_whole(unit):
    """At this length anything quadratic would run for hours."""
    text = (unit * 20_000).strip()
    assert " ".join(sentence.text for sentence in sentences(Block(text))) == text
