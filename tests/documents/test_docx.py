import io
import zipfile

import docx
import pytest
from documents.editing import patches_for, vandalised
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from emendo import documents
from emendo.documents.docx import package
from emendo.errors import InputError

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = f'xmlns:w="{W}" xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
BY_ANN = 'w:author="Ann" w:date="2020-01-01T00:00:00Z"'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content):
    return f"<w:p>{''.join(content)}</w:p>"


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


def word_file(body, **parts):
    def links(targets):
        items = "".join(
            f'<Relationship Id="{k}" Type="{OFFICE}/{k}" Target="{t}"/>' for k, t in targets.items()
        )
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{items}</Relationships>'

    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="application/vnd.openxmlformats-officedocument.'
        f'wordprocessingml.{name.replace("document", "document.main")}+xml"/>'
        for name in ("document", *parts)
    )
    files = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="png" ContentType="image/png"/>{types}</Types>',
        "_rels/.rels": links({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": links({name: f"{name}.xml" for name in parts}),
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
        "word/media/a.png": "picture",
    } | {f"word/{name}.xml": f"<w:{name} {NAMESPACES}>{xml}</w:{name}>" for name, xml in parts.items()}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def opened(data):
    (document,) = documents.read(io.BytesIO(data), "docx", name="a.docx")
    return document


def find(data, path, part="document"):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read(f"word/{part}.xml")).xpath(
        path, namespaces={"w": W}
    )


def rejected(data, part="document"):
    """Each character and other mark of a run, with its formatting and revisions, once ours are rejected."""
    marks = []
    for item in find(data, "//w:r[not(ancestor::w:ins[@w:author='Emendo'])]/*[not(self::w:rPr)]", part):
        look = [element.tag for element in item.getparent().iterfind("{*}rPr//*")]
        around = [(a.tag, a.get(f"{{{W}}}author")) for a in item.iterancestors()]
        marks += [(c, look, [a for a in around if a[1] != "Emendo"]) for c in item.text or [item.tag]]
    return marks


ESSAY = word_file(
    paragraph('<w:pPr><w:pStyle w:val="berschrift1"/></w:pPr>', run("the kettel"))
    + paragraph(
        '<w:commentRangeStart w:id="1"/>',
        run("Yes", "<w:b/>"),
        run(" the ket"),
        '<w:bookmarkStart w:id="2" w:name="a"/><w:bookmarkEnd w:id="2"/>',
        run("tel"),
        '<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r>',
        f'<w:del w:id="3" {BY_ANN}><w:r><w:delText> kettel</w:delText></w:r></w:del>',
        f'<w:ins w:id="4" {BY_ANN}>{run(" dont boil the the water")}</w:ins>',
        run(" ,sadly.", f'<w:i/><w:rPrChange w:id="5" {BY_ANN}><w:rPr/></w:rPrChange>'),
        '<w:r><w:footnoteReference w:id="1"/><w:t>A kettel</w:t><w:tab/><w:t>sings.</w:t></w:r>',
    )
    + "<w:tbl><w:tblGrid><w:gridCol w:w='4000'/></w:tblGrid><w:tr><w:tc>"
    + paragraph(f'<w:hyperlink w:anchor="a">{run("a kettel")}</w:hyperlink>')
    + "</w:tc></w:tr></w:tbl>"
    + paragraph(),
    footnotes=f'<w:footnote w:id="1">{paragraph(run("One kettel."))}</w:footnote>',
    comments=f'<w:comment w:id="1" {BY_ANN}>{paragraph(run("My kettel."))}</w:comment>',
    styles='<w:style w:type="paragraph" w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>',
)
RULES = {
    "the kettel $": "the kettel . $",
    "kettel": "kettle",
    "Yes": "Yes ,",
    "do nt": "does n't",
    "the the": "the",
}


def test_accepting_gives_the_correction_and_rejecting_the_original():
    document = opened(ESSAY)
    result = document.render(patches_for(document, RULES))
    assert opened(result).text == (
        "the kettle\nYes, the kettle doesn’t boil the water, sadly.A kettle\tsings.\n"
        "a kettle\n\nOne kettle.\n"
    )
    for part in ("document", "footnotes"):
        assert rejected(result, part) == rejected(ESSAY, part)
    assert not find(result, "//w:ins//w:ins | //w:del//w:t | //w:delText[not(ancestor::w:del)] | //w:t[.='']")
    ids = find(result, "(//w:ins | //w:del | //w:rPrChange | //w:bookmarkStart)/@w:id")
    assert len(ids) == len(set(ids))


def test_other_parts_are_copied_and_no_patches_change_nothing():
    document = opened(ESSAY)
    before, after = (
        zipfile.ZipFile(io.BytesIO(d)) for d in (ESSAY, document.render(patches_for(document, RULES)))
    )
    assert before.namelist() == after.namelist()
    changed = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert changed == ["word/document.xml", "word/footnotes.xml"]
    assert document.render([]) == ESSAY


def test_new_text_takes_the_look_of_what_it_replaces():
    document = opened(
        word_file(
            paragraph(
                run("Yes", "<w:b/>"), run(" a "), run("k", "<w:b/>"), run("ettel "), run("sing", "<w:i/>")
            )
        )
    )
    result = document.render(patches_for(document, {"Yes": "Yes ,", "kettel": "kettle", "sing": "sings"}))
    runs = find(result, "//w:ins/w:r")
    assert [(r[-1].text, [etree.QName(p).localname for p in r[0]]) for r in runs] == [
        (",", []),
        ("le", []),
        ("s", ["i"]),
    ]


