from emendo.batch.store import Store
from emendo.text import Patch


def test_a_shard_of_version_1(stored):
    assert Store(stored / "shard-1").load("first").patches == [[Patch(3, 7, "has")], []]
