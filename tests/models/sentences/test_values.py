import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up_studies import said, table_row

from litsift.models.sentences.topic import Topic
from litsift.models.sentences.values.reader import ValueReader
from litsift.models.sentences.values.units import Units

GAPS = Topic(name="gaps", keywords=("gap",))
LENGTHS = ValueReader(GAPS, ("mm", "cm", "deg"))
SCORES = ValueReader(GAPS, ("none", "points"))


def written(sentence, reader=LENGTHS):
    """Each value as `value±sd[low,high]unit`."""

    def number(x):
        return "" if x is None else f"{x:g}"

    return " ".join(
        number(q.value)
        + (f"±{q.sd:g}" if q.sd is not None else "")
        + (f"[{number(q.low)},{number(q.high)}]" if (q.low, q.high) != (None, None) else "")
        + (q.unit or "")
        for q in reader.read(sentence).wanted
    )


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("It was 1.5 ± 0.4 mm.", "1.5±0.4mm"),
        ("It was −1.5 mm ± 0.4 mm and -2° +/- 1°.", "-1.5±0.4mm -2±1deg"),
        ("It was 1.5 mm (SD 0.4 mm).", "1.5±0.4mm"),
        ("It was 1.5 cm with a standard deviation of 0.4 cm.", "1.5±0.4cm"),
        ("The mean (SD) was 1.5 (0.4) mm.", "1.5±0.4mm"),
        ("The inner (outer) gap was 1.5 (2.5) mm.", "1.5mm 2.5mm"),
        ("It was 1.5 ± 0.4 mm (range 0.2–3.1 mm).", "1.5±0.4[0.2,3.1]mm"),
        ("It was −1.5 mm (95% CI −4 to 1.1 mm).", "-1.5[-4,1.1]mm"),
        ("It was 1 mm (95% CI −0.5–2.5, p = 0.2).", "1[-0.5,2.5]mm"),
        ("It was 1.5 mm (0.5, 2.5).", "1.5[0.5,2.5]mm"),
        ("It was 1-3 mm, or 2 mm-4 mm, or 5−6 mm.", "[1,3]mm [2,4]mm [5,6]mm"),
        ("It lay in [−2.5, 4.5] mm.", "[-2.5,4.5]mm"),
        ("They lay between −1 and 2 mm, and −3 and 4 mm.", "[-1,2]mm [-3,4]mm"),
        ("It ranged from 1.1 mm at the top to 2.2 mm below.", "[1.1,2.2]mm"),
        ("It ran from −0.5 to −0.9 mm.", "[-0.9,-0.5]mm"),
        ("It was reduced from 0.9 to 0.2°.", "0.9deg 0.2deg"),
        ("It increased from 0.2 to 0.9°.", "0.2deg 0.9deg"),
        ("It improved (3·4–2·2 mm).", "3.4mm 2.2mm"),
        ("It was <2 mm, up to 3 mm, and did not exceed 4 mm.", "[,2]mm [,3]mm [,4]mm"),
        ("It was larger than 2 mm, or 3 mm or more.", "[2,]mm [3,]mm"),
        ("It stayed below 1 mm and 2 degrees.", "[,1]mm [,2]deg"),
        ("They were 1.1, 2 and 3.3 mm and 4.4 and 5°.", "1.1mm 2mm 3.3mm 4.4deg 5deg"),
        ("They were 1.1 ± 0.1, −2.2 ± 0.2 cm, respectively.", "1.1±0.1cm -2.2±0.2cm"),
        ("They were 4 and 7 mm (SD 2 and 3 mm, respectively).", "4±2mm 7±3mm"),
        ("They were x = 1.5, y = 2.5 mm.", "1.5mm 2.5mm"),
        ("Er betrug 3,4 ± 1,2 mm.", "3.4±1.2mm"),
        ("It was 1,250.5 mm or 2.5 × 10⁻³ mm.", "1250.5mm 0.0025mm"),
        ("It was 3 millimetres.¹⁶", "3mm"),
        ("It was 3 mm [3].", "3mm"),
        ("A 2-mm gap was seen with 3-mm slices.", "2mm"),
        ("In 12 patients (Table 2, n = 30) C4 moved 2 mm in 3D in 2019.", "2mm"),
        ("It had 6 degrees of freedom.", ""),
        ("With a 5 mm tolerance and thresholds of 3 mm and 4 mm it was 1 mm.", "1mm"),
        ("It had 5 mm², 6 cm3, 7 mm/s, 8 mm Hg, 9 mM, 37 °C and 700 cm⁻¹.", ""),
    ],
)
def test_lengths(text, values):
    assert written(said(text)) == values


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("It fell from 40.5 (SD 5.5) to 34.5 (SD = 6.5).", "40.5±5.5 34.5±6.5"),
        ("The median was 10 (IQR 7-13).", "10[7,13]"),
        ("The mean score was 12 in the 30 women.", "12"),
        ("It fell by 7.5 points, or 18%.", "7.5points"),
        ("F(2, 70) = 3.5, p < .05, r = .41 (95% CI .2 to .6), t24 = 3.6.", ""),
        ("Scores run from 20 to 80; (1) is low, and 0 = none.", ""),
        ("It was 35 (58%) of them.", ""),
    ],
)
def test_scores(text, values):
    assert written(said(text), SCORES) == values


