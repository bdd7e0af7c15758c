"""A reply that is printed under a letter answers that letter, and concerns its target too."""

from collections.abc import Sequence

from litsift.models.comments.dossier import Dossier
from litsift.models.comments.identity import is_findable, is_same_record, same_article
from litsift.models.comments.links import STATED_CHECK, STATED_SURE
from litsift.models.comments.words import name_key
from litsift.models.findings import CommentList, Target


def with_neighbours(dossiers: Sequence[Dossier], lists: Sequence[CommentList]) -> list[CommentList]:
    """The lists of one file's articles, with each reply's completed from the letters before it."""
    found = list(lists)
    letters: list[int] = []
    for number, dossier in enumerate(dossiers):
        if dossier.is_reply and letters:
            # One reply often answers several letters. It need not name the last of them.
            answered = [n for n in letters if n == letters[-1] or _names(dossier, dossiers[n])]
            found[number] = _reply(
                dossier, lists[number], [(dossiers[n], lists[n]) for n in answered]
            )
        is_letter = lists[number].genre == "comment" and not dossier.is_reply
        letters = [*letters, number] if is_letter else []
    return found


def _reply(
    reply: Dossier, own: CommentList, letters: Sequence[tuple[Dossier, CommentList]]
) -> CommentList:
    originals = [target for _, found in letters for target in found.targets]
    if any(_share_a_record(reply, letter) for letter, _ in letters):
        # That record cannot link to itself, and has the letter's links already.
        new = (t for t in own.targets if t.confidence == "sure" and not _is_among(t, originals))
        return CommentList(genre="reply", targets=tuple(new))
    implied = [
        _letter(letter, _names(reply, letter)) for letter, _ in letters if letter.itself.text
    ]
    implied += [
        Target(
            reference=original.reference,
            score=min(original.score, STATED_CHECK),
            confidence="check",
            found_in=("text",),
            reasons=("The letter printed before this reply comments on it.",),
        )
        for original in originals
    ]
    targets = list(own.targets)
    for target in implied:
        if not _is_among(target, targets):
            targets.append(target)
    return CommentList(genre="reply", targets=tuple(targets))


def _letter(letter: Dossier, is_named: bool) -> Target:
    is_sure = is_named and is_findable(letter.itself)
    return Target(
        reference=letter.itself,
        score=STATED_SURE if is_sure else STATED_CHECK,
        confidence="sure" if is_sure else "check",
        found_in=("text",),
        reasons=("It is a letter printed before this reply.",),
    )


def _share_a_record(reply: Dossier, letter: Dossier) -> bool:
    """Whether the publisher filed the reply as a part of the letter, with no identifier."""
    is_identified = bool(letter.itself.doi or letter.itself.pmid)
    return is_same_record(reply.itself, letter.itself) or (
        is_identified and not is_findable(reply.itself)
    )


def _names(reply: Dossier, letter: Dossier) -> bool:
    return name_key(letter.itself.first_author or "") in reply.names


def _is_among(target: Target, targets: Sequence[Target]) -> bool:
    return any(same_article(target.reference, other.reference) for other in targets)
