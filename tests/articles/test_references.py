import pytest
from hypothesis import given
from hypothesis import strategies as st

from litsift.articles.identifiers import doi_in
from litsift.articles.references import parse_reference

TITLE = "Masks that slip: a 2-year study"

# One invented article, as each style prints it.
STYLES = {
    "Vancouver": f"Roe AB, van Poe C. {TITLE}. J Mask Res. 2004 Mar 3;12(3):45-9.",
    "BioMed Central": f"Roe AB, van Poe C: {TITLE}. J Mask Res 2004, 12:45-49.",
    "APA": f"Roe, A. B., & van Poe, C. (2004). {TITLE}. J Mask Res, 12(3), 45–49.",
    "Harvard": f"Roe, A.B. and van Poe, C., 2004. ‘{TITLE}’, J Mask Res, 12(3), pp. 45-49.",
    "Springer": f"Roe AB, van Poe C (2004) {TITLE}. J Mask Res 12:45–49",
    "Nature": f"Roe, A. B. & van Poe, C. {TITLE}. J. Mask Res. 12, 45–49 (2004).",
    "ACS": f"Roe, A. B.; van Poe, C. {TITLE}. J. Mask Res. 2004, 12, 45−49.",
    "Elsevier": f"A.B. Roe, C. van Poe, {TITLE}, J. Mask Res. 12 (3) (2004) 45–49.",
    "IEEE": f"A. B. Roe and C. van Poe, “{TITLE},” J. Mask Res., vol. 12, no. 3, pp. 45–49, 2004.",
    "AIP": f"A. B. Roe and C. van Poe, ‘‘{TITLE},’’ J. Mask Res. 12, 45–49 (2004).",
    "IOP": f"Roe A B and van Poe C 2004 {TITLE} J. Mask Res. 12 45–9",
    "Chicago": f"Roe, Ann B., and Carl van Poe. “{TITLE}.” J Mask Res 12, no. 3 (2004): 45–49.",
    "ABNT": f"ROE, A. B.; VAN POE, C. {TITLE}. J Mask Res, v. 12, n. 3, p. 45-49, 2004.",
    "Cell": f"Roe, A.B., and van Poe, C. (2004). {TITLE}. J. Mask Res. 12, 45–49.",
    "year last": f"Roe AB, van Poe C: {TITLE}. J Mask Res 12: 45-49, 2004.",
    "physics": "A. B. Roe and C. van Poe, J. Mask Res. 12, 45 (2004).",
    "chemistry": "A. B. Roe, C. van Poe, J. Mask Res. 2004, 12, 45–49.",
    "letter": "Roe AB, van Poe C. J Mask Res 2004;12:45.",
}
WITHOUT_TITLE = {"physics", "chemistry", "letter"}


