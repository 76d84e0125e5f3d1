import runpy
from pathlib import Path

build = runpy.run_path(str(Path(__file__).parents[2] / "recipes" / "speller.py"))["build"]


def test_the_shipped_recipe_keeps_new_words_and_drops_slips(tmp_path):
    lists = {
        "english-words.10": "receive a lot lot's don't café",
        "english-words.95": "wich",
        "english-upper.10": "Paris",
        "american-words.10": "color",
        "british-words.10": "colour",
    }
    for name, words in lists.items():
        (tmp_path / name).write_text("\n".join(words.split()), encoding="utf-8")
    common = dict.fromkeys(["receive", "a", "lot", "don't", "paris"], 1e-3)
    lexicon = build(tmp_path, common | dict.fromkeys(["recieve", "alot", "dont", "podcast"], 1e-6))
    assert set(lexicon.counts) == {"receive", "a", "lot", "Paris", "podcast"}
    assert lexicon.dictionary == {"receive", "a", "lot", "don't", "café", "cafe", "Paris", "color", "colour"}
    assert lexicon.variants == {"us": {"colour": "color"}, "gb": {"color": "colour"}}
