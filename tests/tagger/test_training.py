"""A tiny tagger learns a made-up grammar through the command line, and then runs without torch."""

import json
import platform
import random
import re
import shutil

import pytest
import torch
from tiny_encoder import save_tiny_bert, save_tiny_roberta
from transformers import AutoModelForMaskedLM

from emendo.cli import main
from emendo.corpus import write_m2
from emendo.edits import Annotated, Edit, apply_edits, diff
from emendo.errors import ModelError
from emendo.neural.hardware import Hardware
from emendo.neural.int8 import TrainedInt8Linear
from emendo.neural.lora import LoraEncoder
from emendo.systems.lexicon import shipped_english
from emendo.systems.tagger import Tagger
from emendo.systems.tagger.config import TaggerConfig
from emendo.systems.tagger.operations import Operation
from emendo.systems.tagger.training.rehearsal import rehearsal, technical_prose

WORDS = ["we", "saw", "red", "boats", "near", "old", "town", "and"]
RULES = {"um": "", "child": "children", "upon": "on", "rome": "Rome", "however": "however ,"}


def write_corpus(path, rules, size):
    rng = random.Random(0)
    sentences = []
    for _ in range(size):
        words = rng.choices(WORDS, k=rng.randint(3, 8))
        place, wrong = rng.randrange(len(words)), rng.choice(list(rules))
        source, target = (
            tuple(" ".join([*words[:place], word, *words[place:]]).split()) for word in (wrong, rules[wrong])
        )
        sentences.append(Annotated(source, {0: tuple(diff(source, target))}))
        sentences.append(Annotated(target, {0: ()}))
    write_m2(path, sentences)
    return path


def train(*arguments):
    with pytest.raises(SystemExit) as exit:
        main(["train", "tagger", "--batch-pieces=300", "--learning-rate=4e-3", *map(str, arguments)])
    assert not exit.value.code


def corrected(tagger, *lines):
    sentences = [tuple(line.split()) for line in lines]
    results = zip(sentences, tagger.propose(sentences), strict=True)
    return [" ".join(apply_edits(tokens, [p.edit for p in proposals])) for tokens, proposals in results]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    lines = [*WORDS, *RULES, *RULES.values(), "amid", "among"]
    return save_tiny_roberta(tmp_path_factory.mktemp("base"), lines, positions=20)


@pytest.fixture(scope="module")
def folder(base, tmp_path_factory):
    work = tmp_path_factory.mktemp("tagger")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Hardware, "detect", lambda device: Hardware())  # the same arithmetic on any machine
        corpus = write_corpus(work / "train.m2", RULES, 1000)
        train("--train", f"{corpus}:times=4", "--base", base, "--frozen-layers=0", "-o", work / "mine")
    return work / "mine"


@pytest.fixture(scope="module")
def tagger(folder):
    return Tagger.load(folder)


@pytest.mark.parametrize(("wrong", "right"), RULES.items())
def test_it_learns_each_kind_of_operation(tagger, wrong, right):
    assert corrected(tagger, f"we saw {wrong} boats") == [" ".join(f"we saw {right} boats".split())]


def test_right_and_empty_sentences_stay(tagger):
    assert tagger.propose([("we", "saw", "red", "boats"), ()]) == [[], []]


def test_a_sentence_gets_the_same_result_alone_and_in_a_batch(tagger):
    rng = random.Random(1)
    sentences = [tuple(rng.choices([*WORDS, *RULES], k=rng.randint(1, 9))) for _ in range(40)]
    together = tagger.propose(sentences)
    assert any(together)
    assert together == [tagger.propose([sentence])[0] for sentence in sentences]


@pytest.mark.parametrize("length", range(14, 45))
def test_windows_give_each_word_of_a_long_sentence_one_state(tagger, length):
    (reading,) = tagger.network.read([("boats",) * (length - 1) + ("um",)])
    assert reading.operations.shape[0] == length
    assert reading.operations[:, Operation.DELETE].argmax() == length - 1


def test_the_folder_loads_with_system(folder, emendo_cli):
    assert (
        emendo_cli("correct", "--system", folder, "--tokenized", stdin="we um saw boats\n").out
        == "we saw boats\n"
    )


def test_training_continues_from_a_tagger(folder, tmp_path, capsys):
    corpus = write_corpus(tmp_path / "house.m2", {"amid": "among", "um": ""}, 600)
    train("--train", f"{corpus}:times=3", "--from", folder, "--rehearse=0", "-o", tmp_path / "next")
    assert corrected(Tagger.load(tmp_path / "next"), "we um saw boats amid town") == [
        "we saw boats among town"
    ]
    assert TaggerConfig.load(tmp_path / "next").corpora == ("train.m2", "house.m2")
    assert TaggerConfig.load(tmp_path / "next").threshold == TaggerConfig.load(folder).threshold
    assert re.search(
        r"start .*%\nresult .*%\nDifference in F0.5: \+\S+ \(95% interval \+", capsys.readouterr().out
    )


