"""A fine-tuned BERT-like classifier. It needs the optional `transformer` extra.

The model file holds the weights as arrays, and the configuration and tokenizer as JSON.
"""

import json
import random
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import numpy as np

from litsift.articles.errors import UsageError
from litsift.models.sentences.candidate import Candidate
from litsift.models.sentences.scorers import Arrays, Scores, array_text, text_array

# Within the ranges that BERT's authors recommend for fine-tuning.
_EPOCHS = 3
_BATCH = 16
_LEARNING_RATE = 5e-5
_LONGEST = 128  # tokens
_WEIGHT = "weight."


def fine_tune(name: str, texts: Sequence[str], labels: Sequence[int]) -> Arrays:
    """Train the pretrained model in the folder `name`, or of that name on Hugging Face."""
    torch, transformers = _libraries()
    torch.manual_seed(0)
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        network = transformers.AutoModelForSequenceClassification.from_pretrained(
            name, num_labels=2, trust_remote_code=False
        )
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise UsageError(
            f"Cannot load the transformer {name} ({cause}). Download it where there is a"
            " network, and give its folder as --transformer."
        ) from error
    tokenizer_json = tokenizer.backend_tokenizer.to_str()
    # Each class weighs the same in all, as for the other classifiers.
    weights = torch.tensor([len(labels) / (2 * labels.count(label)) for label in (0, 1)])
    optimiser = torch.optim.AdamW(network.parameters(), lr=_LEARNING_RATE)
    shuffler = random.Random(0)
    network.train()
    for _ in range(_EPOCHS):
        order = shuffler.sample(range(len(texts)), len(texts))
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            logits = _logits(network, tokenizer, [texts[row] for row in batch])
            wanted = torch.tensor([labels[row] for row in batch])
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(logits, wanted, weights).backward()
            optimiser.step()
    configuration = network.config.to_dict()
    configuration.pop("_name_or_path", None)
    return {
        "configuration": text_array(json.dumps(configuration, sort_keys=True, default=str)),
        "tokenizer": text_array(tokenizer_json),
    } | {_WEIGHT + key: tensor.float().numpy() for key, tensor in network.state_dict().items()}


class TransformerScorer:
    """Scores one sentence at a time, since padding in a batch would move the last digits."""

    def __init__(self, arrays: Arrays) -> None:
        self._torch, transformers = _libraries()
        from tokenizers import Tokenizer

        fields = json.loads(array_text(arrays["configuration"]))
        self._network = transformers.AutoModelForSequenceClassification.from_config(
            transformers.AutoConfig.for_model(**fields), trust_remote_code=False
        )
        self._network.load_state_dict(
            {
                name.removeprefix(_WEIGHT): self._torch.tensor(array)
                for name, array in arrays.items()
                if name.startswith(_WEIGHT)
            }
        )
        self._network.eval()
        self._tokenizer = transformers.PreTrainedTokenizerFast(
            tokenizer_object=Tokenizer.from_str(array_text(arrays["tokenizer"]))
        )

    def scores(self, candidates: Sequence[Candidate]) -> Scores:
        with self._torch.inference_mode():
            logits = (_logits(self._network, self._tokenizer, [c.text]) for c in candidates)
            return np.array([float(row.softmax(-1)[0, 1]) for row in logits])


def _logits(network: Any, tokenizer: Any, texts: list[str]) -> Any:
    tokens = tokenizer(
        texts, padding=len(texts) > 1, truncation=True, max_length=_LONGEST, return_tensors="pt"
    )
    return network(input_ids=tokens["input_ids"], attention_mask=tokens["attention_mask"]).logits


def _libraries() -> tuple[ModuleType, ModuleType]:
    try:
        import torch
        import transformers
    except ImportError as error:
        raise UsageError(
            "A transformer needs the optional extra: pip install 'litsift[transformer]'."
        ) from error
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return torch, transformers
