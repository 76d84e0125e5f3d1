from documents.editing import patches_for

from emendo.documents import Part, from_parts
from emendo.text import Patch


def markup(content, interpret_as=""):
    return Part(content, markup=True, interpret_as=interpret_as)


def test_offsets_count_the_markup():
    document = from_parts(
        [markup("<p>"), Part("The "), markup("<b>"), Part("kettel"), markup("</b>"), Part(" is hot.")]
    )
    assert patches_for(document, {"kettel": "kettle"}) == [Patch(10, 16, "kettle")]


def test_only_markup_has_nothing_to_correct():
    for parts in ([], [markup("<p></p>")], [markup("`teh`", "teh")]):
        assert not [sentence for block in from_parts(parts).blocks for sentence in block.sentences]


def test_markup_is_read_as_the_client_says_and_never_patched():
    parts = [
        Part("A kettel"),
        markup("\\par", "\n\n"),
        Part("Use "),
        markup("$x$", "Dummy0"),
        markup("~", " "),
    ]
    document = from_parts([*parts, markup("`kettel`", "kettel"), Part(" or kettel.")])
    assert [block.prose for block in document.blocks] == ["A kettel", "Use X kettel or kettel."]
    assert document.apply(patches_for(document, {"kettel": "kettle"})) == (
        "A kettle\\parUse $x$~`kettel` or kettle."
    )


def test_list_items_stand_alone_and_gain_no_capital():
    document = from_parts([markup("<li>"), Part("rope"), markup("</li><li>"), Part("maps"), markup("</li>")])
    assert [block.prose for block in document.blocks] == ["rope", "maps"]
    assert patches_for(document, {"rope": "Rope", "maps": "Maps ."}) == []


def test_off_and_on_comments_in_markup():
    off, on = markup("<!-- emendo: off -->"), markup("% emendo: on\n", "\n\n")
    document = from_parts([off, Part("A kettel."), on, Part("A kettel.")])
    assert [patch.start for patch in patches_for(document, {"kettel": "kettle"})] == [44]
