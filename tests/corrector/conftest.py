import pytest
from scripted import Scripted

RULES = {"kettel": "kettle", "He have": "He has", "However we": "However , we", "the the": "the"}


@pytest.fixture(autouse=True)
def no_user_settings(tmp_path_factory, monkeypatch):
    path = tmp_path_factory.getbasetemp() / "no-settings.toml"
    path.touch()
    monkeypatch.setenv("EMENDO_CONFIG", str(path))
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A working folder in which every spec opens a scripted system. `project(name, text)` adds a file."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def open_system(spec, **options):
        write.opened.append((spec, options))
        return Scripted(RULES)

    write.opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("emendo.corrector.pipeline.open_system", open_system)
    return write
