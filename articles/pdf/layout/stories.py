"""Finds each article's title, and parts the articles that share a file."""

import re
from collections import Counter
from dataclasses import dataclass, field

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box, same_size
from litsift.articles.pdf.layout.names import is_byline
from litsift.articles.pdf.layout.reference_lists import ReferenceList
from litsift.articles.pdf.tables import PdfTable

_Item = Box | ReferenceList
_BANNER = re.compile(
    r"(?i)(?:the )?(?:\w+ ){0,2}(?:journal|annals|archives|proceedings|revista) (?:of|de|for)\b"
    r"|contents lists|journal homepage|available online|www\.|https?:|sciencedirect|elsevier$"
)
_WORD = re.compile(r"[^\W\d_]{2,}")
_LEAST_PROSE = 300  # characters; less than this before a title is not another article


@dataclass
class Story:
    """What belongs to one article. The title's boxes are among the others."""

    title: list[Box] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    lists: list[ReferenceList] = field(default_factory=list)
    tables: list[PdfTable] = field(default_factory=list)
    is_leftover: bool = False  # the end of an article that starts before the file does


def body_size(boxes: list[Box]) -> float:
    """The type size that most of the prose is set in."""
    sizes: Counter[float] = Counter()
    for box in boxes:
        is_prose = len(box.text) > 25 * len(box.lines) and len(box.lines) > 1
        sizes[round(box.size, 1)] += len(box.text) if is_prose else 1
    common = sizes.most_common(12)
    nearby = {a: sum(n for b, n in common if same_size(a, b)) + own / 10 for a, own in common}
    return max(nearby, key=nearby.__getitem__, default=10.0)


def split_stories(items: list[_Item], heads: str) -> list[Story]:
    """One story for each article; the first may be the end of one that began on an earlier page.

    Args:
        items: The file's boxes and reference lists, in reading order.
        heads: The text of the running heads, which shows what is the journal's name.
    """
    size = body_size([item for item in items if isinstance(item, Box)])
    main = _main_title(items, size, heads)
    title = _title_at(items, main) if main is not None else []
    stories = [Story()]
    prose = 0
    for index, item in enumerate(items):
        story = stories[-1]
        if isinstance(item, ReferenceList):
            story.lists.append(item)
            continue
        if index == main:
            if story.lists or (prose > _LEAST_PROSE and _is_leftover(story, item, size)):
                stories.append(story := Story())
                prose = 0
            story.title = title
        elif (prose > _LEAST_PROSE or story.lists) and _opens_story(
            items, index, story, size, title
        ):
            stories.append(story := Story([] if _greets(item) else _title_at(items, index)))
            prose = 0
        story.boxes.append(item)
        prose += len(item.text) if _is_prose(item, size) else 0
    stories[0].is_leftover = len(stories) > 1 and not stories[0].title
    return stories


def share_tables(stories: list[Story], tables: list[PdfTable]) -> None:
    """Give each table to the article whose text stands nearest to it: its caption, as a rule."""
    if len(stories) == 1:
        stories[0].tables += tables
        return
    for table in tables:
        distances = [
            min((_distance(box, table) for box in story.boxes), default=(1e9, 0.0))
            for story in stories
        ]
        stories[distances.index(min(distances))].tables.append(table)


def _distance(box: Box, table: PdfTable) -> tuple[float, float]:
    return abs(box.page - table.page), abs(box.x0 - table.x0) + abs(box.y1 - table.y0)


def _is_prose(box: Box, size: float) -> bool:
    return len(box.text) > 120 and abs(box.size - size) < 0.11 * size


def _greets(box: Box) -> bool:
    return len(box.lines) > 1 and box.text[0].isupper() and bool(cues.SALUTATION.match(box.text))


