import random
import subprocess
import sys
from pathlib import Path

import pytest
from scripted import Scripted

from emendo.corrector import Corrector
from emendo.corrector.labels import as_errant_edits
from emendo.corrector.messages import CATEGORIES
from emendo.corrector.plain_types import plain_type
from emendo.corrector.reasons import RULES, general_rule
from emendo.corrector.reasons.explaining import Case, explain
from emendo.edits import Edit, Proposal, diff
from emendo.extraction import annotator
from emendo.systems.lexicon import shipped_english
from emendo.text import tokenize

# These rules' findings come from a choice or from the text itself, and not from a system.
WITHOUT_A_SYSTEM = {
    "unknown-word": {},
    "spacing": {},
    "dialect": {"dialect": "gb"},
    "house-style": {"words": ["e-mail -> email"]},
}
EXAMPLES = [pytest.param(rule, *example, id=rule.id) for rule in RULES.values() for example in rule.examples]


def findings(wrong, right, **choices):
    corrector = Corrector(Scripted({" ".join(tokenize(wrong)): " ".join(tokenize(right))}), **choices)
    result = corrector.correct(wrong)
    return [*result.corrections, *result.suggestions]


@pytest.mark.parametrize(("rule", "wrong", "right"), EXAMPLES)
def test_each_example_gets_its_rule(rule, wrong, right):
    choices = WITHOUT_A_SYSTEM.get(rule.id)
    found = findings(wrong, right) if choices is None else findings(wrong, wrong, **choices)
    assert {each.rule for each in found} == {rule.id}, [each.message for each in found]


def test_every_type_has_a_general_rule():
    for category in CATEGORIES:
        assert general_rule(f"R:{category}") != "word-choice" or category in (
            "OTHER",
            "ADJ",
            "ADV",
            "CONJ",
            "NOUN",
            "VERB",
        )
    assert [general_rule(type) for type in ("M:NOUN", "U:ADV", "M:DET")] == [
        "missing-word",
        "extra-word",
        "determiner",
    ]


def reason(marked):
    """The message for a sentence with one `[wrong|right]` in it."""
    before, rest = marked.split("[")
    (wrong, right), after = rest.partition("]")[0].split("|"), rest.partition("]")[2]
    (found,) = findings(before + wrong + after, before + right + after)
    return found.message


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("Our results [is|are] clear.", "“Results” is plural, so use “are”."),
        ("The list of items [are|is] long.", "The subject, “list”, is singular, so use “is”."),
        ("He [don't|doesn't] care.", "“He” is singular, so use “doesn't”."),
        ("Tom and Ana [is|are] here.", "“Tom” and “Ana” together are plural, so use “are”."),
        ("We need tools that [works|work].", "“That” stands for “tools”, which is plural, so use “work”."),
        ("I didn't [knew|know] that.", "After “didn't”, use the base form: “know”."),
        ("Did you [saw|see] it?", "After “Did”, use the base form: “see”."),
        (
            "I came [for|to] learn English.",
            "To give a purpose, use “to” and the base form, not “for”: “to learn”.",
        ),
        (
            "We look forward to [go|going] there.",
            "In “look forward to”, “to” is a preposition, so use the -ing form: “going”.",
        ),
        ("Many [peoples|people] came.", "“People” is already plural, so it takes no -s."),
        ("We have two [cat|cats].", "After “two”, use the plural: “cats”."),
        ("It is one of my best [friend|friends].", "After “one of”, a countable noun is plural: “friends”."),
        (
            "The dog wagged [it's|its] tail.",
            "“It's” means “it is” or “it has”; “its” is the possessive, like “his”.",
        ),
        (
            "We [dont|don't] know.",
            "“Don't” is short for “do not”, and its apostrophe marks the missing letters.",
        ),
        ("She [teached|taught] us.", "“Teach” is irregular: use “taught”, not “teached”."),
        ("It is [an|a] unit.", "“Unit” starts with a consonant sound, so use “a”."),
        ("[Boat|A boat] travels slowly.", "A singular countable noun needs an article: “A boat”."),
        ("The [kettel|kettle] is hot.", "“Kettel” looks like a misspelling of “kettle”."),
        ("One is [remaing|remaining].", "“Remaing” looks like a misspelling of “remaining”."),
        (
            "It rained[, we|. We] went home.",
            "“We went home” is a sentence of its own, and a comma cannot join two: use a full stop.",
        ),
        ("We came[ ,|,] we saw.", "A comma has a space after it and none before it."),
    ],
)
def test_a_reason_gives_the_rule_and_names_its_words(marked, message):
    assert reason(marked) == message


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("The team [has|have] won.", "Use “have” here, not “has”."),  # the subject looks singular
        ("We [walk|walked] home.", "Use the past tense here: “walked”."),  # nothing says when
        ("Take the [box|boxes].", "Use the plural here: “boxes”."),
        ("Take the red[|,] and go.", "Add a comma after “red”."),
        ("It is [|a ]brand new kettle.", "Add “a” before “brand”."),  # either word may be the noun
        ("Wait, or try [the |]opening the lid.", "“The” is not needed here."),  # no noun follows
    ],
)
def test_where_no_rule_is_borne_out_it_says_only_what_changes(marked, message):
    assert reason(marked) == message


