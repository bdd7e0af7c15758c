import pytest
from web_pages import (
    CITES,
    CLOSING,
    ENTRIES,
    MIDDLE,
    OPENING,
    article_text,
    cites,
    page,
    read_page,
    reference_list,
    texts,
)

from litsift.articles import read_articles


def each(template):
    return "".join(template.format(n=n, text=text) for n, text in enumerate(ENTRIES, 1))


def marked(*marks):
    lines = zip((OPENING, MIDDLE, CLOSING), marks, strict=True)
    return "".join(f"<p>{line}{mark}.</p>" for line, mark in lines)


LISTS = {
    "ol": "<ol>" + each("<li>{text}") + "</ol>",
    "p": each("<p>{n}. {text}</p>"),
    "br": "<p>" + each("[{n}] {text}<br>") + "</p>",
    "br, wrapped": "<p>" + each("{n}. {text}<br>").replace(". J ", ".<br>J ") + "</p>",
    "loose lines": each("<sup>{n}</sup> {text}<br><br>"),
    "pre": "<pre>" + each("{n}. {text}\n").replace(". J ", ".\n   J ") + "</pre>",
    "table": "<table>" + each("<tr><td>{n}.</td><td>{text}</td></tr>") + "</table>",
    "dl": "<dl>" + each("<dt>[{n}]</dt><dd>{text}</dd>") + "</dl>",
    "div": each("<div><div>{n}</div><div><div>{text}</div></div></div>"),
}
STYLES = {
    "square": marked(" [1]", " [2, 3]", " [4]"),
    "round": marked(" (1)", " (2, 3)", " (4)"),
    "raised": marked("<sup>1</sup>", "<sup>2-3</sup>", "<sup>4</sup>"),
    "names": marked(
        " (Abara and Quill, 2001)", " (Brandt, 2004; Castell & Dunmore, 2009)", " (Egede 2013)"
    ),
}


@pytest.mark.parametrize("heading", ["<h2>References</h2>", "<b>Literature cited</b><br>", "<hr>"])
@pytest.mark.parametrize("layout", LISTS)
def test_lists_on_plain_pages(layout, heading):
    markup = f"<html><body>{STYLES['square']}{heading}{LISTS[layout]}<p>© 2020 Pond Press</p>"
    article = read_page(markup)
    assert [(r.label, r.text) for r in article.references] == [
        (str(n), text) for n, text in enumerate(ENTRIES, 1)
    ]
    assert (len(article.sentences), cites(article)) == (3, CITES)


@pytest.mark.parametrize("style", STYLES)
def test_marks_on_plain_pages(style):
    entries = each("<p>{text}</p>") if style == "names" else LISTS["ol"]
    article = read_page(f"<html><body>{STYLES[style]}<p>REFERENCES</p>{entries}")
    assert cites(article) == CITES


@pytest.mark.parametrize(
    ("link", "entry"),
    [
        ('<a href="/articles/x1#r{n}">', '<li><p id="r{n}">{text}</p></li>'),
        ('<a href="#r{n}">', '<li><a name="r{n}"></a>{text}</li>'),
        ('<a href="#r{n}" class="tooltip">', '<li id="r{n}">{text}</li>'),
        ('<a href="#r{n}" data-tab="list-1">', '<li data-bib-id="r{n}">{text}</li>'),
        ('<a href="javascript:;" reveal-id="r{n}">', '<li content-id="r{n}">{text}</li>'),
        ('<a data-rid="r{n}">', '<li id="r{n}">{text}</li>'),
        ("<a href=# onclick=\"show(event, 'r{n}')\">", '<li id="r{n}">{text}</li>'),
        ('<a href="#r{n}">', '<li id="ref-id-r{n}">{text}</li>'),
        ('<a href="#none" id="back{n}">', '<li><a href="#back{n}">↵</a>{text}</li>'),
        (
            '<a href="https://doi.org/10.5555/{n}">',
            '<li>{text} <a href="https://doi.org/10.5555/{n}">Crossref</a></li>',
        ),
    ],
)
def test_ways_to_link(link, entry):
    # The marks are words, so only the links can tell what they cite.
    a, b, c, d = (f" ({link.format(n=n)}here</a>)".replace("here", "note 9") for n in (1, 2, 3, 4))
    references = f'<h2>References</h2><ol id="list-1">{each(entry)}</ol>'
    article = read_page(page(text=marked(a, b + c, d), references=references))
    assert cites(article) == CITES
    assert [reference.text for reference in article.references] == ENTRIES


