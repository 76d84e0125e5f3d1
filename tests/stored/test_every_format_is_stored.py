import ast
import json
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import emendo
from emendo.storage import read_saved
from emendo.systems import specs

SOURCE = Path(emendo.__file__).parent


def written_formats():
    """Each kind of model, and the kind and version in each call of `save_json` that gives constants."""
    yield from ((kind, 1) for kind in specs._MODEL_CLASSES)
    for path in SOURCE.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(text)) if "save_json(" in text else ():
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("save_json"):
                parts = path.relative_to(SOURCE.parent).with_suffix("").parts
                constants = vars(import_module(".".join(parts).removesuffix(".__init__")))
                with suppress(NameError):  # a function that saves a part of some model
                    yield tuple(eval(ast.unparse(argument), constants) for argument in node.args[1:3])


def test_every_version_of_every_saved_format_has_a_stored_file(stored):
    ours = [path for path in stored.rglob("*.json") if "format" in json.loads(path.read_bytes())]
    kept = {(saved["format"], saved["version"]) for saved in map(read_saved, ours)}
    wanted = {(f"emendo-{kind}", each) for kind, last in written_formats() for each in range(1, last + 1)}
    assert ("emendo-combination", 1) in wanted
    assert sorted(wanted - kept) == []
