import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from litsift.articles.pdf.layout.hyphens import LineJoiner

ELSEWHERE = "The set-up was checked. A breath was held; the hold was short. Nonrigid errors."


@pytest.mark.parametrize(
    "broken, whole",
    [
        ("immobili-\nsation", "immobilisation"),
        ("immobili\xad\nsation", "immobilisation"),
        ("RADIO-\nTHERAPY", "RADIOTHERAPY"),
        ("non-\nrigid", "nonrigid"),
        ("set-\nup", "set-up"),
        ("breath-\nhold", "breath-hold"),
        ("self-\nmade", "self-made"),
        ("mask-\nbased", "mask-based"),
        ("CT-\nscanned", "CT-scanned"),
        ("Kruskal-\nWallis", "Kruskal-Wallis"),
        ("x-\nrays", "x-rays"),
        ("intra-\nand interfraction", "intra- and interfraction"),
        ("day-\nto-day", "day-to-day"),
        ("5-\nmm margin", "5-mm margin"),
        ("COVID-\n19", "COVID-19"),
        ("10-\n20 mm", "10-20 mm"),
        ("10\xad\n20 mm", "10-20 mm"),
        ("1.5–\n2.5 mm", "1.5–2.5 mm"),
        ("1.5 –\n2.5 mm", "1.5 – 2.5 mm"),
        ("was −\n2.8 mm", "was −2.8 mm"),
        ("(-\n2.8 mm)", "(-2.8 mm)"),
        ("5 −\n2 = 3", "5 − 2 = 3"),
        ("one site -\n12 roofs - was", "one site - 12 roofs - was"),
        ("was\n−2.8 mm", "was −2.8 mm"),
        ("in 12\n15 were", "in 12 15 were"),
        ("of 12.\n5 were", "of 12. 5 were"),
        ("doi:10.5555/jir.\n2024.021", "doi:10.5555/jir.2024.021"),
        ("https://example.org/a-\nb/c", "https://example.org/a-b/c"),
        ("at www.example.org.\n20 birds were", "at www.example.org. 20 birds were"),
    ],
)
def test_lines_are_joined(broken, whole):
    assert LineJoiner([ELSEWHERE, broken]).join(broken) == whole


@given(
    st.lists(st.text("a1.-–−( ", min_size=1, max_size=6).map(str.strip).filter(bool), min_size=1)
)
def test_joining_never_merges_or_loses_digits(lines):
    text = "\n".join(lines)
    numbers = re.compile(r"\d+(?:\.\d+)?")
    assert numbers.findall(LineJoiner([text]).join(text)) == numbers.findall(text)
