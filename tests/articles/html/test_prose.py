import pytest
from web_pages import (
    BODY,
    CLOSING,
    MIDDLE,
    OPENING,
    article_text,
    cite,
    page,
    read_page,
    reference_list,
    texts,
)

OTHER = "This paragraph is long enough to pass for prose, but the authors never wrote a word of it."
SUMMARY = "We followed forty paper boats across a pond and noted where each of them came to rest."


@pytest.mark.parametrize("place", ["before", "middle", "after"])
@pytest.mark.parametrize(
    "junk",
    [
        f"<nav><p>{OTHER}</p></nav>",
        f'<div id="cookieNotice"><p>{OTHER * 9}</p></div>',
        f'<div class="c-article-recommendations"><p>{OTHER}</p></div>',
        f"<section><h2>Cited by (3)</h2><p>{OTHER}</p></section>",
        f'<div class="modal"><p>{OTHER}</p></div>',
        f"<script>document.write('<p>{OTHER}</p>')</script>",
        '<ul><li><a href="/">Home</a></li><li><a href="/all">All issues</a></li></ul>',
        "<p>Copyright © 2020 by the Pond Society. All rights are reserved in all countries.</p>",
        "<p>Keywords: boats, ponds, wind, reeds, paper, wax, orchards and afternoons.</p>",
    ],
    ids=lambda junk: junk[:30],
)
def test_the_site_stays_out_of_the_prose(junk, place):
    assert texts(read_page(page(**{place: junk}))) == BODY


def test_unmarked_text_before_the_title_and_after_the_list_stays_out():
    assert texts(read_page(page(before=f"<p>{OTHER}</p>", after=f"<p>{OTHER}</p>"))) == BODY


@pytest.mark.parametrize("linked", [True, False])
@pytest.mark.parametrize("name", ["layout-sidebar", "recommendations-on", "hidden", "related"])
def test_a_wrapper_with_a_misleading_name_keeps_its_article(name, linked):
    markup = page(before=f'<div class="{name}">', after="</div>")
    assert texts(read_page(markup if linked else markup.replace("href", "lang"))) == BODY


@pytest.mark.parametrize(
    ("opening", "heading"),
    [
        ("<section><h2>Subjects</h2>", "Subjects"),
        ('<div id="related-work"><h2>Related work</h2>', "Related work"),
        ('<div id="social-media-use"><h2>Social media use</h2>', "Social media use"),
        ('<div class="first no-nav"><h3>Search</h3>', "Search"),
        ("<div><p><b>Boats and wind</b></p>", "Boats and wind"),
        ("<div><p>2.1 Boats and wind</p>", "2.1 Boats and wind"),
        ("<div><div>Boats and wind</div>", "Boats and wind"),
        ('<div><h2><button>Boats</button></h2><div style="display:none">', "Boats"),
    ],
)
def test_sections_keep_their_text_and_give_it_their_heading(opening, heading):
    closing = "</section>" if "section" in opening else "</div>" * (1 + ("display" in opening))
    sentence = read_page(page(f"{opening}<p>{SUMMARY}</p>{closing}")).sentences[1]
    assert (sentence.text, sentence.section) == (SUMMARY, heading)


@pytest.mark.parametrize(
    ("abstract", "head"),
    [
        (f'<div class="abstract"><p>{SUMMARY}</p></div>', ""),
        (f"<h2>Abstract</h2><p>{SUMMARY}</p>", ""),
        (f"<div><h2>Summary</h2><h3>Aim</h3><p>{SUMMARY}</p></div>", ""),
        (f'<div class="html-front"><section><h2>Abstract</h2>: {SUMMARY}</section></div>', ""),
        (f"<p><b>Abstract:</b> {SUMMARY}</p>", ""),
        (
            f"<p>{SUMMARY}</p><h2>Boats</h2>",
            f'<meta name="citation_abstract" content="{SUMMARY} {SUMMARY}">',
        ),
    ],
)
def test_the_abstract_ends_where_the_text_begins(abstract, head):
    article = read_page(page(text=abstract + article_text(), head=head))
    assert (texts(article, "abstract"), texts(article)) == ([SUMMARY], BODY)


def test_authors_and_addresses_are_not_prose():
    front = (
        "<p>Ada N. Abara, Tom Quill, Kim Brandt, Rosa Castell and Pia Dunmore Jr.</p>"
        "<p>Department of Ponds, University of Nowhere, 12 Reed Street, Nowhere, U.K.</p>"
    )
    assert texts(read_page(page(text=front + article_text()))) == BODY


def test_methods_after_the_list_are_kept():
    methods = f"<h2>Methods</h2><p>{SUMMARY}</p><h2>About the journal</h2><p>{OTHER}</p>"
    assert texts(read_page(page(references=reference_list() + methods))) == [*BODY, SUMMARY]


@pytest.mark.parametrize(
    "insert",
    [
        "<br>",
        "<figure><figcaption>Figure 1. A boat.</figcaption></figure>",
        f'<span class="tooltip"><p>{OTHER}</p></span>',
        '<span class="sr-only">(opens a window)</span>',
    ],
)
def test_a_sentence_goes_on_after_what_interrupts_it(insert):
    article = read_page(page(f"<div>{MIDDLE} {insert} and then sank.</div>"))
    assert texts(article)[1] == f"{MIDDLE} and then sank."


def test_a_copy_of_the_reference_beside_its_mark_is_not_prose():
    pop_up = (
        '<span class="x9"><b>2.</b> Brandt K. Wind over small waters. Pond Lett. 2004;7:101.</span>'
    )
    article = read_page(page(f"<p>{MIDDLE} [{cite(2)}{pop_up}] at least.</p>"))
    assert texts(article)[1] == f"{MIDDLE} [2] at least."


def test_a_page_laid_out_with_a_table():
    menu = '<td><a href="/">Home</a><br><a href="/all">Issues</a></td>'
    text = f"<b>Boats</b><br><br>{OPENING} [1].<br><br>{MIDDLE} [2, 3].<br><br>{CLOSING} [4]."
    article = read_page(f"<html><table><tr><td colspan=2>Pond</td><tr>{menu}<td>{text}</table>")
    assert [sentence.text for sentence in article.sentences] == BODY


@pytest.mark.parametrize(
    "sentence",
    [
        "This letter is a response to the claim that boats made of paper always sink.",
        "Open high ponds were counted separately from those that lie among the trees.",
        "Copyright law has little to say on the folding of boats from printed pages.",
        "Received 5 litres of rain, the pond rose by a finger's breadth overnight.",
    ],
)
def test_sentences_that_begin_like_notes_or_buttons_are_kept(sentence):
    assert texts(read_page(page(f"<p>{sentence}</p>")))[1] == sentence


def test_a_salutation_in_bold_is_text_and_subject_links_head_nothing():
    subjects = '<div><h3>Subjects</h3><ul><li><a href="/ponds">Ponds</a></li></ul></div>'
    article = read_page(page(text=f"{subjects}<p><b>Dear Editor,</b></p>{article_text()}"))
    assert texts(article) == ["Dear Editor,", *BODY]
    assert article.sentences[1].section is None
