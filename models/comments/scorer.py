"""The trained part of the default method: does an article comment, and on which reference?"""

from collections.abc import Sequence
from dataclasses import dataclass

from litsift.models.comments.dossier import Dossier
from litsift.models.comments.linear import Linear
from litsift.models.comments.paper_features import feature_matrix
from litsift.models.comments.paper_methods import SentenceClassifier
from litsift.models.comments.reference_evidence import Evidence

# The best reference's own evidence that bears on whether the article comments at all. How it
# compares with the other references does not: every article has a most cited one.
_SPOKEN_OF = {
    "this_issue",
    "this_journal",
    "reading",
    "thanks",
    "new_work",
    "recent_work",
    "names_paper",
    "reports_now",
    "their_work",
    "author_with_citation",
    "times_named",
    "title_quoted",
    "title_repeated",
    "opening_subject",
}
_TELLING = _SPOKEN_OF | {
    "in_opening",
    "times_cited",
    "old",
    "same_journal_recent",
    "same_volume",
    "other_journal",
    "own_work",
}

_DECLARED = 0.9  # what calls itself a reply or a comment on X is one, however little it cites
_OWN = {"own_paper", "own_work_defended"}


@dataclass(frozen=True, kw_only=True)
class Scores:
    comments: float  # the probability that the article comments on anything
    targets: list[float]  # for each candidate, that it is a target if the article does
    evidence: list[Evidence]


@dataclass(frozen=True, kw_only=True)
class Scorer:
    paper_svm: SentenceClassifier
    paper_score: SentenceClassifier
    reference_svm: Linear
    reference_odds: Linear
    article_svm: Linear
    article_odds: Linear

    def score(self, dossier: Dossier) -> Scores:
        evidence = with_paper_methods(dossier, self.paper_svm, self.paper_score)
        margins = [self.reference_svm.margin(row) for row in evidence]
        article = self.article_svm.margin(article_evidence(dossier, margins))
        comments = self.article_odds.probability({"margin": article})
        if dossier.is_declared:
            comments = max(comments, _DECLARED)
        return Scores(
            comments=comments,
            targets=[self.reference_odds.probability(row) for row in standings(dossier, margins)],
            evidence=evidence,
        )


def with_paper_methods(
    dossier: Dossier, svm: SentenceClassifier, score: SentenceClassifier
) -> list[Evidence]:
    """Each candidate's evidence, with the paper's verdicts on its best citation sentence."""
    features = feature_matrix(dossier.citing)
    verdicts = {
        "paper_svm": ((svm.margins(features).clip(-1, 1) + 1) / 2).tolist(),
        "paper_score": (score.margins(features) + 0.5).clip(0, 1).tolist(),
    }
    return [
        candidate.evidence
        | {name: max((of[i] for i in candidate.citing), default=0) for name, of in verdicts.items()}
        for candidate in dossier.candidates
    ]


def standings(dossier: Dossier, margins: Sequence[float]) -> list[Evidence]:
    """How each candidate stands against the best, since most comments have a single target."""
    order = sorted(range(len(margins)), key=lambda number: -margins[number])
    # A reply has two sides to link: its authors' own article, and the letter about it.
    sides = [not _OWN.isdisjoint(dossier.candidates[number].evidence) for number in order]
    other_side = next((n for n, side in zip(order, sides, strict=True) if side != sides[0]), None)
    second = order[1:2] if other_side is None else [other_side]
    found = []
    for number, (candidate, margin) in enumerate(zip(dossier.candidates, margins, strict=True)):
        is_best, best = number == order[0], dossier.candidates[order[0]]
        rival = margins[order[0]] if not is_best else margins[order[1]] if order[1:] else -1
        together = candidate.sentence is not None and candidate.sentence == best.sentence
        found.append(
            {
                "margin": margin,
                "is_best": is_best,
                "behind_best": min(max(rival - margin, -1), 1),
                "second_in_reply": dossier.is_reply and number in second,
                "also_this_issue": not is_best and candidate.evidence.get("this_issue", 0),
                "cited_with_best": not is_best
                and together
                and "same_journal_recent" in candidate.evidence,
            }
        )
    return found


def article_evidence(dossier: Dossier, margins: Sequence[float]) -> Evidence:
    """The article's own evidence, with that of its best candidate."""
    if not margins:
        return dossier.evidence | {"best_margin": -1}
    best = max(range(len(margins)), key=margins.__getitem__)
    evidence = dossier.candidates[best].evidence
    telling = {name: value for name, value in evidence.items() if name in _TELLING}
    is_letter = "called_letter" in dossier.evidence
    together = {
        "best_margin": min(max(margins[best], -1), 1),
        # A letter may just cite its target. Editorials cite their own journal for other reasons.
        "only_cited": not is_letter and _SPOKEN_OF.isdisjoint(evidence),
    }
    return dossier.evidence | telling | together
