"""Picks the article's own paragraphs from the passages that no role has set aside."""

import re
from itertools import pairwise

from litsift.articles.html.markup import Element
from litsift.articles.html.outline import Placed
from litsift.articles.html.passages import (
    Passage,
    common_path,
    ends_sentence,
    joined,
    lower_case_share,
)
from litsift.articles.html.phrases import heading_kind, phrase
from litsift.articles.html.regions import seems_to_cite
from litsift.articles.sections import part_of

_PAGE_OR_DOI = re.compile(r"\d\)?[:,] ?e?\d|\b10\.\d{4}|\bp(?:ages?|p?\.) ?\d")
_TEXT_TAGS = frozenset({"p", "li", "dd", "dt", "blockquote", "pre"})


def choose_prose(
    placed: list[Placed], taken: set[Passage], title: Passage | None, list_at: int | None
) -> dict[int, Placed]:
    """The paragraphs, by index. `taken` belong to floats and lists; the list is at `list_at`."""
    shown = _unfolded(placed)
    candidates = {
        at: item
        for at, item in enumerate(placed)
        if item.use in ("body", "abstract") and item.passage not in taken
        if not item.passage.level
        and _is_text(item.passage)
        and item.passage.region("hidden") in shown
    }
    solid = [at for at, item in candidates.items() if _is_paragraph(item.passage)]
    solid = solid or [at for at, item in candidates.items() if ends_sentence(item.passage.text)]
    title_at = next((at for at, item in enumerate(placed) if item.passage is title), -1)
    solid = _from_the_start(candidates, solid, title_at)
    if not solid:
        return {}
    first, last = solid[0], _last_of_main_text(candidates, solid, list_at)
    frame = common_path([placed[first].passage, placed[list_at or last].passage])
    first, last = _widened(candidates, first, -1), _widened(candidates, last, 1)
    return _paragraphs(
        {
            at: item
            for at, item in candidates.items()
            if first <= at <= last or (at > last and _is_later_section(item, placed[last], frame))
        }
    )


def _is_text(passage: Passage) -> bool:
    text = passage.text
    if len(text) < 300 and phrase("site line").match(text):
        return False
    if not passage.is_prose and phrase("control").match(text):
        return False
    if is_note(passage) or (len(text) < 6 and not any(map(str.isalpha, text))):
        return False
    if passage.is_prose or passage.after_break:
        return passage.linked < 0.8 * len(text)
    if passage.linked > len(text) / 2:
        return False
    is_written = passage.path[-1].tag in _TEXT_TAGS or len(text) > 60 or text[-1] in ".?!:,"
    return is_written or any(sign in text for sign in "=±<>≤≥")


def is_note(passage: Passage) -> bool:
    """Dates, addresses, licences and "Comment on: …", wherever they stand."""
    text = passage.text
    if len(text) > 900:
        return False
    if phrase("front line").match(text):
        return True
    if len(text) > 500 or not phrase("comment line").match(text) or seems_to_cite(passage):
        return False
    # A letter's own first sentence may begin in the same way, but names no page or link.
    return bool(passage.linked or len(text) < 40 or _PAGE_OR_DOI.search(text))


def _unfolded(placed: list[Placed]) -> set[Element | None]:
    """The hidden elements that are sections folded away, not dialogs or tooltips."""
    unfolded: set[Element | None] = {None}
    for (before, _, _), (passage, _, _) in pairwise(placed):
        if (hidden := passage.region("hidden")) not in unfolded:
            is_under_heading = before.level and before.region("hidden") is not hidden
            if (is_under_heading and passage.is_prose) or seems_to_cite(passage):
                unfolded.add(hidden)
    return unfolded


def _is_paragraph(passage: Passage) -> bool:
    """Prose, and not a row of names or addresses that happens to end in a full stop."""
    text = passage.text
    is_unspaced_script = text.count(" ", 0, 400) * 20 < min(len(text), 400)
    return passage.is_prose and (is_unspaced_script or lower_case_share(text) >= 0.35)