def test_a_reason_never_names_the_stand_in_for_code():
    corrector = Corrector(Scripted({"X are": "X is", "In X we": "In X , we"}))
    found = corrector.correct("So `load` are slow. In `main` we wait.", input_format="markdown").corrections
    assert [each.message for each in found] == [
        "Use “is” here, not “are”.",
        "A comma follows the opening phrase “In …”.",
    ]


WORDS = """
    the a an to of for in is are was be have has did n't 's ' - , . ? " ( I it they that which and but if than
    more will cat cats go goes going went quick quickly Monday 2 1999 ² X %s However people
"""


def test_any_edit_has_a_reason():
    rng, words = random.Random(0), WORDS.split()
    rows = [[tuple(rng.choices(words, k=rng.randrange(most))) for most in (5, 3, 3, 5)] for _ in range(1000)]
    cases = []
    for before, old, new, after in (row for row in rows if row[1] != row[2]):
        edit = Edit(len(before), len(before + old), new, "R:OTHER")
        plain_type(before + old + after, edit)
        cases.append(Case(before + old + after, [edit], [edit]))
    for rule, message in explain(cases, shipped_english().lexicon):
        assert rule in RULES
        assert "“”" not in message


def test_plain_types_are_errants():
    sources = [tokenize(wrong) for _, wrong, _ in (each.values for each in EXAMPLES)]
    edits = [diff(source, tokenize(each.values[2])) for source, each in zip(sources, EXAMPLES, strict=True)]
    pairs = [
        (type, edit.type)
        for source, typed in zip(sources, as_errant_edits(sources, edits), strict=True)
        for edit in typed
        if (type := plain_type(source, edit))
    ]
    assert len(pairs) > 40
    assert sum(plain == parsed for plain, parsed in pairs) >= 0.95 * len(pairs)


def test_plain_edits_load_no_parser():
    rules = {
        "kettel": "kettle",
        "However we": "However , we",
        "ate apple": "ate an apple",
        "tea tea": "tea",
        "i": "I",
        "a owl": "an owl",
        "stoped": "stopped",
    }
    code = f"""
import sys
from scripted import Scripted
from emendo import correct
text = "However we ate apple. The kettel stoped, and i gave a owl some tea tea."
assert len(correct(text, system=Scripted({rules!r})).to_dict()["corrections"]) == 7
assert "spacy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[1], check=True)


def test_types_and_reasons_share_one_parse(monkeypatch):
    parsed, parser = [], annotator.parser()
    monkeypatch.setattr(
        annotator, "parser", lambda: lambda sentences: parsed.extend(sentences) or parser(sentences)
    )
    corrector = Corrector(Scripted({}))
    draft = corrector.read("The ferries in this harbour is late.")
    (found,) = corrector.finish(draft, [[Proposal(Edit(5, 6, ("are",)))]]).corrections
    assert (found.type, found.message) == ("R:VERB:SVA", "The subject, “ferries”, is plural, so use “are”.")
    assert len(parsed) == 2  # the sentence and its correction
