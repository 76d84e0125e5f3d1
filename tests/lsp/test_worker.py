"""When the server works, and on what."""

import logging

import pytest
from scripted import Held

from emendo.errors import ModelError
from emendo.progress import progress

FILLER = " ".join(["It is a dry day in the town."] * 12)
LONG = "".join(f"He have {number} hens. {FILLER}\n\n" for number in range(20))


@pytest.fixture
def held(opened):
    opened.system = Held({"He have": "He has"})
    yield opened.system
    opened.system.release()


def words(sentences):
    return {word for sentence in sentences for word in sentence}


def test_nothing_is_checked_until_the_writer_pauses_or_asks(start, opened, project):
    editor = start(pause=60)
    editor.diagnostics(uri := editor.open(project / "a.md", "It is dry."))
    for letter in " The kettel is hot.":
        editor.edit(uri, len(editor.texts[uri]), len(editor.texts[uri]), letter)
        assert editor.actions(uri, 0, triggerKind=2) == {}
    assert editor.published[uri]["version"] == 1
    assert editor.underlined(uri) == ["kettel"]
    assert [" ".join(each) for each in opened.system.seen[1:]] == [
        "The kettel is hot .",
        "The kettle is hot .",
    ]


def test_the_changed_paragraph_comes_first_and_stale_work_is_dropped(editor, held, project):
    uri = editor.open(project / "a.md", LONG)
    held.wait()
    editor.edit(uri, LONG.index("17 hens"), LONG.index("17 hens"), "all ")
    editor.actions(uri, 0, triggerKind=2)  # so the edit has arrived
    held.release(2)
    first = editor.until(lambda: editor.published.get(uri))
    assert (first["version"], [each["range"]["start"]["line"] for each in first["diagnostics"]]) == (
        2,
        [0, 34],
    )
    assert {word for word in words(held.batches[1]) if word.isdigit()} == {"17"}
    held.release()
    assert editor.underlined(uri) == ["have"] * 20


def test_an_edit_waits_for_no_other_document(editor, held, project):
    editor.open(project / "long.md", LONG)
    held.wait()
    uri = editor.open(project / "short.md", "He have gone.")
    editor.actions(uri, 0, triggerKind=2)
    held.release(2)
    assert editor.underlined(uri) == ["have"]


def test_underlines_stay_while_new_settings_are_applied(editor, project):
    editor.diagnostics(uri := editor.open(project / "a.md", LONG))
    editor.heard.clear()
    (project / "emendo.toml").write_text('words = ["brozzik"]')
    editor.edit(uri, 0, 0, "It is dry.\n\n")
    assert editor.underlined(uri) == ["have"] * 20
    published = [each for each in editor.messages("textDocument/publishDiagnostics") if each["version"] == 2]
    assert len(published) > 1
    assert all(each == published[-1] for each in published)


def downloading(opened):
    def open_system(spec, **options):
        logging.getLogger("emendo.downloads").warning("Downloading it (2 MB)")
        with progress("model.safetensors", 200) as advance:
            advance(100)
        return opened.system

    return open_system


def test_a_first_download_shows_its_progress(editor, opened, project, monkeypatch):
    monkeypatch.setattr("emendo.lsp.projects.open_system", downloading(opened))
    monkeypatch.setattr("emendo.lsp.status._PATIENCE", 0)
    editor.open(project / "a.md", "It is dry.")
    editor.until(lambda: any(each["value"]["kind"] == "end" for each in editor.messages("$/progress")))
    assert [
        (each["value"]["kind"], each["value"].get("message")) for each in editor.messages("$/progress")
    ] == [
        ("begin", "Loading"),
        ("report", "Downloading it (2 MB)"),
        ("report", "model.safetensors: 50%"),
        ("end", None),
    ]


def test_an_editor_without_progress_gets_a_message(start, opened, project, monkeypatch):
    monkeypatch.setattr("emendo.lsp.projects.open_system", downloading(opened))
    editor = start(capabilities={})
    editor.diagnostics(editor.open(project / "a.md", "He have left."))
    assert [each["message"] for each in editor.messages()] == ["Emendo: Downloading it (2 MB)"]
    assert not editor.messages("$/progress")


@pytest.mark.parametrize("error", [ModelError("cannot download it"), KeyError("a fault")])
def test_after_a_failure_the_next_edit_tries_again(editor, opened, project, monkeypatch, error):
    def fail(sentences):
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(opened.system, "propose", fail)
        (shown,) = editor.diagnostics(uri := editor.open(project / "a.md", "He have left."))
    assert error.args[0] in shown["message"]
    editor.edit(uri, 0, 0, "\n")
    assert editor.underlined(uri) == ["have"]


def test_what_the_system_remembers_is_dropped_once_memory_has_grown(editor, opened, project, monkeypatch):
    dropped = []
    monkeypatch.setattr("sys.getallocatedblocks", lambda: 40_000 * len(opened.system.seen))
    monkeypatch.setattr("emendo.lsp.projects.clear_memos", lambda: dropped.append("words"))
    monkeypatch.setattr(opened.system, "forget", lambda: dropped.append("sentences"))
    editor.diagnostics(uri := editor.open(project / "a.md", "It is dry."))
    while len(dropped) < 2 and len(opened.system.seen) < 50:
        editor.edit(uri, 5, 5, " very")
        editor.diagnostics(uri)
    assert dropped[:2] == ["words", "sentences"]
    assert len(opened.system.seen) > 3