@pytest.mark.parametrize("style", STYLES)
def test_styles(style):
    reference = parse_reference(STYLES[style])
    assert [name.lower() for name in reference.authors] == ["roe", "van poe"]
    assert (reference.year, reference.volume, reference.first_page) == (2004, "12", "45")
    assert reference.title == (None if style in WITHOUT_TITLE else TITLE)
    assert reference.journal.replace(".", "") == "J Mask Res"


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Roe A (2004b) T. J 12(3):e45", {"year_suffix": "b", "issue": "3", "first_page": "e45"}),
        ("Roe A. In 1999. J 2004;12 Suppl 1:S4-S9.", {"year": 2004, "last_page": "S9"}),
        ("Roe A. Version 2.1, v.7: news. J 2004;12:45-9.", {"volume": "12"}),
        ("Roe A (1980) Toads. Copeia 1980: 19–20.", {"volume": "1980", "first_page": "19"}),
        ("Roe A. Measles. Lancet. 2004;1:2-3.", {"title": "Measles", "journal": "Lancet"}),
        (
            "Roe A , i Poe B ( 2004 ) Masks that slip off at night . J Res 1 : 2",
            {"journal": "J Res"},
        ),
        ("Roe A. T. J 1, 4–9 (2004); Addendum J https://doi.org/10.5555/b2 (2005).", {"doi": None}),
        ("Roe A. T [published erratum appears in J 2005;2:7]. J 2004;1:4.", {"volume": "1"}),
        ("Roe, A. (2004). Correction: masks. J 1, 4. doi:10.5555/a1", {"doi": "10.5555/a1"}),
        ("Roe, A. (2004). 3 masks. Mol. Res. 6, this issue, 60–71.", {"title": "3 masks"}),
        ("Roe A., et al. 2015. J. Mask Med. 10.5555/a1", {"journal": "J. Mask Med"}),
        ("Roe A. Masks. 2nd ed. Oslo: Mask Press; 1998.", {"title": "Masks", "journal": None}),
        ("Roe A. Pins. In: Poe B, ed. Masks. Oslo: MP; 1998. p. 4-9.", {"first_page": "4"}),
        ("Roe A. Masks. Mask News, May 11, 2004.", {"year": 2004, "volume": None}),
        ("Roe et al. J Mask Res 12, 45 (2004)", {"authors": ("Roe",), "journal": "J Mask Res"}),
        ("Roe A Jr, O’Poe-Doe B-C, et al. T. J 2004;1:2.", {"authors": ("Roe", "O’Poe-Doe")}),
        ("Ann Roe, Bo Poe. T. J 2004;1:2.", {"authors": ("Roe", "Poe")}),
        ("U.S. Department of Masks. Report. 2004.", {"authors": ("U.S. Department of Masks",)}),
        ("Mask Council. Guide. 2001 [cited 2016 Feb 2]. http://x.example/2015", {"year": 2001}),
        ("Roe A. T. J 2004;1:2. Epub 2003 Dec 1. PMID: 1234567", {"year": 2004, "pmid": "1234567"}),
        ("a) A. Roe, J 2001, 1, 2; b) B. Poe, J 2003, 3, 4.", {"authors": ("Roe",), "year": 2001}),
        ("12. Roe A. T. J 2004;1:2.", {"label": "12", "text": "Roe A. T. J 2004;1:2."}),
        ("1000 Masks Consortium. T. J 2004;1:2.", {"label": None}),
    ],
)
def test_fields(text, fields):
    reference = parse_reference(text)
    assert {name: getattr(reference, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("doi:10.5555/mask.2004.12.", "10.5555/mask.2004.12"),
        ("(https://doi.org/10.5555/S0140(04)123-4)", "10.5555/S0140(04)123-4"),
        ("https://doi.org/10.5555%2Fmask-12", "10.5555/mask-12"),
        ("doi: 10. 5555/ mask.12", "10.5555/mask.12"),
        ("10.5555/j.mask. 2004.12.001", "10.5555/j.mask.2004.12.001"),
        ("10.5555/s123- 004-5 [PubMed]", "10.5555/s123-004-5"),
        ("10.5555/mask.12 15012345", "10.5555/mask.12"),
        ("10.5555/mask.12. Epub 2004", "10.5555/mask.12"),
        ("10.5555/mask.12 (2004).", "10.5555/mask.12"),
        ("10.5555/mask.12. 2004.", "10.5555/mask.12"),
        ("a ratio of 110.5555/2", None),
    ],
)
def test_doi(text, doi):
    assert doi_in(text) == doi


@given(st.lists(st.sampled_from([*" ".join(STYLES.values()).split(), "10.5555/", ")", "²"])))
def test_any_text_is_parsed_and_kept(words):
    text = " ".join(["Roe", *words])
    assert parse_reference(text).text == text


@pytest.mark.parametrize("unit", ["A", "A. ", "Roe ", "van ", "Aa-", "1, ", "(", "“a", "Aa'"])
def test_long_repetitive_entries_are_kept(unit):
    text = (unit * 50_000).strip()
    assert parse_reference(text).text == text
