import pymupdf
import pytest
from pdf_drawing import Drawing

from litsift.articles.pdf.encodings import family_of
from litsift.articles.word_lists import data_lines


def shown(name, code, glyph, claim=None, program=None):
    """What one glyph of a font is read as, between two numbers."""
    drawing = Drawing()
    font = drawing.font(name, {code: glyph}, claim and {code: claim}, program)
    drawing.run(100, "shift of 1.5 ", (font, code), " 2.8 mm")
    (line,) = drawing.lines()
    return line.removeprefix("shift of 1.5 ").removesuffix(" 2.8 mm")


@pytest.mark.parametrize(
    ("font", "code", "glyph", "expected"),
    [
        ("ABCDEF+AdvP4C4E74", 2, "C0", "−"),
        ("ABCDEF+AdvP4C4E74", 2, "C6", "±"),
        ("ABCDEF+AdvP4C4E74", 33, "C20", "≤"),
        ("ABCDEF+AdvP4C4E74", 32, "C2", "×"),
        ("QwertyAdvP4C4E74", 188, "onequarter", "="),
        ("TeX_CM_Maths_Symbols", 0, "C0", "−"),
        ("AdvP4C4E51", 58, "colon", "."),
        ("AdvP7DA6", 50, "two", "−"),
        ("AdvMPi-One", 63, "question", "·"),
        ("AdvPSMP10", 114, "r", "σ"),
        ("AdvPS44A44B", 101, "e", "–"),
        ("AdvPSSym", 135, "daggerdbl", "≥"),
        ("Universal-GreekwithMathPi", 1, "H11006", "±"),
        ("SomeOtherPi", 1, "H11349", "≤"),
        ("TeX-matha10", 180, "acute", "−"),
        ("ZapfDingbats", 110, "n", "■"),
        ("Minion", 1, "two.superior", "²"),
    ],
)
def test_known_families_are_read_from_the_tables(font, code, glyph, expected):
    assert shown(font, code, glyph) == expected


@pytest.mark.parametrize(
    ("font", "glyph", "expected"),
    [("MTSY", "equal", "="), ("MTSY", "plus", "+"), ("RMTMI", "parenleft", "(")],
)
def test_a_family_that_names_its_signs_is_believed(font, glyph, expected):
    assert shown(font, 67, glyph, program="symb") == expected


def test_a_sign_that_looks_as_claimed_is_not_overruled_by_its_family():
    assert shown("MathematicalPi-One", 61, "equal", program="symb") == "="


@pytest.mark.parametrize(("claim", "expected"), [("\uf0b1", "±"), ("\uf0a3", "≤"), ("m", "μ")])
def test_symbol_gives_up_its_private_codes_and_latin_letters(claim, expected):
    assert shown("SymbolMT", 5, "unnamed", claim) == expected


def test_two_subsets_may_give_one_code_different_meanings():
    drawing = Drawing()
    minus, plus_minus = (drawing.font("AdvP4C4E74", {2: name}) for name in ("C0", "C6"))
    drawing.run(100, "mean ", (minus, 2), "0.4 ", (plus_minus, 2), " 1.1")
    assert drawing.lines() == ["mean −0.4 ± 1.1"]


def test_a_correction_keeps_the_rest_of_the_map():
    drawing = Drawing()
    font = drawing.font("SomeOtherPi", {1: "H11002", 2: "unnamed"}, {2: "∞"})
    drawing.run(100, "from ", (font, 1), (font, 2))
    assert drawing.lines() == ["from −∞"]


@pytest.mark.parametrize(
    ("glyph", "claim", "expected"),
    [
        ("plusminus", "6", "±"),
        ("equal", "5", "="),
        ("less", ",", "<"),
        ("greaterequal", "$", "≥"),
        ("multiply", "3", "×"),
        ("degree", "8", "°"),
        ("sigma", "s", "σ"),
        ("two", "2", "2"),
        ("club", "4", "\ufffd"),
    ],
)
def test_an_unknown_font_is_read_by_its_pictures(glyph, claim, expected):
    assert shown("NeverSeen", 65, glyph, claim, "symb") == expected


def test_a_minus_that_claims_to_be_a_digit_stays_a_sign():
    assert shown("NeverSeen", 50, "minus", "2", "symb") in "−–"


def test_a_text_font_whose_dash_claims_to_be_plus_minus():
    drawing = Drawing()
    names = {ord(c): c for c in "pages"} | {177: "endash"}
    font = drawing.font("OldFace", names, {177: "±"}, "tiro")
    drawing.run(100, *((font, ord(c)) for c in "pages"), " 12", (font, 177), "19")
    assert drawing.lines() == ["pages 12–19"]


@pytest.mark.parametrize("program", ["tiit", "hebi", "cour"])
def test_single_letters_of_an_honest_font_are_kept(program):
    assert [shown("NeverSeen", 65, c, program=program) for c in "nPx"] == list("nPx")


def test_a_glyph_without_name_or_picture_is_marked():
    assert shown("NeverSeen", 3, "unnamed") == "\ufffd"


def test_glyphs_numbered_by_their_windows_code():
    assert shown("MSTT31c400", 1, "G37") == "7"


def test_a_type3_glyph_is_read_by_its_picture():
    drawing = Drawing()
    font = drawing.type3_font(50, "two", "700 0 50 220 650 270 d1 50 220 600 50 re f")
    drawing.run(100, "shift of ", (font, 50), "0.4")
    assert drawing.lines() == ["shift of −0.4"]


def test_every_family_has_layouts_that_exist():
    rows = [line.split("\t") for line in data_lines("litsift.articles.pdf", "symbol_fonts.tsv")]
    layouts = {
        line.split("\t")[0] for line in data_lines("litsift.articles.pdf", "font_layouts.tsv")
    }
    assert {name for row in rows for name in row[1].split()} == layouts
    assert {row[2] for row in rows} == {"disguised", "named"}
    assert family_of("Times-Roman") is None


def test_dashes_that_are_only_drawn_come_back():
    drawing = Drawing()
    x = drawing.text(50, 100, "ranged over")
    drawing.rule(x + 3, x + 7, 97)
    x = drawing.text(x + 7.2, 100, "4.1")
    drawing.rule(x + 0.2, x + 5, 97)
    drawing.text(x + 5.2, 100, "3.9 mm")
    assert drawing.lines() == ["ranged over –4.1–3.9 mm"]


def test_an_underline_is_no_sign():
    drawing = Drawing()
    x = drawing.text(50, 100, "see ")
    drawing.rule(x - 5, x + 3, 101.5)
    drawing.text(x, 100, "4.1")
    assert drawing.lines() == ["see 4.1"]


def test_a_sign_that_is_a_bitmap_is_marked():
    drawing = Drawing()
    x = drawing.text(50, 100, "the mean shift was 1.5")
    picture = pymupdf.Pixmap(pymupdf.csGRAY, 4, 4, bytes(16), False)
    drawing.page.insert_image((x + 3, 93.5, x + 9, 99.5), pixmap=picture)
    drawing.text(x + 12, 100, "0.4 mm")
    assert drawing.lines() == ["the mean shift was 1.5", "\ufffd0.4 mm"]