def test_a_result_that_is_worse_than_its_start_is_an_error(folder, tmp_path, emendo_cli):
    harmful = write_corpus(tmp_path / "harmful.m2", {word: word for word in RULES}, 200)
    options = ["--dev", write_corpus(tmp_path / "dev.m2", RULES, 50), "--learning-rate=4e-3", "--rehearse=0"]
    run = emendo_cli(
        "train", "tagger", "--train", harmful, "--from", folder, *options, "-o", tmp_path / "next"
    )
    assert (run.code, "worse than its start" in run.err) == (2, True)


def test_general_text_is_mixed_in_both_clean_and_with_errors():
    mixed = rehearsal(
        [(("We", "saw", "boat", "."), (Edit(2, 2, ("a",)),))] * 20, 1, shipped_english(), random.Random(0)
    )
    assert 0.15 < sum(not edits for _, edits in mixed) / len(mixed) < 0.5
    assert set(technical_prose(held_out=True)).isdisjoint(apply_edits(*pair) for pair in mixed)


def test_an_uncased_base_with_no_word_head_learns_capitals_and_a_shortlist(tmp_path):
    base = save_tiny_bert(tmp_path / "base", [*WORDS, *RULES, "children", "on", ","])
    corpus = write_corpus(tmp_path / "train.m2", RULES, 1000)
    shape = ["--base", base, "--layers=1", "--rank=0", "--frozen-layers=0"]
    train("--train", f"{corpus}:times=4", *shape, "-o", tmp_path / "small")
    small = Tagger.load(tmp_path / "small")
    assert sorted(TaggerConfig.load(tmp_path / "small").words) == [",", "on"]
    assert corrected(small, "we saw rome upon boats", "we saw Rome on boats") == ["we saw Rome on boats"] * 2
    right, wrong = ("we", "saw", "Rome"), ("we", "saw", "rome")
    assert small.screen([right, wrong, ()], 0.5) == [False, True, False]


def test_a_student_learns_from_its_teacher_and_runs_without_its_base(folder, tmp_path):
    base = save_tiny_bert(tmp_path / "base", [*WORDS, *RULES])
    corpus = write_corpus(tmp_path / "train.m2", {"um": "um", "upon": "on"}, 1000)  # its gold leaves `um`
    shape = ["--base", base, "--layers=1", "--rank=0", "--frozen-layers=0"]
    train("--train", f"{corpus}:times=4", *shape, "--teacher", folder, "-o", tmp_path / "student")
    shutil.rmtree(base)
    (reading,) = Tagger.load(tmp_path / "student").network.read([("we", "um", "saw", "boats")])
    assert reading.operations[1, Operation.DELETE] == pytest.approx(0.7, abs=0.15)


@pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="int8 training is for x86")
def test_int8_products_give_nearly_the_gradients_of_float32():
    torch.manual_seed(0)
    linear, inputs = torch.nn.Linear(64, 32), torch.randn(4, 5, 64, requires_grad=True)
    exact, rounded = (
        torch.autograd.grad(layer(inputs).square().sum(), [inputs, linear.weight, linear.bias])
        for layer in (linear, TrainedInt8Linear(linear))
    )
    assert all((a - b).norm() < 0.03 * a.norm() for a, b in zip(exact, rounded, strict=True))


def test_the_shape_of_a_continued_tagger_is_fixed(folder, emendo_cli, tmp_path):
    run = emendo_cli("train", "tagger", "--train", "a.m2", "--from", folder, "--rank", 8, "-o", tmp_path)
    assert (run.code, "--from fixes" in run.err) == (2, True)


def test_damaged_weights_and_settings_are_named(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / "adapter.safetensors").write_bytes((folder / "adapter.safetensors").read_bytes()[:1000])
    with pytest.raises(ModelError, match=r"adapter\.safetensors"):
        Tagger.load(copy)
    settings = json.loads((copy / "emendo.json").read_text())
    del settings["passes"]
    (copy / "emendo.json").write_text(json.dumps(settings))
    with pytest.raises(ModelError, match="passes"):
        Tagger.load(copy)


def test_centring_leaves_the_encoder_the_same_function(base):
    ids = [0, 40, 41, 42, 2]
    original = AutoModelForMaskedLM.from_pretrained(base).base_model(torch.tensor([ids])).last_hidden_state
    centred = LoraEncoder(base, Hardware(), rank=2, frozen_layers=1)([ids])
    assert torch.allclose(centred, original, atol=1e-4)
