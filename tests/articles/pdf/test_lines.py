import pytest
from hypothesis import given
from hypothesis import strategies as st
from pdf_drawing import Drawing

from litsift.articles.pdf.characters import SEAM, tidy


def with_index(before, index, after="", rise=3.5, size=7):
    drawing = Drawing()
    x = drawing.text(50, 100, before)
    x = drawing.text(x, 100 - rise, index, size)
    drawing.text(x, 100, after)
    return drawing.lines()


@pytest.mark.parametrize(
    ("before", "index", "after", "expected"),
    [
        ("was 10 mm.", "16", " Then", "was 10 mm.¹⁶ Then"),
        ("in 2004", "3,5-7", "", "in 2004³,⁵⁻⁷"),
        ("a", "12,13,14,15", "", "a¹²,¹³,¹⁴,¹⁵"),
        ("about 10", "-9", " m", "about 10⁻⁹ m"),
        ("", "2", "Department", "²Department"),
        ("turned by 1.5", "o", " only", "turned by 1.5° only"),
        ("turned by 3", "0", "", "turned by 3°"),
        ("from 10", "0", " on", "from 10⁰ on"),
        ("heat (", "o", "C)", "heat (°C)"),
        ("the 2", "nd", " day", "the 2nd day"),
    ],
)
def test_raised_text(before, index, after, expected):
    assert with_index(before, index, after) == [expected]


def test_a_citation_that_is_raised_but_not_smaller():
    assert with_index("margins of 5.", "12", size=10) == ["margins of 5.¹²"]


def test_a_subscript_joins_a_letter_but_never_a_number():
    assert with_index("dose D", "95", rise=-2) == ["dose D95"]
    assert with_index("base 101", "2", rise=-2) == ["base 101₂"]


def test_unseen_digits_that_pad_a_number_are_dropped():
    drawing = Drawing()
    drawing.text(drawing.text(50, 100, "0", color=(1, 1, 1)), 100, "96.4")
    drawing.text(drawing.text(50, 150, "85"), 150, ".00", color=(0.9, 0.9, 0.9))
    drawing.text(50, 200, "2020", color=(1, 1, 1))
    assert drawing.lines() == ["96.4", "85", "2020"]


def test_tightly_set_words_are_parted():
    drawing = Drawing()
    drawing.text(0, 0, " ")
    words = " -100 ".join(
        f"({word})" for word in ["masks", "reduce", "movement", "during", "treatment"]
    )
    drawing.operators(f"BT /tiro 10 Tf 50 700 Td [{words} -100 (12) -100 (.5)] TJ ET")
    assert drawing.lines() == ["masks reduce movement during treatment 12.5"]


def test_a_wide_gap_parts_lines_and_styles_are_reported():
    drawing = Drawing()
    drawing.text(50, 100, "Heading", font="hebo")
    drawing.text(300, 100, "other column", font="tiit")
    first, second = drawing.pages()[0].lines
    assert (first.text, first.bold, first.baseline) == ("Heading", True, 100)
    assert (second.bold, second.spans[0].italic, second.x0) == (False, True, 300)


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("signiﬁcant eﬀect", "significant effect"),
        ("Mu¨ller, M¨uller and Wu¨ st", "Müller, Müller and Wüst"),
        ("Garcı´a and Jose´ left", "García and José left"),
        ("Franc¸ois", "François"),
        ("Cohen´s d", "Cohen´s d"),
        ("2.5˚ at 37 ◦C", "2.5° at 37 °C"),
        ("was \xad0.4", "was -0.4"),
        ("COVID-\xad19", "COVID-19"),
        ("po\xadsition regis\xad", "position regis\xad"),
        (" a\u00a0\u2009b\u200bc  ", "a bc"),
        ("x \u0338= 0", "x ≠ 0"),
        (f"F{SEAM} I G{SEAM} .{SEAM} 1. Shifts", f"F{SEAM}IG{SEAM}.{SEAM} 1. Shifts"),
        ("T A B L E IV Shifts", "TABLE IV Shifts"),
        ("F i g u r e 2", "Figure 2"),
        ("T a b l e s of shifts", "T a b l e s of shifts"),
    ],
)
def test_tidy(raw, expected):
    assert tidy(raw) == expected


@given(st.text(alphabet=f"{SEAM} 1.a¨´u\xad˚\u0338=\u200b"))
def test_tidying_keeps_every_seam_and_digit(text):
    tidied = tidy(text)
    assert (tidied.count(SEAM), tidied.count("1")) == (text.count(SEAM), text.count("1"))
