"""What an article's type, rubrics, title and shape say that it is.

These signs settle errata, retractions and plain research. For the rest they are evidence.
"""

from itertools import islice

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
# The most sentences of a letter or editorial, an unnamed text or a review that may be a comment.
_LONGEST_SHORT_FORM, _LONGEST_UNNAMED, _LONGEST_REVIEW = 200, 100, 60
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
    opening = [plain(text) for text in islice(body, _OPENING)]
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
    genres: tuple[Genre, ...] = ("retraction", "erratum")
    for genre in genres:
        if f"{genre}_rubric" in found:
            return genre
        # "Correction to normal gait" may be a study, and some publishers put a notice's link on
        # the corrected article itself.
        if found & {f"{genre}_title", f"{genre}_link"} and not _is_full_length(article, found):
            return genre
    return None


def is_announced(found: frozenset[str]) -> bool:
    """Whether the title or the journal calls the article a comment or a reply."""
    return bool(found & _ANNOUNCED)


def is_plainly_no_comment(article: Article, found: frozenset[str]) -> bool:
    return not is_announced(found) and _is_full_length(article, found)


def _is_full_length(article: Article, found: frozenset[str]) -> bool:
    """A study with its own methods and results, or a text too long for what it is called."""
    body = [sentence for sentence in article.sentences if sentence.kind == "body"]
    if sum(sentence.part in ("methods", "results") for sentence in body) >= _SHORTEST_STUDY:
        return True
    if found & _SHORT_FORMS or any("this issue" in sentence.text for sentence in body):
        return len(body) > _LONGEST_SHORT_FORM
    return len(body) > (_LONGEST_REVIEW if "research_rubric" in found else _LONGEST_UNNAMED)
