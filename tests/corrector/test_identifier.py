import py3langid
import pytest

from emendo.corrector.guards import identifier

TEXT = "Der Zug fährt um acht Uhr ab"


@pytest.mark.parametrize("cache", ["folder", "file/folder"], ids=["writable", "unwritable"])
def test_the_identifier_ranks_as_its_library_does_whatever_the_cache(tmp_path, monkeypatch, cache):
    (tmp_path / "file").touch()
    monkeypatch.setenv("EMENDO_CACHE", str(tmp_path / cache))
    assert identifier._identifier.__wrapped__().rank(TEXT) == py3langid.rank(TEXT)
    assert len(list(tmp_path.rglob("nb_ptc.npy"))) == (cache == "folder")
