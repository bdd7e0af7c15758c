import apache_beam as beam

from litsift.store.documents import Batch, Document
from litsift.store.items import Item
from litsift.transforms import steps


class Unpicklable:
    def __reduce__(self):
        raise AssertionError("Beam serialised a batch only to measure it.")


def coder_of(step):
    return beam.coders.registry.get_coder(step.get_type_hints().simple_output_type("step"))


def test_a_batch_is_measured_without_being_serialised():
    batch = Batch(0, (Document(Item("a.xml", size=700), features=Unpicklable()),) * 2)
    assert coder_of(steps.SplitSentences()).get_impl().estimate_size(batch) == 1400


def test_a_batch_survives_a_runner_that_stores_it():
    batch = Batch(3, (Document(Item("a.xml", size=700), "no_text", "It is a scan."),))
    coder = coder_of(steps.SplitSentences())
    assert coder.decode(coder.encode(batch)) == batch
