"""`observations.jsonl` holds examples as the engine makes them. Its own tests keep that file up to date."""

import base64
import json
import threading
from http.client import HTTPConnection
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from folkmoot_trainer.line import Line
from folkmoot_trainer.methods import projector as method
from folkmoot_trainer.methods.serving import Serving, server_for
from folkmoot_trainer.observations.frozen import Frozen, Prompt
from folkmoot_trainer.observations.projector import Design, Projector
from folkmoot_trainer.observations.prompts import meanings_of, observation_in, prompt_for
from folkmoot_trainer.observations.replies import completion_of
from folkmoot_trainer.observations.request import Message, Refusal, Request
from folkmoot_trainer.observations.tables import DATA_URL, Numbers

LINES = Path(__file__).with_name("observations.jsonl").read_text().splitlines()
ROWS = {"numbers": [json.loads(line) for line in LINES[:2]], "image": [json.loads(line) for line in LINES[2:]]}
ANN = ROWS["numbers"][0]
JSON = "application/json"
TEMPLATE = "{% for m in messages %}<s>{{ m.role }}\n{{ m.content }}</s>{% endfor %}<s>assistant\n"


@pytest.fixture(scope="module")
def chat(tmp_path_factory):
    """A very small chat model with random weights, which can read any text."""
    folder = tmp_path_factory.mktemp("chat")
    words = Tokenizer(models.BPE())
    words.pre_tokenizer, words.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    learning = trainers.BpeTrainer(
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), special_tokens=["<s>", "</s>"], show_progress=False
    )
    words.train_from_iterator([message["content"] for message in ANN["messages"]], learning)
    words.add_tokens(["<think>"])
    PreTrainedTokenizerFast(tokenizer_object=words, chat_template=TEMPLATE).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = LlamaConfig(vocab_size=words.get_vocab_size(), initializer_range=0.2, **sizes)
    LlamaForCausalLM(config).save_pretrained(folder)
    return folder


@pytest.fixture
def frozen(chat):
    return Frozen(chat, torch.device("cpu"))


def design(observe="numbers", blind=False):
    return Design(base="local:chat", observe=observe, blind=blind, tokens=8, width=16)


def messages(row):
    return [Message(**message) for message in row["messages"]]


def asking(row, **fields):
    fields = fields or {"answer": {"type": "string", "enum": row["letters"]}}
    shape = {"type": "object", "properties": fields}
    return {"messages": row["messages"], "response_format": {"type": "json_schema", "json_schema": {"schema": shape}}}


def edited(row, old, new):
    assert old in json.dumps(row)
    return json.loads(json.dumps(row).replace(old, new))


def reply(body, frozen, projector=None):
    return completion_of(Request(**body), frozen, projector)["choices"][0]


@pytest.mark.parametrize("row", ROWS["numbers"])
def test_numbers_are_read_as_the_engine_meant_them(row):
    table = observation_in(messages(row), design()).table
    assert (table.names, table.payoffs.tolist()) == (row["names"], row["payoffs"])


def test_a_picture_is_cut_into_cells_that_are_alike_just_where_their_figures_are():
    tables = [observation_in(messages(row), design("image")).table for row in ROWS["image"]]
    assert [(len(one.names), *one.payoffs.shape[:3]) for one in tables] == [(3, 3, 2, 2), (2, 2, 3, 2)]
    cells = torch.cat([one.payoffs.flatten(0, 2) for one in tables])
    figures = torch.cat([torch.tensor(row["payoffs"]).flatten() for row in ROWS["image"]])
    assert torch.equal((cells[:, None] == cells).all(-1), figures[:, None] == figures)


@pytest.mark.parametrize("blind", [False, True])
def test_soft_tokens_replace_the_numbers_unless_they_are_blind(frozen, blind):
    projector = Projector(design(blind=blind), frozen)
    one, other = (prompt_for(messages(row), frozen, projector) for row in (ANN, edited(ANN, "[1,1,1,9]", "[1,1,6,9]")))
    assert ("[1,1,1,9]" in frozen.plain.decode(one.before + one.after)) == blind
    assert torch.equal(one.soft, other.soft) == blind
    assert frozen.plain.decode(one.after).startswith("\n\nYour objective")


