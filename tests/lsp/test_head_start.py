"""The guess at the sentence that was edited."""

from dataclasses import replace

import pytest

from emendo.corrector.settings import Settings
from emendo.lsp.buffers import Buffer
from emendo.lsp.head_start import edited_sentences
from emendo.lsp.review import Review
from emendo.lsp.settings import SettingsReader

TEXT = """# Tea

It is `very` hot. We [drink](tea.md) it
from cups. Pour\x20

```
It is code.
```

<!-- emendo: off -->
It is private.
"""


@pytest.mark.parametrize(
    ("old", "new", "sentences"),
    [
        ("# Tea", "# Green tea", ["Green tea"]),
        ("hot.", "hot today.", ["It is X hot today ."]),
        ("from cups", "from Ann’s cups", ["We drink it from Ann 's cups ."]),
        ("from cups", "cups", ["We drink it cups ."]),
        ("from cups", "hot. Use cups", ["We drink it hot .", "Use cups ."]),
        ("Pour ", "Pour it", ["Pour it"]),
        ("Pour", "Pour", []),
        ("very", "vary", []),
        ("tea.md", "teas.md", []),
        ("hot.", "*hot*.", []),
        ("`very` ", "", []),
        ("hot. We", "hot; we", []),
        ("is code", "is not code", []),
        ("is private", "is not private", []),
    ],
)
def test_only_a_change_to_the_words_of_one_sentence_is_guessed_at(old, new, sentences):
    buffer = Buffer.opened("untitled:a", "markdown", 1, TEXT, "utf-16")
    earlier = Review(buffer, document=buffer.read(None)[0])
    edited = replace(buffer, text=replace(buffer.text, content=TEXT.replace(old, new)))
    assert [" ".join(each) for each in edited_sentences(earlier, edited)] == sentences


def test_only_the_edited_sentence_is_read_and_only_once(editor, opened, project):
    editor.diagnostics(uri := editor.open(project / "a.md", "It is dry. He have left."))
    opened.system.seen.clear()
    editor.edit(uri, 5, 5, " very")
    assert editor.underlined(uri) == ["have"]
    assert opened.system.seen == [("It", "is", "very", "dry", ".")]


@pytest.mark.parametrize(
    ("remote", "threads", "guesses"), [(False, None, True), (True, None, False), (False, 1, False)]
)
def test_a_wrong_guess_shows_nothing(start, opened, project, remote, threads, guesses):
    opened.system.remote = remote
    editor = start(reader=SettingsReader(Settings(threads=threads)))
    editor.diagnostics(uri := editor.open(project / "a.md", "The kettel is hot."))
    opened.system.seen.clear()
    editor.edit(uri, 0, 0, "title: ")  # which makes it front matter
    assert editor.underlined(uri) == []
    assert bool(opened.system.seen) == guesses
