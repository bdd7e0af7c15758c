from typeset import ENTRIES, FILLER, LEFT, RIGHT, Sheet, texts

LONG = f"{FILLER} {FILLER}"


def summary(drafts):
    return [(d.metadata.title, d.metadata.first_author, len(d.references)) for d in drafts]


def letter(sheet, title, author, entries):
    sheet.title(title, 13).text("To the Editor: " + LONG).lines(author, size=9, font="tibo")
    return sheet.lines("University of Northhaven", size=8).references(entries)


def test_each_letter_on_a_page_has_its_own_title_author_and_references():
    sheet = letter(Sheet(), "Gulls prefer slate roofs", "Ada Quill", ENTRIES[:2])
    drafts = letter(sheet.at(RIGHT, 120), "Fog spoils the count", "Bo Farrow", ENTRIES[2:]).drafts()
    assert summary(drafts) == [
        ("Gulls prefer slate roofs", "Quill", 2),
        ("Fog spoils the count", "Farrow", 1),
    ]
    assert [texts(draft) for draft in drafts] == [["To the Editor: " + LONG]] * 2


def test_a_reply_is_an_article_of_its_own():
    sheet = letter(Sheet(), "Gulls prefer slate roofs", "Ada Quill", ENTRIES[:2])
    sheet.at(RIGHT, 120).text("In Reply: " + LONG).lines("Hana Velasco, PhD", size=9, font="tibo")
    assert summary(sheet.references(ENTRIES).drafts())[1] == (None, "Velasco", 3)


def test_the_end_of_an_earlier_article_is_kept_apart_and_marked():
    sheet = Sheet().text("and so the count was ended. " + LONG).references(first=7)
    sheet.at(RIGHT, 120).title("Fog spoils the count").lines("Bo Farrow and Ada Quill").text(LONG)
    earlier, later = sheet.drafts()
    assert summary([earlier, later]) == [(None, None, 3), ("Fog spoils the count", "Farrow", 0)]
    assert "earlier page" in earlier.warnings[0]
    assert later.warnings == ()


def test_meeting_abstracts_are_parted():
    sheet = Sheet()
    for title, author in (("Gulls on slate roofs", "A. Quill"), ("Terns on the pier", "B. Farrow")):
        sheet.lines(title, font="tibo").lines(f"{author}, H. Velasco")
        sheet.text("Purpose: " + LONG).text("Conclusion: The birds stayed where they were.")
    assert summary(sheet.drafts()) == [
        ("Gulls on slate roofs", "Quill", 0),
        ("Terns on the pier", "Farrow", 0),
    ]


def test_methods_after_the_references_are_the_same_article():
    sheet = Sheet().title().text(LONG).heading("References").references().new_page()
    sheet.at(LEFT, 120).heading("Field Work", 12).heading("Roof Selection").text(LONG)
    draft = sheet.references(ENTRIES[:2], first=4).draft()
    assert [reference.label for reference in draft.references] == ["1", "2", "3", "4", "5"]