@pytest.mark.parametrize(
    "data", [ESSAY, word_file(paragraph(run("A kettel.")))], ids=["has comments", "has none"]
)
def test_reasons_become_comments(data):
    document = opened(data)
    patches = patches_for(document, RULES)
    reasons = [f"Reason <{index}> & more" for index in range(len(patches))]
    result = document.render(patches, comments=reasons)
    comments = {comment.text: comment.author for comment in docx.Document(io.BytesIO(result)).comments}
    if data is ESSAY:
        reasons.pop()  # the footnote's, with which LibreOffice would not open the file
    assert comments == dict.fromkeys(reasons, "Emendo") | ({"My kettel.": "Ann"} if data is ESSAY else {})
    anchors = [
        find(result, f"//w:{name}/@w:id")
        for name in ("commentRangeStart", "commentRangeEnd", "commentReference")
    ]
    assert sorted(anchors[0]) == sorted(anchors[1]) == sorted(anchors[2])
    assert opened(result).text == document.apply(patches)


def test_fields_code_maths_and_hidden_text_are_not_prose():
    content = [
        field("REF teh", "teh"),
        field("CITATION", "(teh 2020)"),
        f'<w:fldSimple w:instr="TITLE">{run("teh")}</w:fldSimple>',
        "<m:oMath><m:r><m:t>teh</m:t></m:r></m:oMath>",
        run("teh", '<w:rFonts w:ascii="Consolas"/>'),
        run("teh", '<w:rStyle w:val="VerbatimChar"/>'),
        run("teh", "<w:vanish/>"),
        run("teh", "<w:noProof/>"),
        f"<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr><w:sdtContent>{run('teh')}</w:sdtContent></w:sdt>",
        run("http://teh.org"),
    ]
    body = paragraph(*(run(" word ") + item for item in content))
    body += paragraph('<w:pPr><w:pStyle w:val="TOC1"/></w:pPr>', run("teh"))
    body += paragraph('<w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>', run("teh"))
    body += paragraph(run("&lt;!-- emendo: off --&gt;")) + paragraph(run("teh"))
    document = opened(word_file(body))
    assert opened(document.render(vandalised(document))).text == document.text.replace("word", "Z")


def test_a_document_written_by_another_program():
    original = docx.Document()
    original.add_heading("a kettel")
    original.add_paragraph("the kettel", style="List Bullet")
    original.sections[0].header.paragraphs[0].text = "My kettel"
    original.save(buffer := io.BytesIO())
    document = opened(buffer.getvalue())
    patches = patches_for(document, {"kettel": "kettle ."})
    result = document.render(patches, comments=["Spelling"] * 3)
    assert opened(result).text == "a kettle\nthe kettle\nMy kettle\n"
    assert len(docx.Document(io.BytesIO(result)).comments) == 2  # Word allows none in a header


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(1, 9), st.sampled_from(["", "<w:b/>"]), st.booleans()), max_size=12))
def test_any_division_into_runs_gives_the_same_text(cuts):
    text, runs = "Yes the the kettel dont boil ,sadly.", []
    for number, (length, look, tracked) in enumerate([*cuts, (99, "", False)]):
        piece, text = run(text[:length], look), text[length:]
        runs.append(f'<w:ins w:id="{number}" {BY_ANN}>{piece}</w:ins>' if tracked else piece)
    data = word_file(paragraph(*runs))
    document = opened(data)
    result = document.render(patches_for(document, RULES))
    assert opened(result).text == "Yes, the kettle doesn’t boil, sadly.\n"
    assert rejected(result) == rejected(data)


def zipped(name, content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (ESSAY[: len(ESSAY) // 2], "not a Word document"),
        (zipped("a.txt", "text"), "not a Word document"),
        (word_file("<w:p>"), "not a Word document"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "has a password"),
        (
            zipped("_rels/.rels", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'),
            "not a Word document: it declares a DTD",
        ),
    ],
    ids=["cut short", "another zip", "bad XML", "password", "entities"],
)
def test_bad_files_are_refused(data, message):
    with pytest.raises(InputError, match=f"a.docx: {message}"):
        opened(data)


def test_a_file_that_would_unpack_to_gigabytes_is_refused_unread():
    size = ESSAY.rindex(b"PK\x01\x02") + 24  # the unpacked size in the last entry of the zip's directory
    with pytest.raises(InputError, match="unpacks to more than 500 MB"):
        opened(ESSAY[:size] + (3 * 10**9).to_bytes(4, "little") + ESSAY[size + 4 :])


def test_too_much_xml_is_refused(monkeypatch):
    monkeypatch.setattr(package, "MAX_XML", 1000)
    with pytest.raises(InputError, match="MB of text and formatting"):
        opened(ESSAY)


def test_an_xml_comment_inside_a_text_hides_none_of_it():
    document = opened(word_file(paragraph(run("A ket<!-- note -->tel <?mark?>sings."))))
    assert opened(document.render(patches_for(document, RULES))).text == "A kettle sings.\n"
