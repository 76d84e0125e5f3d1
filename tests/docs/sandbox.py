"""A folder that holds the files which the docs' examples name."""

import gzip
import shutil

import docx
from docs.pages import ROOT, blocks

EXAMPLE = ROOT / "examples" / "combine"
ESSAY = "He have two cats. The kettel is hot.\n"
CLEAN = "The boats were tied in the harbour. She has two cats, and they are asleep. We rowed to an island.\n"
TWO_ANNOTATORS = """S The boats was tied up .
A 2 3|||R:VERB:SVA|||were|||REQUIRED|||-NONE-|||0
A 1 2|||R:NOUN:NUM|||boat|||REQUIRED|||-NONE-|||1
"""

COPIES = {
    "dev/gold.m2": "dev.m2 train.m2 edits.m2 conll14.m2 conll14/test.m2",
    "dev/source.txt": "dev.src source.txt jfleg/dev.src",
    "dev/rules.txt": "a.txt grammarly.txt base/conll.txt base/jfleg.txt jfleg/dev.ref2",
    "dev/neural.txt": "b.txt system.txt corrected.txt out/conll.txt out/jfleg.txt dev.ref0 jfleg/dev.ref0",
    "dev/chatbot.txt": "c.txt dev.ref1 jfleg/dev.ref1 jfleg/dev.ref3",
    "test/gold.m2": "test.m2",
    "test/source.txt": "test.src",
    "test/rules.txt": "a-test.txt test/a.txt grammarly-test.txt",
    "test/neural.txt": "b-test.txt test/b.txt",
    "test/chatbot.txt": "c-test.txt test/c.txt",
}
TEXTS = {
    ESSAY: "essay.txt essay.md letter.txt letter.md notes.md thesis.md docs/guide.md essays/ana.txt",
    CLEAN: "books.txt manuals.txt",
    TWO_ANNOTATORS: "gold.m2",
    "draft,final,model_a,model_b\nHe have a cat.,He has a cat.,He has a cat.,He had a cat.\n": "edits.csv",
    '{"text": "We bought two oar.", "edits": [[0, [[14, 17, "oars"]]]]}\n': "essays.json",
}


def fill(folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    examples = {(EXAMPLE / source).read_text(encoding="utf-8"): names for source, names in COPIES.items()}
    suite = next(block.code for block in blocks(ROOT / "docs" / "scoring.md") if "[[corpus]]" in block.code)
    for text, names in {**examples, **TEXTS, suite: "paper.toml"}.items():
        for name in names.split():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
    (folder / "books.txt.gz").write_bytes(gzip.compress(CLEAN.encode()))
    document = docx.Document()
    document.add_paragraph(ESSAY.strip())
    document.save(folder / "essay.docx")
