"""Invented letters, replies and editorials as JATS, for the tests of comment-on lists."""

import re
from xml.sax.saxutils import escape

from litsift.articles import read_articles

JOURNAL = "Journal of Invented Medicine"
TRIAL = (
    "Okafor C, Lindqvist P, Rao S. Early walking after hip repair in frail adults: a randomised"
    " trial. J Invent Med. 2021;14(2):101-109. doi:10.5555/jim.2021.101"
)
LETTER = "Brandt U, Mills T. Who walked, and how far? J Invent Med. 2021;14(5):388."
COHORT = "Petrov A, Silva M. Falls in the year after surgery. Imag Geriatr. 2012;7:33-40."
SCALE = "Haddad R. A scale for frailty at the bedside. Fict Nurs. 2009;3:210-215."
SURVEY = "Novak J, Tan W. Ward staffing at weekends. Fict Health Serv. 2020;22:71-78."
BACKGROUND = (
    "Falls are common in the year after surgery [2]. Frailty is hard to measure at the bedside"
    " [3]. Longer follow-up would help to settle the matter."
)


def jats(
    text,
    references=(TRIAL, COHORT, SCALE),
    *,
    title="Walking after surgery",
    author="Brandt",
    kind="research-article",
    rubric=None,
    doi="10.5555/jim.2021.388",
    page="388",
    front="",
    note=None,
    after="",
):
    """`text` cites as `[1]`. `front` is added to the metadata, and `after` to the article."""
    heading = f"<subj-group subj-group-type='heading'><subject>{rubric}</subject></subj-group>"
    return f"""<article article-type="{kind}" xmlns:xlink="http://www.w3.org/1999/xlink"><front>
    <journal-meta><journal-id journal-id-type="nlm-ta">J Invent Med</journal-id>
    <journal-title-group><journal-title>{JOURNAL}</journal-title></journal-title-group></journal-meta>
    <article-meta><article-id pub-id-type="doi">{doi}</article-id>
    <article-categories>{heading if rubric else ""}</article-categories>{_byline(title, author)}
    <pub-date pub-type="ppub"><month>5</month><year>2021</year></pub-date>
    <volume>14</volume><issue>5</issue><fpage>{page}</fpage>
    {f"<author-notes><fn><p>{escape(note)}</p></fn></author-notes>" if note else ""}{front}
    </article-meta></front>{_content(text, references, "r")}{after}</article>""".encode()


def reply(text, references=(), doi=None):
    """A reply to put `after` a letter."""
    identifier = f"<article-id pub-id-type='doi'>{doi}</article-id>" if doi else ""
    return (
        f"<sub-article article-type='reply'><front-stub>{identifier}{_byline('Reply', 'Okafor')}"
        f"</front-stub>{_content(text, references, 's')}</sub-article>"
    )


def link(relation, doi):
    return (
        f"<related-article related-article-type='{relation}' ext-link-type='doi'"
        f" xlink:href='{doi}'/>"
    )


def articles(*arguments, **options):
    return read_articles(jats(*arguments, **options))


def collection(folder, comments=12, others=8):
    """Write letters that the publisher links to their targets, and essays without one."""
    folder.mkdir(parents=True, exist_ok=True)
    openings = ("We read with interest the trial by {} et al [1].", "{} and colleagues [1] err.")
    for number in range(comments + others):
        name, page = f"Target{chr(97 + number)}", 100 + number
        target = (
            f"{name} C. Walking after repair. J Invent Med. 2021;14:{page}. doi:10.5555/t{page}"
        )
        own = {"doi": f"10.5555/c{number}", "page": str(500 + number), "kind": "letter"}
        if number < comments:
            text = f"{openings[number % 2].format(name)} {BACKGROUND}"
            front = link("commentary-article", f"10.5555/t{page}")
            content = jats(text, (target, COHORT, SCALE), front=front, **own)
        else:
            content = jats(
                f"Wards are short of staff [1]. {BACKGROUND}", (SURVEY, COHORT, SCALE), **own
            )
        (folder / f"{number:02}.xml").write_bytes(content)
    return folder


def _byline(title, author):
    return (
        f"<title-group><article-title>{escape(title)}</article-title></title-group>"
        f"<contrib-group><contrib contrib-type='author'><name><surname>{author}</surname>"
        "<given-names>A</given-names></name></contrib></contrib-group>"
    )


def _content(text, references, prefix):
    marked = re.sub(r"\[(\d)\]", rf"[<xref ref-type='bibr' rid='{prefix}\1'>\1</xref>]", text)
    entries = "".join(
        f"<ref id='{prefix}{n}'><label>{n}</label>"
        f"<mixed-citation>{escape(entry)}</mixed-citation></ref>"
        for n, entry in enumerate(references, 1)
    )
    body = marked if marked.startswith("<") else f"<p>{marked}</p>"
    return f"<body>{body}</body><back><ref-list>{entries}</ref-list></back>"
