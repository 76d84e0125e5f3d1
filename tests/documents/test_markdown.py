import pyromark
import pytest
from documents.editing import corrected, sentences, vandalised

from emendo import documents

# Every "teh" must survive, and every other word is prose.
PAGE = """---
teh: teh
---
# Word *word* {#teh}

Word `teh` word [word](teh "teh") word $teh$ word <b class="teh">word</b> <code>teh</code> word.
Word ![teh](teh) [teh] [teh][] [word][teh] [[teh]] <http://teh.org> http://teh.org/a_b_c ~~teh~~ word[^teh] é.

```teh
teh
```

    teh

> Word word
> word &amp; word \\* word [@teh].

> [!NOTE]
> Word.

::: teh
- [ ] Word
  - word

| Word | word |
|------|:----:|
| `teh` | word |

<div class="teh>" teh>
Word <b>word</b> &amp; <code>teh</code> word<!-- teh -->
<script>teh < teh</script><pre>teh</pre>
</div> word

$$
teh
$$

<!-- teh -->

[^teh]: Word word.

[teh]: teh
"""


@pytest.mark.parametrize(
    "text", [PAGE, PAGE.replace("\n", "\r\n"), PAGE.replace("\n", "\r"), "\ufeff" + PAGE, PAGE.rstrip()]
)
def test_all_prose_and_only_prose_can_change(text):
    document = documents.parse(text, "markdown")
    expected = text.replace("Word", "Z").replace("word", "Z").replace("é", "Z")
    assert document.apply(vandalised(document)) == expected


def test_markup_is_hidden_and_code_counts_as_a_word():
    text = "Run `x` on **the\nbig** [file](u).[^1] It’s 🚲 done  \nNext line\n\n[^1]: A note."
    assert sentences(text, "markdown") == ["Run X on the big file .", "It 's done", "Next line", "A note ."]


@pytest.mark.parametrize(
    ("text", "rules", "expected"),
    [
        ("The **kettel** is hot.", {"kettel": "kettle"}, "The **kettle** is hot."),
        ("**Yes** we can.", {"Yes": "Yes ,"}, "**Yes**, we can."),
        ("Open [file](u) now.", {"file": "the file"}, "Open the [file](u) now."),
        ("We **go to** home.", {"to": ""}, "We **go** home."),
        ("> We open\n> file now.", {"file": "the file"}, "> We open\n> the file now."),
        ("> We go to\n> home now.", {"to": ""}, "> We go\n> home now."),
        ("> We go\n> to home now.", {"to": ""}, "> We go\n> home now."),
        ("Fish &amp; chip are good.", {"chip": "chips"}, "Fish &amp; chips are good."),
        ("Hello , *world*.", {}, "Hello, *world*."),
        ("# The kettel\n- a kettel\n", {"kettel": "kettle ."}, "# The kettle\n- a kettle\n"),
    ],
)
def test_patches_keep_the_markup(text, rules, expected):
    assert corrected(text, rules, "markdown") == expected


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("We *go* **to** home.", {"to": ""}),
        ("It is every**day** work, every **day**.", {"everyday": "daily", "every day": "everyday"}),
        ("One thing\n, rain.", {",": "-"}),
        ("It is big.", {"big": "* big *"}),
        (
            "| one two three four five six seven eight nine ten eleven twelve more |\n|-|\n",
            {"more": "more ."},
        ),
        (
            "Once you have done all of the steps and saved your work, just run\n\n    x\n\nand wait.",
            {"run": "run .", "and wait": "And wait"},
        ),
    ],
)
def test_edits_that_would_harm_the_markup_are_dropped(text, rules):
    assert corrected(text, rules, "markdown") == text


def test_replacing_every_word_keeps_the_structure():
    document = documents.parse(PAGE, "markdown")
    before, after = (
        [event for event in pyromark.events(text) if "Start" in event and "Link" not in str(event)]
        for text in (PAGE, document.apply(vandalised(document)))
    )
    assert before == after


@pytest.mark.parametrize("kind", ["text", "markdown"])
@pytest.mark.parametrize(
    "text",
    [
        "A kettel.\n\n<!-- emendo: off -->\n\nA KEEP ,here.\n\n# KEEP\n\n<!-- emendo: on -->\n\nA kettel.\n",
        "A kettel.\r\n<!-- emendo: off -->\r\nA KEEP.\r\n<!--emendo:on-->\r\nA kettel.",
        "A kettel <!-- emendo: off -->or KEEP<!-- emendo: on --> or kettel.",
        "A kettel.\n\n<!-- Emendo: OFF -->\nA KEEP.",
        "Write `<!-- emendo: off -->` for a kettel.\n\n```\n<!-- emendo: off -->\n```\n\nA kettel.",
    ],
)
def test_off_and_on_comments(text, kind):
    result = corrected(text.replace("KEEP", "kettel"), {"kettel": "kettle"}, kind)
    assert result == text.replace("kettel", "kettle").replace("KEEP", "kettel")
