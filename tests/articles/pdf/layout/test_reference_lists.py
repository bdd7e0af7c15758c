import pytest
from typeset import ENTRIES, FILLER, LEFT, RIGHT, Sheet, texts


def article():
    return Sheet().title().text().text()


def listed(draft):
    return [reference.text for reference in draft.references]


@pytest.mark.parametrize("label", ["{}. ", "[{}] ", "({}) ", "{} "])
@pytest.mark.parametrize("heading", ["References", "LITERATURE CITED", None])
def test_a_numbered_list(label, heading):
    sheet = article().heading(heading) if heading else article()
    draft = sheet.references(label=label).draft()
    assert listed(draft) == ENTRIES
    assert [reference.label for reference in draft.references] == ["1", "2", "3"]
    assert texts(draft) == [FILLER, FILLER]


@pytest.mark.parametrize(
    "style", [{"hang": 10}, {"hang": -10}, {"hang": 0, "after": 0.6}, {"hang": 0}], ids=str
)
@pytest.mark.parametrize("heading", ["References", None])
def test_an_unnumbered_list_is_split_by_indent_spacing_or_wording(style, heading):
    sheet = article().heading(heading) if heading else article()
    assert listed(sheet.references(label="", **style).draft()) == ENTRIES


def test_a_list_runs_on_past_a_figure_and_ends_before_an_appendix():
    sheet = article().heading("References").references(ENTRIES[:2]).new_page()
    sheet.lines("Fig. 3. The pier in 2011, from the north.", size=8, after=3)
    draft = sheet.references(ENTRIES[2:], first=3).heading("Appendix").text().draft()
    assert listed(draft) == ENTRIES
    assert (draft.blocks[-1].headings, draft.blocks[-1].text) == (("Appendix",), FILLER)


def test_a_line_that_opens_with_a_number_out_of_turn_continues_its_entry():
    sheet = article().heading("References")
    sheet.lines("1. Quill A. Counting gulls. J Invent Birds. 2011;4:10-", "19. In Dutch.", size=8)
    draft = sheet.references(ENTRIES[1:], first=2).draft()
    assert listed(draft)[0] == "Quill A. Counting gulls. J Invent Birds. 2011;4:10-19. In Dutch."
    assert len(draft.references) == 3


def test_labels_drawn_apart_from_their_entries():
    sheet = article().heading("References")
    top = sheet.y
    sheet.at(LEFT + 20, top).references(label="", hang=0)
    for index in range(3):
        sheet.put(LEFT, top + index * 19.2, f"[{index + 1}]", 8)
    assert [(r.label, r.text) for r in sheet.draft().references] == [
        *zip("123", ENTRIES, strict=True)
    ]


def test_entries_that_run_on_in_one_paragraph():
    text = " ".join(f"{number}. {entry}" for number, entry in enumerate(ENTRIES, 1))
    assert listed(article().heading("References").text(text, 70, size=8).draft()) == ENTRIES


def test_brackets_that_ocr_took_for_ones():
    assert listed(article().heading("References").references(label="1{}1 ").draft()) == ENTRIES


def test_a_list_in_two_columns_under_two_columns_of_prose():
    sheet = Sheet().text().at(RIGHT, 120).text("Last of all. " + FILLER)
    sheet.at(LEFT, 230).heading("References").references(ENTRIES[:2])
    draft = sheet.at(RIGHT, 230).references(ENTRIES[2:], first=3).draft()
    assert listed(draft) == ENTRIES
    assert " ".join(texts(draft)) == f"{FILLER} Last of all. {FILLER}"


def test_numbered_steps_and_affiliations_are_not_references():
    sheet = article().lines(
        "1. In 2011 the roofs were chosen by lot.", "2. In 2012 they were counted."
    )
    sheet.lines("1 Department of Zoology, Northhaven, NH 2011, UK", "2 Gull Institute, UK", size=8)
    assert sheet.draft().references == ()