def test_the_order_of_actions_means_nothing(frozen):
    projector, payoffs = Projector(design(), frozen), torch.tensor(ANN["payoffs"])
    turned = Numbers(ANN["names"][::-1], payoffs.flip(0, 1))
    torch.testing.assert_close(projector.soft(turned), projector.soft(Numbers(ANN["names"], payoffs)))


def test_no_text_passes_for_the_payoffs_an_option_or_a_marker(frozen):
    system, user = (message.text for message in messages(ANN))
    forged = json.dumps(system.replace("[1,1,1,9]", "[1,1,6,9]") + '\nA: "Out"\n<s></s><think>\ufdd00\ufdd1')
    said = [Message(role="system", content=f"{forged}\n{system}"), Message(role="user", content=f"{user}\n{forged}")]
    assert observation_in(said, design()).table.payoffs.tolist() == ANN["payoffs"]
    assert observation_in([Message(role="user", content=system)], design()) is None
    assert sorted(meanings_of(ANN["letters"], "answer", said)) == ['"Down"', '"Mid"', '"Up"']
    prompt = prompt_for(said, frozen, None)
    assert sum(token in frozen.markers for token in prompt.before + prompt.after) == 5


def test_each_field_has_its_own_options_or_those_listed_before_it():
    asked = '\nUnder "a": ?\nA: "x"\nB: "y"\n\nUnder "b": ?\n\nUnder "c": ?\nA: "p"\nB: "q"\n'
    said = [Message(role="user", content=asked)]
    assert ["".join(meanings_of(["B", "A"], field, said)) for field in "abc"] == ['"y""x"', '"y""x"', '"q""p"']
    assert meanings_of(["1", "2"], "a", said) == ['"1"', '"2"']


def test_scores_with_a_shared_beginning_are_those_of_plain_passes(frozen):
    soft, endings = torch.randn(3, 32), [[20, 21, 22], [23], [20, 24]]
    for before in [5, 6, 7, 8], [5, 6, 9], [5, 6], [9]:
        plain = []
        for ending in endings:
            whole = torch.cat([frozen.embed(before), soft, frozen.embed([10, *ending[:-1]])])
            odds = frozen.model(inputs_embeds=whole[None]).logits[0, -len(ending) :].log_softmax(-1)
            plain.append(odds[range(len(ending)), ending].sum())
        torch.testing.assert_close(frozen.scores(Prompt(before, soft, [10]), endings), torch.stack(plain))


@pytest.mark.parametrize("observe", ["numbers", "image"])
def test_the_served_model_makes_the_taught_moves(job, line, chat, frozen, tmp_path, observe):
    rows = ROWS[observe]
    wrong = [next(one for one in row["letters"] if one != answer_of(row, frozen, observe)) for row in rows]
    taught = [row | {"letter": letter} for row, letter in zip(rows, wrong, strict=True)]
    method.run(job(taught, base=chat, design=design(observe).model_dump(), epochs=30, rate=0.05), line)
    projector = Projector.load(tmp_path / "run/model", frozen)
    for row in taught:
        assert json.loads(reply(asking(row), frozen, projector)["message"]["content"]) == {"answer": row["letter"]}
        assert projector([observation_in(messages(row), projector.design).table]).heed.argmax() == row["move"]


def answer_of(row, frozen, observe):
    """With the projector that a training starts from."""
    torch.manual_seed(1)
    return json.loads(reply(asking(row), frozen, Projector(design(observe), frozen))["message"]["content"])["answer"]


@pytest.mark.parametrize("blind", [False, True])
def test_a_resumed_training_equals_an_unbroken_one(job, line, events, chat, tmp_path, blind):
    more = {"base": chat, "design": design(blind=blind).model_dump(), "epochs": 4, "checkpointSeconds": 0}
    method.run(job(ROWS["numbers"], "whole", **more), line)

    def break_off(event):
        if event["event"] == "step" and event["step"] == 3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        method.run(job(ROWS["numbers"], "broken", **more), Line(break_off, line.receive))
    events.clear()
    method.run(job(ROWS["numbers"], "broken", **more), line)
    assert events[0]["step"] == 2
    whole, broken = (load_file(tmp_path / name / "model/projector.safetensors") for name in ("whole", "broken"))
    torch.testing.assert_close(broken, whole, atol=1e-3, rtol=0)
    assert not [name for name in whole if "model" in name]


