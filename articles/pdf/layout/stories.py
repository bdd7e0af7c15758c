"""Parts the articles that share a file: letters, replies, news items, meeting abstracts."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box, prose_sizes, same_size
from litsift.articles.pdf.layout.names import opens_with_people
from litsift.articles.pdf.layout.paragraphs import split_paragraphs
from litsift.articles.pdf.layout.reference_lists import ReferenceList
from litsift.articles.pdf.layout.titles import could_be_title, main_title, title_at
from litsift.articles.pdf.tables import PdfTable

_LEAST_PROSE = 300  # characters; less than this before a title is not another article
_FIRST_LABEL = re.compile(
    r"(?i)(?:purpose|background|introduction|objective|aim)[\w/() ]{0,20}(?::|$)", re.M
)


@dataclass
class Story:
    """What belongs to one article."""

    title: list[Box] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)  # its paragraphs, the title's among them
    lists: list[ReferenceList] = field(default_factory=list)
    tables: list[PdfTable] = field(default_factory=list)
    is_leftover: bool = False  # the end of an article that starts before the file does


def split_stories(items: list[Box | ReferenceList], heads: str) -> list[Story]:
    """One story for each article, in reading order.

    Args:
        items: The file's boxes and reference lists, in reading order.
        heads: The text of the running heads, which shows what is the journal's name.
    """
    boxes: list[Box] = []
    lists: dict[int, list[ReferenceList]] = {}  # by the number of paragraphs before them
    for item in items:
        if isinstance(item, ReferenceList):
            lists.setdefault(len(boxes), []).append(item)
        else:
            boxes += split_paragraphs(item)
    size = prose_sizes([item for item in items if isinstance(item, Box)])[0]
    openings = _Openings(boxes, size, main_title(boxes, size, heads), sorted(lists))
    stories = [Story(lists=lists.get(0, []))]
    prose = 0
    for index, box in enumerate(boxes):
        story = stories[-1]
        has_begun = prose > _LEAST_PROSE or bool(story.lists)
        if has_begun and openings.is_at(index, story):
            title = [] if _greets(box) else title_at(boxes, index)
            stories.append(story := Story(title))
            prose = 0
        elif index == openings.main and not story.title:
            story.title = title_at(boxes, index)
        story.boxes.append(box)
        story.lists += lists.get(index + 1, [])
        prose += len(box.text) if _is_prose(box, size) else 0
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
    return box.text[0].isupper() and cues.SALUTATION.match(box.text) is not None


@dataclass(frozen=True)
class _Openings:
    """The signs that another article starts."""

    boxes: list[Box]
    size: float  # of the prose
    main: int | None  # where the first page's title is
    lists: list[int]  # where the reference lists are

    def is_at(self, index: int, story: Story) -> bool:
        box = self.boxes[index]
        if index == self.main:
            return bool(story.lists) or self._follows_leftover(box, story)
        if _greets(box):
            has_text = any(_is_prose(other, self.size) for other in self.boxes[index : index + 3])
            return has_text and (bool(story.lists) or self._is_second_letter(story))
        if any(box is part for part in story.title):
            return False
        if len(box.text) > 400 or not self._stands_out(index) or not could_be_title(box):
            return False
        after = index + len(title_at(self.boxes, index))
        later = bisect_right(self.lists, index)
        end = min([after + 10, *self.lists[later : later + 1]])
        following = self.boxes[after:end]
        if not any(_is_prose(other, self.size) for other in following):
            return False
        return (
            (box.opens_stack and _greets(following[0]))
            or self._opens_meeting_abstract(following, story)
            or self._opens_signed_piece(index, following, story)
        )

    def _stands_out(self, index: int) -> bool:
        box, below = self.boxes[index], self.boxes[index + 1 : index + 2]
        return box.size > 0.85 * self.size and (
            box.size > 1.12 * self.size
            or box.bold
            or any(box.font != other.font for other in below)
            or box.text.isupper()
        )

    def _follows_leftover(self, title: Box, story: Story) -> bool:
        """Prose that comes before the title and starts above it is the end of another article."""
        return any(
            len(box.lines) > 2
            and same_size(self.size, box.size)
            and box.y0 < title.y0 - box.size * 3
            for box in story.boxes
        )

    def _is_second_letter(self, story: Story) -> bool:
        """A letter may greet twice, in two languages; a new one comes after some prose."""
        greeted = next((i for i, box in enumerate(story.boxes) if _greets(box)), None)
        since = [] if greeted is None else story.boxes[greeted:]
        return sum(len(box.text) for box in since) > _LEAST_PROSE

    def _opens_meeting_abstract(self, following: list[Box], story: Story) -> bool:
        """Authors, then "Purpose:", where the text before has just reached its conclusion."""
        return (
            any(_FIRST_LABEL.match(box.text) for box in following[:6])
            and any(box.text[:7].lower() == "conclus" for box in story.boxes[-25:])
            and opens_with_people(following)
        )

    def _opens_signed_piece(self, index: int, following: list[Box], story: Story) -> bool:
        """A title like the first page's, or one between two reference lists with names under it."""
        box = self.boxes[index]
        scale = box.size / self.size
        if not (box.opens_stack and (box.bold or scale > 1.12)) or cues.SECTION_NUMBER.match(
            box.text
        ):
            return False
        main = box if self.main is None else self.boxes[self.main]
        is_repeated = main.text[:20] == box.text[:20]
        like_main = main.font == box.font and same_size(main.size, box.size) and not is_repeated
        if not story.lists:
            return like_main and scale > 1.45 and _has_byline(following)
        if index < self.lists[-1]:
            return (like_main and scale > 1.12) or _has_byline(following)
        return like_main and scale > 1.12 and (scale > 1.3 or _has_byline(following))


def _has_byline(following: list[Box]) -> bool:
    """A subtitle or a summary may stand between the title and the names."""
    return opens_with_people(following) or opens_with_people(following[1:])
