"""Invented web pages, and short ways to read them."""

from litsift.articles import read_articles

TITLE = "Drift of paper boats on a garden pond"
OPENING = "Paper boats drift towards the reeds whenever the wind blows from the orchard"
MIDDLE = "The boats that we folded from waxed paper stayed afloat for a whole afternoon"
CLOSING = "We conclude that the wind matters more than the shape of the hull or the sail"
ENTRIES = [
    "Abara N, Quill T. Folding hulls. J Pond Res. 2001;12:34-9.",
    "Brandt K. Wind over small waters. Pond Lett. 2004;7:101-10.",
    "Castell R, Dunmore P. Wax and paper. J Pond Res. 2009;20:5-11.",
    "Egede L. Reeds as harbours. Reed Rev. 2013;3:77-80.",
]


def cite(number):
    return f'<a href="#r{number}">{number}</a>'


def reference_list(entries=ENTRIES):
    items = "".join(f'<li id="r{n}">{text}</li>' for n, text in enumerate(entries, 1))
    return f"<h2>References</h2><ol>{items}</ol>"


def article_text(middle=""):
    return (
        f"<p>{OPENING} [{cite(1)}].</p>{middle}<p>{MIDDLE} [{cite(2)}, {cite(3)}].</p>"
        f"<p>{CLOSING} [{cite(4)}].</p>"
    )


def page(middle="", *, head="", before="", after="", text=None, references=None):
    """A whole article; `middle` stands between its first two paragraphs."""
    text = article_text(middle) if text is None else text
    references = reference_list() if references is None else references
    return (
        f"<!DOCTYPE html><html><head><title>{TITLE}</title>{head}</head><body>{before}"
        f"<div><h1>{TITLE}</h1>{text}{references}</div>{after}</body></html>"
    )


def read_page(markup, options=None):
    [article] = read_articles(markup if isinstance(markup, bytes) else markup.encode(), options)
    return article


def texts(article, kind="body"):
    return [sentence.text for sentence in article.sentences if sentence.kind == kind]


def cites(article):
    return [sentence.cites for sentence in article.sentences if sentence.cites]


def sentence_with(inline):
    """What becomes of `inline` in the middle of a sentence."""
    article = read_page(page(f"<p>The drift was {inline} in the calm part of the pond.</p>"))
    text = texts(article)[1]
    return text.removeprefix("The drift was ").removesuffix(" in the calm part of the pond.")


BODY = [f"{OPENING} [1].", f"{MIDDLE} [2, 3].", f"{CLOSING} [4]."]
CITES = [(0,), (1, 2), (3,)]
