import random

import pytest

from emendo.corpus import write_m2
from emendo.edits import Annotated, Edit
from emendo.errors import InputError
from emendo.training.stages import TrainingFile, read_stages


def corpus(path, name, size=100):
    """Every other sentence has an error."""
    edits = [(), (Edit(0, 1, ("right",), "R:OTHER"),)]
    write_m2(path, [Annotated((name, str(number)), {0: edits[number % 2]}) for number in range(size)])
    return str(path)


def test_options_follow_the_path():
    assert TrainingFile.parse(r"C:\data\a.m2:stage=2:times=1.5") == TrainingFile(r"C:\data\a.m2", 2, 1.5)
    assert TrainingFile.parse("runs:seed=1/a.m2") == TrainingFile("runs:seed=1/a.m2")


@pytest.mark.parametrize("text", ["a.m2:tmes=2", "a.m2:times=-1", "a.m2:times=many", "a.m2:clean=2"])
def test_a_bad_option_names_the_file(text):
    with pytest.raises(InputError, match=r"^a\.m2: "):
        TrainingFile.parse(text)


def test_stages_run_in_order_with_their_weights(tmp_path):
    real, made = corpus(tmp_path / "real.m2", "real"), corpus(tmp_path / "made.m2", "made")
    files = [TrainingFile(real, stage=2, times=3), TrainingFile(made, clean=0)]
    (first, second), dev = read_stages(files, made, random.Random(0))
    assert [(source[0], bool(edits)) for source, edits in first] == [("made", True)] * 50
    assert [source[0] for source, _ in second] == ["real"] * 300
    assert len(dev) == 100


def test_the_held_out_slice_is_in_no_stage(tmp_path):
    path = corpus(tmp_path / "real.m2", "real")
    stages, dev = read_stages([TrainingFile(path), TrainingFile(path, stage=2)], None, random.Random(0))
    assert len(dev) == 10
    assert {sentence.source for sentence in dev}.isdisjoint(source for stage in stages for source, _ in stage)
