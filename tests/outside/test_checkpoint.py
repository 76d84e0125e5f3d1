import pytest

from emendo.errors import ModelError
from emendo.systems.specs import open_system

pytestmark = pytest.mark.model


@pytest.fixture(scope="module")
def flan():
    pytest.importorskip("transformers")
    with open_system("hf:google/flan-t5-small#Fix the grammar:", threads=1) as system:
        yield system


def test_a_real_checkpoint_corrects_alike_alone_and_in_a_batch(flan, run):
    lines = ["He have two cats .", "We do n't know where the old ferry to the island is moored ."]
    outputs = run(flan, *lines)
    assert outputs == ["He has two cats .", lines[1]]
    assert outputs == [run(flan, line)[0] for line in lines]


def test_characters_outside_its_vocabulary_survive(flan, run):
    (output,) = run(flan, "He have two cats 🐈 and a { small } dog .")
    assert "🐈" in output and "{ small }" in output


def test_a_sentence_longer_than_its_window_is_left_whole(flan, run, caplog):
    line = "we walked and " * 400 + "stopped"
    assert run(flan, line) == [line]
    assert "no usable answer for 1 of 1" in caplog.text


def test_a_folder_without_a_checkpoint_is_one_line(flan, tmp_path):
    with pytest.raises(ModelError, match="as a sequence-to-sequence model") as error:
        open_system(f"hf:{tmp_path}")
    assert "\n" not in str(error.value)