def _could_be_title(box: Box) -> bool:
    text = box.text
    return (
        4 < len(text) < 400
        and _WORD.search(text) is not None
        and not (cues.CAPTION.match(text) or cues.NOTE.match(text) or _BANNER.match(text))
        and not any(
            cues.is_heading(cue, text)
            for cue in (cues.RUBRIC, cues.MAIN_HEADING, cues.BACK_HEADING, cues.ABSTRACT)
        )
    )


def _main_title(items: list[_Item], size: float, heads: str) -> int | None:
    """The largest words of the first page, more so with authors or a salutation under them."""
    boxes = [(i, item) for i, item in enumerate(items) if isinstance(item, Box)]
    first_page = next((box.page for _, box in boxes if len(box.text) > 40), 0)
    heads = heads.lower()
    best, best_score = None, 0.0
    for index, box in boxes:
        if box.page > first_page:
            break
        if box.size < 0.95 * size or not _could_be_title(box):
            continue
        words = len(_WORD.findall(box.text))
        score = min(box.size, 2.6 * size) * (1.1 if box.bold else 1) * min(1, 0.4 + 0.15 * words)
        if words < 7 and " ".join(box.text.lower().split()) in heads:
            score *= 0.7
        if is_byline(box.text):
            score *= 0.75
        elif _is_signed(_following(items, index, 3)):
            score *= 1.3
        elif len(box.text) > 150 and same_size(box.size, size) and not box.bold:
            continue
        if score > best_score * 1.02:
            best, best_score = index, score
    return best


def _following(items: list[_Item], index: int, count: int) -> list[Box]:
    return [item for item in items[index + 1 : index + 1 + count] if isinstance(item, Box)]


def _is_signed(following: list[Box]) -> bool:
    return any(is_byline(box.lines[0].text) or cues.SALUTATION.match(box.text) for box in following)


def _title_at(items: list[_Item], index: int) -> list[Box]:
    """A widely spaced title comes as several boxes."""
    title: list[Box] = []
    for item in items[index : index + 5]:
        if not isinstance(item, Box) or (title and not _continues_title(title[-1], item)):
            break
        title.append(item)
    return title


def _continues_title(above: Box, box: Box) -> bool:
    return (
        (above.page, above.bold) == (box.page, box.bold)
        and same_size(above.size, box.size)
        and (above.font == box.font or box.text[0].islower())
        and 0 < box.y0 - above.y1 < 1.3 * box.size
        and len(box.text) < 200
        and not is_byline(box.text)
    )


def _is_leftover(story: Story, title: Box, size: float) -> bool:
    """Prose that comes before the title and starts above it is the end of another article."""
    return any(_is_prose(box, size) and box.y0 < title.y0 - 3 * size for box in story.boxes)


def _opens_story(
    items: list[_Item], index: int, story: Story, size: float, main_title: list[Box]
) -> bool:
    """A salutation, a title above one, or a title after the end of the article before."""
    box = items[index]
    assert isinstance(box, Box)
    if _greets(box):
        return bool(story.lists) or any(cues.SALUTATION.match(b.text) for b in story.boxes)
    if not (box.size > 1.12 * size or (box.bold and box.size > 0.9 * size)):
        return False
    if any(box is part for part in story.title) or not _could_be_title(box):
        return False
    following = _following(items, index + len(_title_at(items, index)) - 1, 8)
    if following and cues.SALUTATION.match(following[0].text):
        return True
    if not any(_is_prose(other, size) for other in following) or cues.SECTION_NUMBER.match(
        box.text
    ):
        return False
    if cues.SALUTATION.match(box.text):
        return bool(story.lists)
    like_main = any(
        same_size(part.size, box.size) and part.font == box.font and part.text[:20] != box.text[:20]
        for part in main_title[:1]
    )
    if like_main and (box.size > 1.45 * size or (story.lists and box.size > 1.12 * size)):
        return bool(story.lists) or _is_signed(following[:2])
    has_own_list = any(isinstance(item, ReferenceList) for item in items[index : index + 120])
    return bool(story.lists) and has_own_list and (like_main or _is_signed(following[:2]))
