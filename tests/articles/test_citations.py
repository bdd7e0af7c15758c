import pytest

from litsift.articles.citations import find_citations
from litsift.articles.draft import Block, Link, row_block
from litsift.articles.records import Reference, TableRow
from litsift.articles.references import parse_reference

NUMBERED = [Reference(text=f"Entry {n}", label=str(n)) for n in range(1, 13)]
NAMED = [
    parse_reference(text)
    for text in [
        "Roe, A., Poe, B., & Doe, C. (2004a). One. J Masks, 1, 1-2.",
        "Roe, A., Poe, B., & Doe, C. (2004b). Two. J Masks, 1, 3-4.",
        "Roe, A. (2006). Three. J Masks, 3, 1-2.",
        "Roe, A., & Poe, B. (2006). Four. J Masks, 3, 3-4.",
        "van der Quist, D. (1999). Five. J Masks, 4, 1-2.",
        "Müllerová, E. (2010). Six. J Masks, 5, 1-2.",
        "World Mask Organization. (2012). Seven. Oslo: Mask Press.",
        "Poe, B. (2008). Eight. J Masks, 6, 1-2.",
        "Poe, B. (2009). Nine. J Masks, 7, 1-2.",
    ]
]
# A paragraph that settles the article's style.
SQUARE = "Known [1–9]."
ROUND = "Known (1–9)."
RAISED = "Known.¹⁻⁹"


def marks(block, references=NUMBERED, style=None):
    """Each mark as printed, with the entries that it cites, counted from 1."""
    block = Block(block) if isinstance(block, str) else block
    found = find_citations([block, Block(style or "")], references)[0]
    return [(block.text[m.start : m.end], [i + 1 for i in m.references]) for m in found]


@pytest.mark.parametrize(
    ("style", "text", "mark", "cited"),
    [
        (SQUARE, "It moved [3].", "[3]", [3]),
        (SQUARE, "It moved [1, 4–6; 12].", "[1, 4–6; 12]", [1, 4, 5, 6, 12]),
        (SQUARE, "It moved [2]–[4], [7].", "[2]–[4], [7]", [2, 3, 4, 7]),
        (SQUARE, "It moved [10-2].", "[10-2]", [10, 11, 12]),
        (SQUARE, "It moved [3, p. 7].", "[3, p. 7]", [3]),
        (SQUARE, "In wide ranges [5].", "[5]", [5]),
        (SQUARE, "It moved [40].", "[40]", []),
        (ROUND, "It moved (2, 3).", "(2, 3)", [2, 3]),
        (ROUND, "In gene expression (12).", "(12)", [12]),
        (ROUND, "It moved (as pins do [4]).", "[4]", [4]),
        (RAISED, "It was 10 mm.¹²", "¹²", [12]),
        (RAISED, "Roe et al¹,³⁻⁵ saw it.", "¹,³⁻⁵", [1, 3, 4, 5]),
        (RAISED, "It moved⁽²⁾.", "⁽²⁾", [2]),
        (RAISED, "As with IL-10⁵ since.", "⁵", [5]),
        (RAISED, "“It moved.”³⁽p¹¹⁾", "³", [3]),
        (RAISED, "As in 2004² and since.", "²", [2]),
        (RAISED, "It was 4 cm² (ref. 7).", "7", [7]),
        ("Known.1-9 It is.", "It was shown.10,11 It is.", "10,11", [10, 11]),
    ],
)
def test_numbered_marks(style, text, mark, cited):
    assert marks(text, style=style) == [(mark, cited)]