def _from_the_start(candidates: dict[int, Placed], solid: list[int], title_at: int) -> list[int]:
    """The text begins with its abstract, or else with the first paragraph after the title."""
    citing = next((at for at in solid if seems_to_cite(candidates[at].passage)), None)
    if citing is None or title_at < citing:
        solid = [at for at in solid if at > title_at] or solid
    abstract = next((at for at in solid if candidates[at].use == "abstract"), None)
    if abstract is not None and (citing is None or abstract <= citing):
        before = sum(len(candidates[at].passage.text) for at in solid if at < abstract)
        return [at for at in solid if at >= abstract] if before < 1500 else solid
    return solid


def _last_of_main_text(candidates: dict[int, Placed], solid: list[int], list_at: int | None) -> int:
    if list_at is not None and list_at > solid[0]:
        return max(at for at in candidates if at < list_at)
    # Without a list to end at, the text ends with the element that holds the bulk of it.
    total, bulk, size = sum(len(candidates[at].passage.text) for at in solid), [], 0
    for at in solid:
        bulk.append(candidates[at].passage)
        size += len(bulk[-1].text)
        if size > 0.8 * total:
            break
    holder = common_path(bulk)
    if len(bulk) == 1:
        holder = holder[:-1]
    return max(at for at in solid if candidates[at].passage.within(holder))


def _widened(candidates: dict[int, Placed], at: int, step: int) -> int:
    """Takes in short neighbours: a salutation, a first line, a closing sentence."""
    while at + step in candidates:
        here, beside = candidates[at].passage, candidates[at + step].passage
        is_line_before = step < 0 and here.after_break and not ends_sentence(beside.text)
        is_sentence = beside.text[-1] in ".?!" and lower_case_share(beside.text) >= 0.5
        is_sibling = here.path[:-1] == beside.path[:-1]
        is_wrapped = (is_line_before or beside.after_break) and len(beside.text) > 50
        belongs = is_sibling and (is_sentence or is_wrapped)
        if not belongs and not phrase("salutation").match(beside.text):
            break
        at += step
    return at


def _is_later_section(item: Placed, last: Placed, frame: tuple[Element, ...]) -> bool:
    """Methods, appendices and acknowledgements may follow the reference list."""
    passage = item.passage
    if not passage.is_prose or any(heading_kind(heading) == "reply" for heading in item.headings):
        return False  # a reply that is no article of its own answers the reviewers
    if seems_to_cite(passage) and passage.linked:
        return True
    is_known_section = any(
        part_of(heading) != "other" and heading_kind(heading) != "references"
        for heading in item.headings
    )
    if not passage.within(frame) or not _is_paragraph(passage):
        return False
    return (is_known_section and item.headings != last.headings) or (
        len(passage.text) > 300 and seems_to_cite(passage)
    )


def _paragraphs(chosen: dict[int, Placed]) -> dict[int, Placed]:
    """Joins what a <br> or a displayed formula broke, and drops what the page repeats."""
    groups: dict[int, list[Passage]] = {}
    group: list[Passage] = []
    seen: set[str] = set()
    previous = -2
    for at, (passage, _, _) in chosen.items():
        if len(passage.text) > 100 and passage.text in seen:
            continue
        seen.add(passage.text)
        if at != previous + 1 or not _goes_on(group[-1], passage):
            group = groups[at] = []
        group.append(passage)
        previous = at
    return {at: chosen[at]._replace(passage=joined(parts)) for at, parts in groups.items()}


def _goes_on(before: Passage, passage: Passage) -> bool:
    if passage.after_break:
        return passage.text[0].islower() or not ends_sentence(before.text)
    if ends_sentence(before.text) or "li" in (before.path[-1].tag, passage.path[-1].tag):
        return False
    return passage.text[0].islower() and before.text[-1] != ":"
