import pytest
from made_up_studies import HEDGES, study

from litsift.articles.errors import UsageError
from litsift.models.model_file import pack
from litsift.models.sentences import transformer
from litsift.models.sentences.model import load_sentence_model
from litsift.models.sentences.recipe import Recipe
from litsift.models.sentences.training import train

torch = pytest.importorskip("torch", reason="needs the `transformer` extra")
transformers = pytest.importorskip("transformers", reason="needs the `transformer` extra")
STUDIES = [study(number) for number in range(6)]


@pytest.fixture
def tiny_bert(tmp_path):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "hedge", "height", "shoot", "farmers"]
    (tmp_path / "vocab.txt").write_text("\n".join(words))
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1}
    torch.manual_seed(0)
    configuration = transformers.BertConfig(vocab_size=len(words), num_attention_heads=2, **sizes)
    transformers.BertModel(configuration).save_pretrained(tmp_path)
    return tmp_path


def test_a_fine_tuned_model_is_stored_as_data_and_needs_no_folder(tiny_bert, monkeypatch):
    # Random weights need more training than pretrained ones.
    monkeypatch.setattr(transformer, "_LEARNING_RATE", 1e-2)
    monkeypatch.setattr(transformer, "_EPOCHS", 15)
    recipe = Recipe(method="paper", classifier="transformer", transformer=str(tiny_bert), alpha=0.6)
    content = train(STUDIES, HEDGES, recipe).model
    assert str(tiny_bert) not in f"{content.header}{content.arrays['configuration'].tobytes()}"
    for file in tiny_bert.iterdir():
        file.unlink()
    model = load_sentence_model(pack(content), "tiny.model")
    (hits,) = model.classify(model.featurise([study(99)]))
    assert [hit.sentence for hit in hits] == [1, 5, 6]


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(UsageError, match="Cannot load the transformer"):
        transformer.fine_tune(str(tmp_path), ["a", "b"], [0, 1])
