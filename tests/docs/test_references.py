"""Whatever the docs point to exists: pages, headings, files, Python names and commands' options."""

import json
import pkgutil
import re
import tomllib
from urllib.parse import unquote, urlsplit

import pytest
from docs.commands import options_of
from docs.pages import PAGES, ROOT, anchors, blocks, code_spans, links, name

import emendo

PACKAGE = ROOT / "src" / "emendo"
ENTRY_POINT_GROUP = "emendo.systems"

each_page = pytest.mark.parametrize("page", PAGES, ids=name)


@each_page
def test_links_resolve(page):
    for link in map(urlsplit, links(page)):
        if not link.scheme:
            target = (page.parent / unquote(link.path)).resolve() if link.path else page
            assert target.exists(), link.path
            assert not link.fragment or link.fragment in anchors(target), link.geturl()


def test_the_readme_links_to_every_page():
    linked = {urlsplit(link).path for link in links(ROOT / "README.md")}
    assert {name(page) for page in ROOT.glob("docs/*.md")} <= linked


@each_page
def test_named_source_files_exist(page):
    folders = "|".join(["src", "tests", "benchmarks", "recipes", "examples", r"\.ci"])
    packages = "|".join(path.parent.name for path in PACKAGE.glob("*/__init__.py"))
    for span in code_spans(page):
        if re.fullmatch(rf"({folders})/[\w./-]*", span):
            assert (ROOT / span).exists(), span
        elif re.fullmatch(rf"({packages})/([\w/]*/|[\w/]*\.py|)", span):
            assert (PACKAGE / span).exists(), span


def test_the_architecture_names_every_package():
    packages = {f"{path.parent.name}/" for path in PACKAGE.glob("*/__init__.py")}
    assert packages <= set(code_spans(ROOT / "docs" / "architecture.md"))


@each_page
def test_python_names_exist(page):
    for span in code_spans(page):
        dotted = re.match(r"emendo(\.(?!json\b|toml\b)\w+)+", span)
        if dotted and dotted[0] != ENTRY_POINT_GROUP:
            pkgutil.resolve_name(dotted[0])


@each_page
def test_commands_in_sentences_have_their_options(page):
    for words in map(str.split, code_spans(page)):
        if words[0] == "emendo":
            assert {word for word in words if word.startswith("-")} <= options_of(words[1:]), words


@each_page
def test_scripts_exist_and_have_their_options(page):
    commands = [words for block in blocks(page) for words in block.commands()]
    for words in [*commands, *map(str.split, code_spans(page))]:
        if words[0] == "python" and words[1:] and words[1].endswith(".py"):
            script = ROOT / words[1]
            modules = re.findall(r"^from (\w+) import", script.read_text(encoding="utf-8"), re.MULTILINE)
            beside = [path for module in modules for path in script.parent.glob(f"{module}.py")]
            source = "".join(path.read_text(encoding="utf-8") for path in [script, *beside])
            for option in (word for word in words if word.startswith("--")):
                assert f'"{option}"' in source, f"{words[1]} has no {option}"


@each_page
def test_installs_name_a_folder_and_real_extras(page):
    """A bare `emendo` would be looked up on PyPI, where the project is not."""
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    text = page.read_text(encoding="utf-8")
    assert not re.search(r"""pip install ["']?emendo(?!\S* @)""", text)
    for wanted in re.findall(r"""["'](?:\.|emendo)\[([\w,]+)\]""", text):
        assert set(wanted.split(",")) <= set(extras["optional-dependencies"])


@each_page
def test_settings_and_data_parse(page):
    for block in blocks(page):
        if block.language == "toml":
            assert tomllib.loads(block.code), block.place
        elif block.language == "json":
            assert json.JSONDecoder().raw_decode(block.code), block.place


def test_the_citation_and_changelog_are_of_this_version():
    assert f"\nversion: {emendo.__version__}\n" in (ROOT / "CITATION.cff").read_text(encoding="utf-8")
    assert f"\n## {emendo.__version__}" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