def test_a_link_to_a_figure_is_no_citation():
    middle = '<p>The boats are shown in Figure <a class="xref" href="#f2">2</a> from above.</p>'
    assert cites(read_page(page(middle))) == CITES


def test_a_list_repeated_in_a_panel_counts_once_and_links_to_it_work():
    panel = '<aside><ol class="references">' + each('<li id="r{n}">{text}</li>') + "</ol></aside>"
    article = read_page(page(references="<h2>References</h2>" + LISTS["ol"], after=panel))
    assert (len(article.references), cites(article)) == (4, CITES)


def test_a_menu_item_called_references_opens_no_list():
    menu = "<ul><li>Abstract</li><li>References</li></ul>"
    article = read_page(page(text=menu + article_text()))
    assert [reference.text for reference in article.references] == ENTRIES


def test_citing_articles_are_not_references():
    citing = "<h2>Cited by</h2><ol><li>Frey M. Later boats. Pond Lett. 2021;9:1-4.</li></ol>"
    assert len(read_page(page(references=reference_list() + citing)).references) == 4


def test_the_linked_doi_of_a_later_correction_is_not_the_entrys():
    entry = (
        "Abara N. Folding hulls. J Pond Res. 2001;12:34-9. Erratum in: J Pond Res. 2002;13:5. "
        '<a href="https://doi.org/10.5555/erratum1">https://doi.org/10.5555/erratum1</a>'
    )
    first = read_page(page(references=reference_list([entry, *ENTRIES[1:]]))).references[0]
    assert (first.volume, first.doi) == ("12", None)


def test_fields_come_from_markup_and_links_but_never_the_pages_own_doi():
    entry = (
        '<div class="article-title">Folding hulls</div>'
        '<div><span class="surname">Abara</span> N</div>'
        '<div><i class="source">J Pond Res</i><span class="volume">12</span>, '
        '<span class="fpage">34</span>, <span class="year">2001</span></div>'
        '[<a href="/out?doi=10.5555/self">Google Scholar</a>] '
        '[<a href="https://doi.org/10.5555%2Fhulls">CrossRef</a>] '
        '[<a href="/pubmed/123">PubMed</a>]'
        '<div style="display:none">An abstract of 1999 that the page hides.</div>'
    )
    head = '<meta name="citation_doi" content="10.5555/self">'
    first = read_page(page(head=head, references=reference_list([entry, *ENTRIES[1:]]))).references[
        0
    ]
    assert first.text == "Folding hulls. Abara N. J Pond Res 12, 34, 2001"
    assert (first.authors, first.title, first.journal) == (
        ("Abara",),
        "Folding hulls",
        "J Pond Res",
    )
    assert (first.year, first.volume, first.first_page) == (2001, "12", "34")
    assert (first.doi, first.pmid) == ("10.5555/hulls", "123")


def test_a_letter_and_its_reply_each_have_their_own_list():
    answer = (
        "Our boats were folded from a heavier paper than the writers of the letter suppose, and"
        " they were launched on days when no wind blew from the orchard or from anywhere else [1]."
    )
    reply = f"<h2>The authors reply</h2><p>{answer}</p><h3>References</h3><p>1. {ENTRIES[3]}</p>"
    letter, second = read_articles(page(references=reference_list() + reply).encode())
    assert (len(letter.references), cites(letter)) == (4, CITES)
    assert (texts(second), cites(second)) == ([answer], [(0,)])
    assert [reference.text for reference in second.references] == ENTRIES[3:]
    assert second.metadata.article_type == "reply"


def test_a_list_may_skip_a_number():
    lines = "".join(f"{n}. {text}<br>" for n, text in zip((1, 2, 4, 5), ENTRIES, strict=True))
    article = read_page(page(references=f"<h2>References</h2><p>{lines}</p>"))
    assert [reference.label for reference in article.references] == ["1", "2", "4", "5"]


def test_unnumbered_entries_wrapped_over_lines():
    lines = each("{text}<br>").replace(". J ", ".<br>J ").replace(". Pond", ".<br>Pond")
    article = read_page(page(text=STYLES["names"], references=f"<h2>References</h2>{lines}"))
    assert [reference.text for reference in article.references] == ENTRIES
