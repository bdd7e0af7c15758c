"""The choices that training offers."""

from dataclasses import dataclass
from typing import Literal, get_args

MethodName = Literal["default", "paper"]
Classifier = Literal["svm", "logistic", "forest", "keywords", "transformer"]
Weighting = Literal["log-entropy", "tfidf"]

BIOBERT = "dmis-lab/biobert-base-cased-v1.2"


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How to train.

    Attributes:
        method: "paper" is Basu et al.'s, unchanged.
        classifier: "keywords" learns nothing: a hit is an eligible sentence that beats α.
        alpha: The similarity threshold. Cross-validation chooses it unless it is given.
        transformer: The name or folder of the pretrained model, for that classifier.
        max_examples: Train on a random subsample of at most this size, to save time.
    """

    method: MethodName = "default"
    classifier: Classifier = "svm"
    weighting: Weighting = "log-entropy"
    alpha: float | None = None
    transformer: str = BIOBERT
    max_examples: int | None = None

    def __post_init__(self) -> None:
        choices = {self.method: MethodName, self.classifier: Classifier, self.weighting: Weighting}
        for choice, allowed in choices.items():
            if choice not in get_args(allowed):
                raise ValueError(f"{choice!r} is not one of {', '.join(get_args(allowed))}")
