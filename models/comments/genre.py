"""What an article's type, rubrics, title and shape say that it is.

These signs settle errata, retractions and plain research. For the rest they are evidence.
"""

from collections import Counter

from litsift.articles.records import Article
from litsift.models.comments.wording import plain, says
from litsift.models.findings import Genre

_RUBRICS = ("erratum", "retraction", "reply", "comment", "letter", "opinion", "research")
_TITLES = ("erratum", "retraction", "reply", "comment")
_NOTICE_LINKS = {
    "corrected-article": "erratum_link",
    "retracted-article": "retraction_link",
    "object-of-concern": "retraction_link",
}
_ANNOUNCED = {"comment_rubric", "comment_title", "reply_rubric", "reply_title", "reply_opening"}
_SHORT_FORMS = {"letter_rubric", "salutation", "opinion_rubric"}
# Publishers give these types to whatever has no other, commentaries included.
_DEFAULT_TYPES = {"research-article", "review-article", "other"}
_OPENING = 2  # sentences
_LONGEST_TITLE = 600  # characters
_LONGEST_NOTICE = 60  # sentences
_LONGEST_SHORT_FORM = 200
_LONGEST_UNNAMED = 100
_SHORTEST_STUDY = 20  # sentences of methods and results


def signs(article: Article) -> frozenset[str]:
    """The names of the wordings found, such as `letter_rubric` or `reply_title`."""
    metadata = article.metadata
    rubrics = [*metadata.headings[:2]]  # the later ones are subjects
    if metadata.article_type and metadata.article_type not in _DEFAULT_TYPES:
        rubrics.append(metadata.article_type)
    rubrics = [plain(rubric).replace("-", " ").strip() for rubric in rubrics]
    title = plain((metadata.title or "")[:_LONGEST_TITLE])
    body = (sentence.text for sentence in article.sentences if sentence.kind == "body")
    opening = [plain(text) for text, _ in zip(body, range(_OPENING), strict=False)]
    places = {
        **{f"{kind}_rubric": rubrics for kind in _RUBRICS},
        **{f"{kind}_title": [title] for kind in _TITLES},
        "salutation": opening,
        "reply_opening": opening,
    }
    found = {name for name, texts in places.items() if any(says(name, text) for text in texts)}
    links = {_NOTICE_LINKS.get(link.relation, "") for link in article.related}
    return frozenset(found | links - {""})


def notice_genre(article: Article, found: frozenset[str]) -> Genre | None:
    """Errata and retractions cite their article as a comment would, but take other link types."""
    # A long "Correction to normal gait" is a study, and some publishers put a notice's link on
    # the corrected article itself.
    places = (
        ("rubric", "title", "link") if len(article.sentences) <= _LONGEST_NOTICE else ("rubric",)
    )
    genres: tuple[Genre, ...] = ("retraction", "erratum")
    return next((g for g in genres if any(f"{g}_{place}" in found for place in places)), None)


def is_announced(found: frozenset[str]) -> bool:
    """Whether the title or the journal calls the article a comment or a reply."""
    return bool(found & _ANNOUNCED)


def is_plainly_no_comment(article: Article, found: frozenset[str]) -> bool:
    """A study with its own methods and results, or a long review, that nothing calls a comment."""
    if is_announced(found):
        return False
    parts = Counter(sentence.part for sentence in article.sentences if sentence.kind == "body")
    is_study = parts["methods"] + parts["results"] >= _SHORTEST_STUDY
    if found & _SHORT_FORMS:
        longest = _LONGEST_SHORT_FORM
    elif "research_rubric" in found:
        longest = _LONGEST_NOTICE
    elif parts.total() <= _LONGEST_SHORT_FORM and any(
        "this issue" in s.text for s in article.sentences
    ):
        longest = _LONGEST_SHORT_FORM
    else:
        longest = _LONGEST_UNNAMED
    return is_study or parts.total() > longest
