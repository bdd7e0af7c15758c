"""Renders an article as a plain web page in each of Kim et al.'s three citation styles.

Real HTML letters are few. These pages are synthetic: they have a letter's own words, but one tidy
layout, and neither its article type nor its rubric.
"""

from html import escape
from itertools import groupby

from litsift.articles import Article, Sentence

STYLES = ("hyperlinks", "brackets", "superscripts")


def render(article: Article, style: str) -> bytes:
    about = article.metadata
    tags = [
        ("title", about.title),
        *(("author", author) for author in about.authors),
        ("journal_title", about.journal),
        ("publication_date", about.year),
        ("volume", about.volume),
        ("firstpage", about.first_page),
        ("doi", about.doi),
    ]
    head = "".join(f'<meta name="citation_{n}" content="{escape(str(v))}">' for n, v in tags if v)
    body = (sentence for sentence in article.sentences if sentence.kind == "body")
    paragraphs = "".join(
        f"<p>{' '.join(_sentence(sentence, style) for sentence in sentences)}</p>"
        for _, sentences in groupby(body, key=lambda sentence: sentence.paragraph)
    )
    anchor = '<a name="R{0}"></a>' if style == "hyperlinks" else ""
    entries = "".join(
        f"<p>{anchor.format(number)}{number}. {escape(reference.text)}</p>"
        for number, reference in enumerate(article.references, 1)
    )
    return (
        f'<!DOCTYPE html><html><head><meta charset="utf-8">{head}</head><body>'
        f"<h1>{escape(about.title or '')}</h1>{paragraphs}"
        f"<h2>References</h2>{entries}</body></html>"
    ).encode()


def _sentence(sentence: Sentence, style: str) -> str:
    parts, position = [], 0
    for citation in sentence.citations:
        printed = sentence.text[citation.start : citation.end]
        # Names stay, since they may be the sentence's subject. Numbers give way to the new mark.
        end = citation.end if any(map(str.isalpha, printed)) else citation.start
        parts += [escape(sentence.text[position:end].rstrip()), _mark(citation.references, style)]
        position = citation.end
    return "".join(parts) + escape(sentence.text[position:])


def _mark(references: tuple[int, ...], style: str) -> str:
    numbers = [str(index + 1) for index in references]
    if not numbers:
        return ""
    if style == "hyperlinks":
        return " ({})".format(", ".join(f'<a href="#R{n}">{n}</a>' for n in numbers))
    return f" [{', '.join(numbers)}]" if style == "brackets" else f"<sup>{','.join(numbers)}</sup>"