@pytest.mark.parametrize(
    ("text", "values", "warning"),
    [
        ("It was \ufffd2.5 mm.", "mm", "could not be read"),
        ("It was 2\ufffd5 mm.", "mm", "could not be read"),
        ("It was 2.5 ± 0.2 mm (mean ± SEM).", "2.5mm", "standard error"),
        ("It was 1,250 mm.", "1250mm", "read as 1250"),
        ("It was 1,250 mm, not 0,5 mm.", "1.25mm 0.5mm", "read as 1.250"),
        ("One (2.5 mm) beat the other (3.5).", "2.5mm 3.5mm", "no unit of its own"),
    ],
)
def test_a_doubtful_number_is_warned_of(text, values, warning):
    assert written(said(text)) == values
    assert any(warning in w for q in LENGTHS.read(said(text)).wanted for w in q.warnings)


def test_a_span_covers_the_value_as_printed():
    sentence = said("İt was −1.5 mm (SD 0.4 mm) here.")
    value = LENGTHS.read(sentence).wanted[0].as_value(sentence.text)
    assert sentence.text[value.start : value.end] == "−1.5 mm (SD 0.4 mm)"


def test_what_the_keywords_name_is_measured():
    text = said("The margin was 5 mm (OR = 1.5).")
    topic = Topic(name="t", keywords=("margins", "odds ratio"))
    assert written(text, ValueReader(GAPS, ("mm", "none"))) == ""
    assert written(text, ValueReader(topic, ("mm", "none"))) == "5mm 1.5"


def test_a_topic_may_bring_its_own_unit():
    assert written(said("It was 3.5 furlongs."), ValueReader(GAPS, ("furlong",))) == "3.5furlong"


@pytest.mark.parametrize(
    ("spelling", "name"),
    [("Degrees", "deg"), ("mg/dl", "mg/dL"), ("kg m⁻²", "kg/m²"), ("μm", "µm"), ("cats", None)],
)
def test_units_have_one_name(spelling, name):
    assert Units().normalised(spelling) == name


@pytest.mark.parametrize(
    ("cells", "headers", "caption", "values"),
    [
        (("A", "1.5", "2", "0.03"), ("", "Gap (mm)", "Tilt (°)", "p"), "", "1.5mm 2deg"),
        (("Gap, cm", "1.5 (0.5)"), ("", "Mean (SD)"), "", "1.5±0.5cm"),
        (("A", "30", "1.5", "0.5"), ("", "n", "Mean", "SD"), "Gaps in mm", "1.5±0.5mm"),
        (("7", "–1.5"), ("Patient", "Gap"), "Gaps (mm)", "-1.5mm"),
        (("Gap", "[mm]", "1.5"), (), "", "1.5mm"),
        (("A", "1", "2"), ("", "Shifts", "Tilts"), "Shift (mm) and tilts (°)", "1mm 2deg"),
        (("A", "1.5", "5"), ("", "Gap (mm)", "Tolerance (mm)"), "", "1.5mm"),
        (("A", "1.5"), ("", "Gap"), "", "1.5"),
        (("P value", "0.03"), ("", "Gap (mm)"), "", ""),
        (("Dose (Gy)", "1.8"), (), "Gaps (mm)", ""),
    ],
)
def test_table_rows(cells, headers, caption, values):
    assert written(table_row(cells, headers, caption)) == values


PIECES = ["1", "2.5", "0,5", "−", "-", " ", " ± ", "mm", " cm", "°", "(", ")", "[", "]", ", "]
PIECES += [" and ", " to ", "SD ", "in ", "<", "\ufffd", "²", "[3]", "e+999", "İ", "Degrees"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_ordered_spans_and_the_quick_test_loses_nothing(text):
    for reader in (LENGTHS, SCORES):
        wanted = reader.read(said(text)).wanted
        edges = [edge for quantity in wanted for edge in (quantity.start, quantity.end)]
        assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
        assert reader.may_have_values(said(text)) or not wanted
