"""How Beam stores and measures a `Batch`."""

import pickle
from typing import cast

import apache_beam as beam

from litsift.store.documents import Batch


class BatchCoder(beam.coders.Coder):
    """Beam samples the size of what passes between steps, even fused ones.

    Its default coder pickles an element for that, which takes longer than classifying it.
    """

    def encode(self, value: Batch) -> bytes:
        return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)

    def decode(self, encoded: bytes) -> Batch:
        return cast(Batch, pickle.loads(encoded))

    def estimate_size(self, value: Batch) -> int:
        return sum(document.item.size for document in value.documents)

    def to_type_hint(self) -> type[Batch]:
        return Batch
