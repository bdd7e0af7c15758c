import pytest
from web_pages import ENTRIES, MIDDLE, OPENING, page, read_page, reference_list, texts

from litsift.articles import DocumentError

ABSTRACT = f"<h2>Abstract</h2><p>{OPENING}. {MIDDLE}.</p>"
OFFER = "<div><p>Log in to view the full text, or buy this article.</p></div>"
SNIPPETS = "<h2>Section snippets</h2>" + "".join(f"<p>{MIDDLE} on day {n}.</p>" for n in range(50))
MENU = "".join(f'<p><a href="/{n}">Issue number {n}</a></p>' for n in range(40))


def bare(title, body):
    return f"<html><head><title>{title}</title></head><body>{body}</body></html>"


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        (page(text=ABSTRACT, references=""), "abstract but no full text"),
        (page(text=ABSTRACT), "abstract but no full text"),
        (page(text=f"<div>{ABSTRACT}</div>{OFFER}"), "subscription"),
        (page(text=f"<p>{OPENING}.</p>{OFFER}", references=""), "subscription"),
        (page(text=ABSTRACT + SNIPPETS), "subscription"),
        (
            page(
                text=f"<p>{OPENING}.</p>",
                references="",
                head=f'<meta name="citation_abstract" content="{OPENING}.">',
            ),
            "abstract but no full text",
        ),
        (
            bare(
                "404 Not Found",
                "<p>The page that you asked for has moved, or has never been here at all.</p>",
            ),
            "error",
        ),
        (bare("Pond Press", "<h1>Access denied</h1>"), "error"),
        (bare("Just a moment...", "<p>Checking your browser.</p>"), "robots"),
        (
            bare("Pond Press", '<div id="app"></div><script src="app.js"></script>'),
            "no article text",
        ),
        (
            bare(
                "Pond Press",
                f"{MENU}<p>Welcome to the journals of the Pond Press, founded long ago.</p>",
            ),
            "no article text",
        ),
    ],
    ids=range(11),
)
def test_pages_without_the_article_say_why(markup, cause):
    with pytest.raises(DocumentError, match=cause) as refusal:
        read_page(markup)
    assert refusal.value.status == "no_full_text"


@pytest.mark.parametrize("title", ["", "Error in the count of boats", "Effect not found"])
@pytest.mark.parametrize(
    "references",
    ["", f"<p>1. {ENTRIES[0]}</p>", reference_list(ENTRIES[:1])],
    ids=["none", "line", "list"],
)
def test_a_short_letter_on_a_bare_page_is_an_article(title, references):
    letter = "To the Editor: Abara and Quill [1] counted the boats twice. We urge a recount."
    article = read_page(bare(title, f"<p>{letter}</p>{references}"))
    assert texts(article)[-1] == "We urge a recount."
    assert len(article.references) == bool(references)


def test_a_full_text_beside_an_offer_is_read():
    assert len(texts(read_page(page(after=OFFER)))) == 3


def test_a_letter_may_speak_of_access():
    letter = (
        f"<p>Dear Editor,</p><p>{OPENING}.</p><p>Patients who get access to a pond do better.</p>"
    )
    assert texts(read_page(bare("Ponds", letter)))[-1].startswith("Patients")


def test_a_brief_report_without_references_is_more_than_its_abstract():
    results = "".join(f"<p>{MIDDLE} on day {n}.</p>" for n in range(10))
    article = read_page(page(text=f"{ABSTRACT}<h2>Results</h2>{results}", references=""))
    assert len(texts(article)) == 10