@pytest.mark.parametrize(
    ("style", "text"),
    [
        (SQUARE, "It lies in [0, 1], with x[2] and calix[4]arene."),
        (SQUARE, "The median was 3 (IQR [2, 5]), of 4 cm² (2)."),
        (SQUARE, "We left out: [1] children; [2] adults with pins."),
        (SQUARE, "The mean was 45 [30–62]."),
        (ROUND, "By Eq. (3) and equations (4), F(1, 12) and t(9) are large."),
        (ROUND, "We chose: (1) adults, (2) with masks, and (3) no pins."),
        (ROUND, "It was seen in 12 (4) and 3.5 (2) of them (95)."),
        (RAISED, "It was 4 cm², 2 mm³, 10⁻⁹, 10⁶, 3 s⁻¹ and 5 kg/m²."),
        (RAISED, "It was 5x10⁶, 10⁵-10⁶ or 2¹⁰, with x⁵ and Ser⁹."),
        (RAISED, "R², χ², η² and (a + b)² were high."),
        (RAISED, "We gave ¹¹C, [³H]thymidine, ⁹Be, Ca²⁺ and SO4²⁻."),
    ],
)
def test_what_is_not_a_citation(style, text):
    assert marks(text, style=style) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Roe (2006) saw it.", [("Roe (2006)", [3])]),
        ("Lately, Roe and Poe’s (2006) did.", [("Roe and Poe’s (2006)", [4])]),
        ("(Roe & Poe, 2006; Poe 2008)", [("Roe & Poe, 2006", [4]), ("Poe 2008", [8])]),
        ("(Roe et al., 2004a,b)", [("Roe et al., 2004a,b", [1, 2])]),
        ("(ROE; POE; DOE, 2004b, p. 3)", [("ROE; POE; DOE, 2004b", [2])]),
        ("Roe and colleagues (2004a) did.", [("Roe and colleagues (2004a)", [1])]),
        ("(Poe, 2008, 2009)", [("Poe, 2008", [8]), ("2009", [9])]),
        ("(Van der Quist 1999)", [("Van der Quist 1999", [5])]),
        ("(Mullerova, 2010)", [("Mullerova, 2010", [6])]),
        ("(Mulerova, 2010)", [("Mulerova, 2010", [6])]),
        ("(WMO, 2012)", [("WMO, 2012", [7])]),
        ("The World Mask Organization (WMO, 2012)", [("World Mask Organization (WMO, 2012)", [7])]),
        # Clear marks whose entry is missing, or could be either of two.
        ("(Noe et al., 2006)", [("Noe et al., 2006", [])]),
        ("Noe and Poe (2008) did.", [("Noe and Poe (2008)", [])]),
        ("(Roe et al., 2004)", [("Roe et al., 2004", [])]),
        ("The Pin Organization (2012) said so.", []),
        ("From 2006 to 2008 (March, 2009), 3 (2) moved 4 cm².", []),
    ],
)
def test_author_and_year(text, expected):
    assert marks(text, NAMED, style="Known (Poe 2008; Roe 2006).") == expected


def linked(text, *labels_and_numbers):
    links = [
        Link(text.index(label), text.index(label) + len(label), n - 1)
        for label, n in labels_and_numbers
    ]
    return Block(text, links=tuple(links))


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        (linked("See [3–6].", ("3", 3), ("6", 6)), [("[3–6]", [3, 4, 5, 6])]),
        (linked("See [3]–[5].", ("[3]", 3), ("[5]", 5)), [("[3]–[5]", [3, 4, 5])]),
        (linked("See.³⁻⁵,⁹", ("³", 3)), [("³⁻⁵,⁹", [3, 4, 5, 9])]),
        (linked("See (3-5).", ("3-5", 3)), [("(3-5)", [3, 4, 5])]),
        (linked("See 3 - 8 moved.", ("3", 3)), [("3", [3])]),
        (linked("See [3–5].", ("3", 4)), [("[3–5]", [4, 5, 6])]),
        (linked("See Roe 2004.", ("Roe 2004", 2)), [("Roe 2004", [2])]),
    ],
)
def test_links(block, expected):
    assert marks(block) == expected


def test_one_number_in_round_brackets_does_not_make_a_style():
    assert marks("Only some (3) moved.") == []


def test_a_list_without_labels_is_numbered_by_position_only_if_it_is_whole():
    unlabelled = [Reference(text=f"Entry {n}") for n in range(3)]
    assert marks("See [2].", unlabelled, style="Known [1–3].") == [("[2]", [2])]
    assert marks("See [2].", unlabelled, style="Known [1–5].") == [("[2]", [])]


def test_marks_are_found_without_any_list():
    assert marks("Roe et al. (2004) saw it [1].", []) == [("Roe et al. (2004)", []), ("[1]", [])]


def test_brackets_in_a_table_cite_only_beside_a_name_or_among_sources():
    row = TableRow(table=0, cells=("Roe et al. (2)", "(7)", "(5)"), headers=("", "%", "Ref."))
    assert marks(row_block(row), style=ROUND) == [("(2)", [2]), ("(5)", [5])]


def test_a_raised_number_in_a_table_with_numbered_notes_is_a_note():
    row = TableRow(table=0, cells=("Masks¹",), footnote="¹ Of any make.")
    assert marks(row_block(row), style=RAISED) == []