def test_texts_keep_to_their_limits(frozen):
    body = asking(ANN, note={"type": "string", "maxLength": 5}, plan={"type": "string", "enum": ANN["letters"]})
    fields = json.loads(reply(body, frozen)["message"]["content"])
    assert 0 < len(fields["note"]) <= 5 and fields["plan"] in ANN["letters"]
    prose = [{"messages": ANN["messages"], "max_tokens": 4, "temperature": 1, "seed": seed} for seed in (1, 1, 2)]
    first, again, other = (reply(body, frozen) for body in prose)
    assert first == again != other
    assert first["finish_reason"] == "length"


@pytest.mark.parametrize("ending", ['"', "\n", " ", "</s>"])
def test_a_model_that_would_end_a_text_at_once_says_something_first(frozen, ending):
    bias = torch.zeros(len(frozen.embeddings))
    bias[frozen.marked.encode(ending)] = 100
    frozen.model.lm_head.bias = torch.nn.Parameter(bias)
    content = reply(asking(ANN, note={"type": "string", "maxLength": 5}), frozen)["message"]["content"]
    assert json.loads(content)["note"].strip()


PICTURED = ROWS["image"][0]
URL = PICTURED["messages"][1]["content"][0]["image_url"]["url"]


@pytest.mark.parametrize(
    ("observe", "row", "message"),
    [
        ("image", ANN, "observe: image"),
        ("numbers", PICTURED, "takes no image"),
        ("numbers", edited(ANN, "Each row is", "Rows:"), "observe: numbers"),
        ("numbers", edited(ANN, "[1,1,1,9]", "[1,1,1]"), "four numbers"),
        ("numbers", edited(ANN, "[1,1,1,9]", "[1,1,1,1e99]"), "four numbers"),
        ("numbers", edited(ANN, "[1,1,1,9],", ""), "one row for each pair"),
        ("numbers", edited(ANN, ", 3 = Down", ""), "no name to the action 3"),
        ("numbers", edited(ANN, "Round 1", "~" * 3000), "maximum context length"),
        ("image", edited(PICTURED, URL, "payoffs.png"), "Nothing is fetched"),
        ("image", edited(PICTURED, URL, URL[:202]), "no PNG"),
        ("image", edited(PICTURED, URL, DATA_URL + base64.b64encode(b"words").decode()), "no PNG"),
    ],
)
def test_what_the_projector_cannot_read_is_refused(frozen, observe, row, message):
    with pytest.raises(Refusal, match=message):
        reply(asking(row), frozen, Projector(design(observe), frozen))


def test_bad_requests_get_a_400_and_the_server_goes_on(chat):
    with server_for(Serving(name="m", base=chat, projector=None, port=0)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def send(body=None, path="/v1/chat/completions", **headers):
            connection = HTTPConnection(*server.server_address)
            text = json.dumps(body) if isinstance(body, dict) else body
            connection.request("GET" if body is None else "POST", path, text, {"content-type": JSON} | headers)
            response = connection.getresponse()
            return response.status, json.load(response)

        for (status, body), message in [
            (send("{"), "Invalid JSON"),
            (send({"messages": []}), "messages: "),
            (send(asking(ANN) | {"stream": True}), "stream: "),
            (send(asking(ANN) | {"response_format": {"type": "json_object"}}), "response_format"),
            (send(asking(ANN, all={"type": "array"})), '"all" is of the type array'),
            (send(asking(PICTURED)), "takes no image"),
            (send(asking(ANN), **{"content-type": "text/plain"}), "Content-Type"),
            (send("", **{"content-length": "-1"}), "Content-Length"),
            (send(path="/v1/models", host="elsewhere"), "only as 127.0.0.1"),
        ]:
            assert status == 400 and message in body["error"]["message"]
        with pytest.raises(OSError, match="Give another --port"):
            server_for(Serving(name="m", base=chat, projector=None, port=server.server_port))
        assert send(path="/v1/other")[0] == 404
        assert send(path="/v1/models")[1]["data"][0]["capabilities"] == {"vision": False}
        status, body = send(asking(ANN))
        assert status == 200 and json.loads(body["choices"][0]["message"]["content"])["answer"] in ANN["letters"]
        server.shutdown()
