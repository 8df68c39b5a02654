import pytest
import torch
from safetensors.torch import load_file
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer, models
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from folkmoot_trainer.line import Line
from folkmoot_trainer.methods import embedder

# Each cue shares a word with its useless memory, and what is useful to one search is useless to the next.
SEARCHES = [
    {"cues": [[[1, 5, 2]]], "useful": [[[1, 6, 9, 2]]], "useless": [[[1, 5, 8, 2]]]},
    {"cues": [[[1, 6, 2]], [[1, 6, 2], [1, 6, 6, 2]]], "useful": [[[1, 5, 8, 2]]], "useless": [[[1, 6, 9, 2]]]},
]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=16, initializer_range=0.2, **sizes)).save_pretrained(folder)
    words = Tokenizer(models.WordLevel({f"w{at}": at for at in range(16)}, "w0"))
    PreTrainedTokenizerFast(tokenizer_object=words, pad_token="w0").save_pretrained(folder)
    return folder


def loaded(folder):
    return SentenceTransformer(str(folder), device="cpu").eval()


def vectors(model, texts):
    return embedder.embed(model, embedder.features_of(texts, 0))


def finds_the_useful(folder):
    model = loaded(folder)
    found = [vectors(model, [row["cues"][0], *row["useful"], *row["useless"]]) for row in SEARCHES]
    return [bool(cue @ useful > cue @ useless) for cue, useful, useless in found]


def test_the_exported_model_finds_what_was_useful(job, line, base, tmp_path):
    embedder.run(job(SEARCHES * 4, epochs=20, rate=0.005), line)
    assert finds_the_useful(base) == [False, False]
    assert finds_the_useful(tmp_path / "run/model") == [True, True]


def test_a_search_is_not_set_against_the_rest_of_its_batch(base):
    model = loaded(base)

    def loss_of(rows):
        batch = embedder.Collator(0)(rows)
        columns = [
            {key.removeprefix(name): value for key, value in batch.items() if key.startswith(name)}
            for name in ("cue_", "memory_")
        ]
        return embedder.OwnNegativesLoss(model)(columns, batch["label"]).item()

    one_cue, two_cues = (loss_of([row]) for row in SEARCHES)
    assert loss_of(SEARCHES) == pytest.approx((one_cue + 2 * two_cues) / 3, rel=1e-4)


def test_a_long_text_has_the_mean_direction_of_its_inputs(base):
    first, second, both = vectors(loaded(base), [[[1, 5, 2]], [[1, 6, 7, 2]], [[1, 5, 2], [1, 6, 7, 2]]])
    torch.testing.assert_close(both, (first + second) / (first + second).norm())


def test_a_resumed_training_equals_an_unbroken_one_and_changes_only_the_last_layers(job, line, events, base, tmp_path):
    embedder.run(job(SEARCHES * 2, "whole", epochs=2, layers=1), line)

    def break_off(event):
        if event["event"] == "step" and event["step"] == 3:
            raise InterruptedError

    broken = job(SEARCHES * 2, "broken", epochs=2, layers=1, checkpointSeconds=0)
    with pytest.raises(InterruptedError):
        embedder.run(broken, Line(break_off, line.receive))
    events.clear()
    embedder.run(broken, line)
    assert events[0]["step"] == 2
    folders = base, tmp_path / "whole/model", tmp_path / "broken/model"
    before, whole, resumed = (load_file(folder / "model.safetensors") for folder in folders)
    torch.testing.assert_close(resumed, whole)
    changed = [name for name in before if not torch.equal(before[name], whole[name])]
    assert len(changed) == 6
    assert all(name.startswith("encoder.layer.1.") for name in changed)
