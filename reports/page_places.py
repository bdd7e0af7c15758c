"""Finding where a sentence or a table row is printed on a PDF's pages.

Our text is repaired and rejoined, so it is not what the page extracts as. Both sides are cut into
runs of letters and of digits, and matched on those alone.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from difflib import Match, SequenceMatcher
from functools import lru_cache
from itertools import pairwise

import pymupdf

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_ENOUGH = 0.6  # the share of the text's tokens that must be found
_SLACK = 6  # tokens that garbled symbols may add between two matching runs
_DISTINCTIVE = 3  # tokens in a run that may stand anywhere, as after a column or page break
_ANCHORS = 4
_NEAR_LINES = 3
_ROW_CANDIDATES = 8
_MOST_TOKENS = 300  # matching is quadratic, and only a broken sentence has more
_HYPHENS = ("-", "‐", "\xad")


@dataclass(frozen=True)
class Word:
    text: str
    page: int  # from 1
    turn: int  # the degrees by which the page must be turned for this word to stand upright
    box: tuple[float, float, float, float]  # on the turned page
    block: int

    @property
    def middle(self) -> float:
        return (self.box[1] + self.box[3]) / 2

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]


def page_words(page: pymupdf.Page, number: int) -> list[Word]:
    """The words in the order in which the file holds them."""
    text = page.get_textpage(flags=pymupdf.TEXT_MEDIABOX_CLIP)
    turns = {
        (block["number"], index): round(-math.degrees(math.atan2(*line["dir"][::-1])) / 90) % 4 * 90
        for block in text.extractDICT()["blocks"]
        for index, line in enumerate(block.get("lines", ()))
    }
    words = []
    for *box, content, block, line, _ in text.extractWORDS():
        turn = turns.get((block, line), 0)
        upright = pymupdf.Rect(box) * pymupdf.Matrix(turn) if turn else box
        words.append(Word(content, number, turn, tuple(upright), block))
    return words


def find_sentence(text: str, words: Sequence[Word]) -> list[Word]:
    """The words that print `text`, in its order; none unless most of it is found."""
    wanted = _tokens(text)[:_MOST_TOKENS]
    printed, owners = _printed_tokens(words, set(wanted))
    matcher = SequenceMatcher(None, wanted, printed, autojunk=False)

    def merit(runs: list[Match]) -> tuple[int, int]:
        """Most found; then fewest jumps from anywhere but the end of a paragraph or column."""
        jumps = (one for one, other in pairwise(runs) if not _in_step(one, other))
        ends = (owners[run.b + run.size - 1][1] for run in jumps)
        return sum(run.size for run in runs), -sum(not _ends_block(words, end) for end in ends)

    readings = (
        [
            *_runs_between(matcher, len(printed), range(run.a), [run]),
            run,
            *_runs_between(matcher, len(printed), range(run.a + run.size, len(wanted)), [run]),
        ]
        for run in _anchors(matcher, len(wanted), len(printed))
    )
    runs = max(readings, key=merit, default=[])
    if not runs or merit(runs)[0] < _ENOUGH * len(wanted):
        return []
    indexes: list[int] = []
    for run in runs:
        first, last = owners[run.b][0], owners[run.b + run.size - 1][1]
        if (
            indexes
            and 0 < first - indexes[-1] <= _SLACK
            and is_near(words[indexes[-1]], words[first])
        ):
            first = indexes[-1]  # the garbled symbols between two runs are part of the sentence
        indexes.extend(range(first, last + 1))
    return [words[index] for index in dict.fromkeys(indexes)]


def _anchors(matcher: "SequenceMatcher[str]", wanted: int, printed: int) -> list[Match]:
    """The longest runs in separate places, as papers repeat a sentence with other numbers."""
    stretches = [(0, printed)]
    anchors: list[Match] = []
    while len(anchors) < _ANCHORS and not (anchors and anchors[0].size == wanted):
        longest = {ends: matcher.find_longest_match(0, wanted, *ends) for ends in stretches}
        (start, stop), run = max(longest.items(), key=lambda pair: pair[1].size)
        if run.size < (_DISTINCTIVE if anchors else 1):
            break
        anchors.append(run)
        stretches.remove((start, stop))
        stretches += [(start, run.b), (run.b + run.size, stop)]
    return anchors


def _ends_block(words: Sequence[Word], index: int) -> bool:
    return len({(word.page, word.block) for word in words[index : index + 2]}) == 2


def _runs_between(
    matcher: "SequenceMatcher[str]", printed: int, gap: range, neighbours: list[Match]
) -> list[Match]:
    """Match the wanted tokens in `gap`: in step with a neighbouring run, or else anywhere."""
    candidates = []
    for neighbour in neighbours:
        shift = neighbour.b - neighbour.a
        start, stop = max(gap.start + shift - _SLACK, 0), min(gap.stop + shift + _SLACK, printed)
        if neighbour.a < gap.start:
            start = max(start, neighbour.b + neighbour.size)
        else:
            stop = min(stop, neighbour.b)
        near = matcher.find_longest_match(gap.start, gap.stop, start, max(start, stop))
        if near.size and _in_step(neighbour, near):
            candidates.append(near)
    anywhere = matcher.find_longest_match(gap.start, gap.stop, 0, printed)
    if anywhere.size >= _DISTINCTIVE:
        candidates.append(anywhere)
    if not candidates:
        return []
    run = max(candidates, key=lambda match: match.size)
    earlier = [run, *(other for other in neighbours if other.a < run.a)]
    later = [run, *(other for other in neighbours if other.a > run.a)]
    return [
        *_runs_between(matcher, printed, range(gap.start, run.a), earlier),
        run,
        *_runs_between(matcher, printed, range(run.a + run.size, gap.stop), later),
    ]


def _in_step(one: Match, other: Match) -> bool:
    return abs((one.b - one.a) - (other.b - other.a)) <= _SLACK


def find_table_row(text: str, words: Sequence[Word]) -> list[Word]:
    """The words of the printed line most like the row, since a file may hold a table by columns."""
    wanted = _tokens(text)[:_MOST_TOKENS]
    counts = Counter(wanted)
    lines = sorted(
        _printed_lines(words),
        key=lambda line: (counts & Counter(t for w in line for t in _tokens(w.text))).total(),
        reverse=True,
    )
    best, best_merit = list[Word](), (0, 0)
    for line in lines[:_ROW_CANDIDATES]:
        printed, owners = _printed_tokens(line, ())
        runs = SequenceMatcher(None, wanted, printed, autojunk=False).get_matching_blocks()[:-1]
        if not runs:
            continue
        start, stop = runs[0].b, runs[-1].b + runs[-1].size
        merit = (sum(run.size for run in runs), start - stop)  # most found, in the least room
        if merit > best_merit:
            best, best_merit = line[owners[start][0] : owners[stop - 1][1] + 1], merit
    if best_merit[0] == len(wanted):
        return best
    # Cells that wrap put a row on several lines, which the file mostly holds in reading order.
    wrapped = find_sentence(text, words)
    found = (counts & Counter(t for word in wrapped for t in _tokens(word.text))).total()
    if found > best_merit[0] and (not best or set(best) <= set(wrapped) or found == len(wanted)):
        return wrapped
    return best if best_merit[0] >= _ENOUGH * len(wanted) else []


def _printed_lines(words: Sequence[Word]) -> list[list[Word]]:
    """Words at one height, from left to right across the whole page."""
    downwards = sorted(words, key=lambda word: (word.page, word.turn, word.middle))
    return [sorted(line, key=lambda word: word.box[0]) for line in in_lines(downwards)]


def in_lines(words: Sequence[Word]) -> list[list[Word]]:
    """Cut wherever a word stands higher or lower than the first of its line."""
    lines: list[list[Word]] = []
    for word in words:
        if lines and is_near(lines[-1][0], word, lines=0.5):
            lines[-1].append(word)
        else:
            lines.append([word])
    return lines


def is_near(one: Word, other: Word, lines: float = _NEAR_LINES) -> bool:
    """Whether two words are within so many lines of each other, going down one page."""
    close = abs(one.middle - other.middle) < lines * min(one.height, other.height)
    return close and (one.page, one.turn) == (other.page, other.turn)


@lru_cache(maxsize=8192)
def _tokens(text: str) -> tuple[str, ...]:
    """Without accents and case, and with ligatures and raised digits in their plain forms."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return tuple(_TOKEN.findall(re.sub("[\u0300-\u036f]", "", plain)))


def _printed_tokens(
    words: Sequence[Word], wanted: Container[str]
) -> tuple[list[str], list[tuple[int, int]]]:
    """The words' tokens, each with the index of its first and last word.

    The halves of a word broken at a line's end are joined when the whole is a wanted token.
    """
    tokens: list[str] = []
    owners: list[tuple[int, int]] = []
    for index, word in enumerate(words):
        own = list(_tokens(word.text))
        broken = bool(tokens and own) and words[index - 1].text.endswith(_HYPHENS)
        if broken and tokens[-1] + own[0] in wanted:
            tokens[-1] += own.pop(0)
            owners[-1] = (owners[-1][0], index)
        tokens += own
        owners += [(index, index)] * len(own)
    return tokens, owners
