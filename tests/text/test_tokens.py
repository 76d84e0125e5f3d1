import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo.text import detokenize, is_literal, tokenize

BOTH_WAYS = [
    ("They don't know, and we can't say.", "They do n't know , and we ca n't say ."),
    ("I'm sure it's Ann's; we'll see.", "I 'm sure it 's Ann 's ; we 'll see ."),
    ("We haven't, and cannot.", "We haven't , and can not ."),
    ("I dont know, Im late.", "I do nt know , I m late ."),
    ("A well-known and/or 15-year plan (or two).", "A well - known and / or 15-year plan ( or two ) ."),
    ('He said, "Go home!" and left...', 'He said , " Go home ! " and left ...'),
    ("The twins' room is 'cosy'.", "The twins ' room is ' cosy ' ."),
    ("It cost $1,200.50, or 20% more, at 06:45.", "It cost $ 1,200.50 , or 20% more , at 06:45 ."),
    (
        "Dr. O'Hara left the U.S. at 5 p.m. on 01/06/2015.",
        "Dr. O'Hara left the U.S. at 5 p.m. on 01/06/2015 .",
    ),
    ("Pens, ink, etc. help.", "Pens , ink , etc . help ."),
    (
        "Write to a.b@example.org (https://example.org/a_(b)).",
        "Write to a.b@example.org ( https://example.org/a_(b) ) .",
    ),
    ("Call os.path.join() in C++, or ZK-20931.", "Call os.path.join() in C++ , or ZK-20931 ."),
    ("Call the .some method, or an .all.", "Call the .some method , or an .all ."),
    ("", ""),
]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        *BOTH_WAYS,
        ("They don’t say “no” – it´s odd.", "They do n't say \" no \" - it 's odd ."),
        ("The lan\u00adtern is well\u2011made and \ufb01ne.", "The lantern is well - made and fine ."),
        ("\ufeffCafe\u0301\u00a0doors", "Café doors"),
        ("It rained.we left,then ate!So did she.Tom", "It rained . we left , then ate ! So did she.Tom"),
        ("We liked it.Tom did not.", "We liked it . Tom did not ."),
        ("Run 10km by 5pm in 1990-1995.", "Run 10 km by 5 pm in 1990 - 1995 ."),
        ("I don`t, he dosen't.", "I do n't , he dosen't ."),
        ("I did'nt, theyr'e late, it is'nt.", "I did'nt , theyr'e late , it is'nt ."),
        ("She doesnt’ row, we havent' and I cant'.", "She doesnt' row , we havent' and I cant' ."),
        ("I don;t know, it''s late.", "I don;t know , it''s late ."),
        ("She said 'I dont' and he doesnt' care.", "She said ' I do nt ' and he doesnt' care ."),
        ("The twins' dog doesnt' wag its' tail.", "The twins ' dog doesnt' wag its ' tail ."),
        ("We left(by bus) for home[1].", "We left ( by bus ) for home [ 1 ] ."),
        ("Note:the time:now", "Note : the time : now"),
        ("Fixed👩‍🔧it :)", "Fixed 👩‍🔧 it :)"),
    ],
)
def test_tokenize(text, tokens):
    assert tokenize(text) == tuple(tokens.split())


@pytest.mark.parametrize(("text", "tokens"), BOTH_WAYS)
def test_detokenize(text, tokens):
    assert detokenize(tokens.split()) == text


@given(st.text(st.characters(max_codepoint=127, exclude_characters="`")))
def test_no_character_is_lost_or_invented(text):
    assert "".join(tokenize(text)) == "".join(text.split())
    assert "".join(detokenize(tokenize(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "token",
    ["B7", "ZK-20931", "tidy_cfg", "--forse", "iPhone", "a@b.org", "main.py", "电车", "🚲", "x" * 100],
)
def test_literals(token):
    assert is_literal(token)


@pytest.mark.parametrize(
    "token", ["word", "Word", "WORD", "café", "n't", "12.50", "21st", "€", ",", "...", "-", "/", "$"]
)
def test_words_and_marks_are_not_literals(token):
    assert not is_literal(token)


@pytest.mark.parametrize(
    "token",
    [
        *("appl[ies]", "[T]he", "[d]on't", "file(s)", "FILE(S)", "(re)write", "colo(u)r", "string[]"),
        *(":smile:", ":material-check:", ":+1:", ":octicons-arrow-right-24:"),
        *("tl;dr", "TL;DR", "_tl;dr", "w/o", "I/O", "--", "---"),
        *("@npmcli/arborist", "@babel/plugin-syntax@7.2", "@tbl-yeild", "#book-sumary"),
        *("nodejs/node#12", "actions/checkout@v4", "library/redis:alpine", "docs/guides/"),
        *("i-th", "X-th", "X-ed", "k-ary"),
    ],
)
def test_a_literal_with_marks_in_it_is_one_token(token):
    assert tokenize(f"See {token}, then go.") == ("See", token, ",", "then", "go", ".")
    assert is_literal(token)


def test_an_ending_on_a_formula_is_a_literal():
    assert is_literal(tokenize("the (n+1)-st")[-1])


def test_reading_plain_text_imports_no_parser():
    parsers = {"spacy", "lxml", "pyromark", "pylatexenc"}
    code = f"import sys, emendo.documents; assert not {parsers} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
