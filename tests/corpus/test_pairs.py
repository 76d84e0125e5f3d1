import json
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo.corpus import corrected, load_gold, load_hypotheses, read_training
from emendo.corpus.pairs import split_like, split_pair
from emendo.corpus.tables import read_table
from emendo.errors import InputError
from emendo.text import split_sentences

ROWS = [["We row, and swims.", "We row, and swim."], ['"Stop" he say.', '"Stop," he says.']]
CSV = 'before,after\n"We row, and swims.","We row, and swim."\n"""Stop"" he say.","""Stop,"" he says."\n'
RECORDS = [dict(zip(("before", "after"), row, strict=True)) for row in ROWS]


def save(folder, name, text):
    (folder / name).write_bytes(text.encode())
    return folder / name


def cells(path, columns):
    return [row for _, row in read_table(path, columns)]


@pytest.mark.parametrize("columns", ["before,after", None])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("clean.csv", CSV),
        ("windows.csv", "\ufeff" + CSV.replace("\n", "\r\n").rstrip()),
        ("titled.csv", "Rowing club edits\n,\n" + CSV.replace("before,after", " Before , AFTER") + ",\n"),
        ("semicolons.csv", "sep=;\n" + CSV.replace('","', '";"').replace("e,a", "e;a")),
        ("joined.csv", CSV.replace('swim."\n', 'swim."\nbefore,after\n')),
        ("quoted.tsv", CSV.replace('","', '"\t"').replace("e,a", "e\ta")),
        ("bare.tsv", "after\tid\tbefore\n" + "".join(f"{b}\t7\t{a}\n" for a, b in ROWS)),
        ("lines.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
        ("list.json", json.dumps(RECORDS, indent=2)),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_tables_as_people_save_them(tmp_path, name, text, columns):
    assert cells(save(tmp_path, name, text), columns) == ROWS


@pytest.mark.parametrize("columns", ["1,2", None])
def test_a_table_without_a_header_keeps_its_first_row(tmp_path, columns):
    assert cells(save(tmp_path, "x.tsv", "\n".join(map("\t".join, ROWS))), columns) == ROWS


@pytest.mark.parametrize(
    ("name", "text", "columns", "message"),
    [
        ("x.csv", CSV, "before,fixed", r'x.csv:1: no column "fixed" \(found "before", "after"\)'),
        ("x.csv", CSV, "before", "BEFORE,AFTER"),
        ("x.csv", "draft,final\na,b\n", None, "x.csv:1: cannot tell which columns"),
        ("x.csv", "before,after,after\na,b,c\n", None, 'x.csv:1: 2 columns are named "after"'),
        ("x.csv", CSV + "We row, too.,We row.\n", None, "x.csv:4: has 3 fields, not 2; put quotes"),
        ("x.csv", CSV + "We row.\n", None, "x.csv:4: has 1 field, not 2"),
        ("x.csv", CSV + "We row.,\n", None, 'x.csv:4: column "after" is empty'),
        ("x.csv", CSV + '"We row.,We row.\na,b\n', None, "x.csv:4: not valid CSV"),
        ("x.csv", "", None, "x.csv: is empty"),
        ("x.jsonl", '{"before": "a", "after": "b"}\n{"before": "a"}', None, 'x.jsonl:2: "after" is missing'),
        ("x.jsonl", '{"before": "a", "after": null}', None, 'x.jsonl:1: "after" is not text'),
        ("x.jsonl", '{"before": "a", "after": "b"}\n{"before": \n', None, "x.jsonl:2: not valid JSON"),
        ("x.json", '[{"before": "a", "after": "b"},', None, "never closed"),
    ],
)
def test_bad_tables_are_named(tmp_path, name, text, columns, message):
    with pytest.raises(InputError, match=message):
        read_table(save(tmp_path, name, text), columns)


@pytest.mark.parametrize(
    ("before", "after", "rows"),
    [
        ("It rain. We left.", "It rained. We left.", ["It rain . > It rained .", "We left . > We left ."]),
        (
            "It rained. So we left. Bye.",
            "It rained, so we left. Bye.",
            ["It rained . So we left . > It rained , so we left .", "Bye . > Bye ."],
        ),
        (
            "It rained we left. Bye.",
            "It rained. We left. Bye.",
            ["It rained we left . > It rained . We left .", "Bye . > Bye ."],
        ),
        (
            "It rained. Boat sank.",
            "It rained. The boat sank.",
            ["It rained . > It rained .", "Boat sank . > The boat sank ."],
        ),
        (
            "It rain\n\nBoat sank.",
            "It rains.\n\nA boat sank.",
            ["It rain > It rains .", "Boat sank . > A boat sank ."],
        ),
    ],
)
def test_pairs_are_aligned_whole_and_then_split(before, after, rows):
    assert [" > ".join(map(" ".join, row)) for row in split_pair(before, [after])] == rows


prose = st.lists(
    st.sampled_from(["We row", "it sank", ".", ". They", "!", ",", "Oars", "\n\n"]), max_size=14
).map(" ".join)


def tokens(text):
    return [token for sentence in split_sentences(text) for token in sentence.tokens]


@given(prose, st.lists(prose, min_size=1, max_size=2))
def test_splitting_loses_and_repeats_nothing(before, after):
    sides = list(zip(*split_pair(before, after), strict=True))
    assert [list(chain(*side)) for side in sides] == [tokens(text) for text in (before, *after)]
    sources = [sentence.tokens for sentence in split_sentences(before)] or [()]
    pieces = split_like(after[0], sources)
    assert len(pieces) == len(sources) and list(chain(*pieces)) == tokens(after[0])


def test_outputs_may_be_by_sentence_by_pair_or_a_column(tmp_path):
    table = "before,after,bot\nIt rain. We left.,It rained. We left.,It rains. We left.\nHi.,Hi.,Hey.\n"
    gold = load_gold(pairs=save(tmp_path, "x.csv", table), columns="before,after")
    assert gold.documents[0] == gold.documents[1] != gold.documents[2] and not gold.has_edits
    items = [
        ["It rains .", "We left .", "Hey ."],
        ["It rains. We left.", "Hey.", ""],
        f"{tmp_path / 'x.csv'}#bot",
    ]
    by_sentence, by_pair, column = load_hypotheses(items, gold.sources)
    assert by_sentence.targets == by_pair.targets == column.targets and column.name == "bot"
    with pytest.raises(InputError, match=r"x\.csv has 2 texts \(3 sentences\)"):
        load_hypotheses([["Hey."]], gold.sources)
    assert gold.sentences[0].document == gold.documents[0]
    assert gold.sentences[0].annotations[0][0].replacement == ("rained",)


def essay(text, *changes):
    """Each change is the text before it, what it replaces, and its correction."""
    starts = [text.index(before + old) + len(before) for before, old, _ in changes]
    edits = [[start, start + len(old), new] for start, (_, old, new) in zip(starts, changes, strict=True)]
    return json.dumps({"text": text, "edits": [[0, edits]]})


def test_bea_json_keeps_the_annotators_own_edits(tmp_path):
    record = essay(
        "Dear Ana\nWe bought two oar but no boat. Because it was dear. Shop is some times shut.",
        ("Dear Ana", "", ","),
        ("two oar", "", "s"),
        ("two oar", "", ","),
        ("no boat", ". Because", " because"),
        ("was ", "dear", None),
        ("dear. ", "", "The "),
        ("dear. ", "S", "s"),
        ("some", " ", ""),
    )
    sentences = read_training(save(tmp_path, "x.json", record + '\n{"text": "Fine.", "edits": []}\n'))
    assert [" ".join(corrected(sentence, 0)) for sentence in sentences] == [
        "Dear Ana ,",
        "We bought two oars , but no boat because it was dear .",
        "The shop is sometimes shut .",
        "Fine .",
    ]
    assert [edit.type for edit in sentences[1].annotations[0]] == ["R:NOUN:NUM", "M:PUNCT", "U:PUNCT", "UNK"]
    assert [edit.type for edit in sentences[2].annotations[0]] == ["M:DET", "R:ORTH", "R:ORTH"]
    assert len({sentence.document for sentence in sentences}) == 2


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ([[0, [[2, 99, "x"]]]], "outside a text of 7 characters"),
        ([[0, [[0, 4, "x"], [2, 5, "y"]]]], "overlap"),
        ([[0, 4, "x"]], "must be"),
        (None, "must be"),
    ],
)
def test_bad_bea_json_is_named(tmp_path, edits, message):
    with pytest.raises(InputError, match=f"x.json:1: .*{message}"):
        read_training(save(tmp_path, "x.json", json.dumps({"text": "We row.", "edits": edits})))
