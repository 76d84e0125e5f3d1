"""Which kind of document a file's name shows, and which files must be left alone."""

from pathlib import PurePath

from emendo.errors import InputError
from emendo.files import StrPath

KINDS = ("text", "markdown", "latex", "docx")

_EXTENSIONS = {
    "markdown": "md markdown mdown mkd mdx qmd rmd",
    "latex": "tex ltx latex",
    "docx": "docx",
}
_REFUSED = {
    "a PDF file": "pdf ps eps",
    "a word processor's file that is not .docx": "doc docm dot dotx odt ott rtf pages wpd",
    "a spreadsheet, table or presentation": "xls xlsx xlsm ods csv tsv parquet ppt pptx odp key numbers",
    "markup that Emendo cannot read": """html htm xhtml xml svg rst adoc asciidoc org typ rnw epub mobi eml
        msg srt vtt po pot ipynb jinja j2""",
    "source code": """py pyi pyx js mjs cjs jsx ts tsx vue svelte java kt kts scala groovy gradle c h cc cpp
        cxx hpp cu cs fs go rs rb php pl pm lua r jl m mm swift dart hs ml ex exs erl clj el lisp zig nim
        asm s f90 sh bash zsh fish ps1 bat cmd sql css scss sass less mk cmake proto tf sty cls bst dtx diff
        patch""",
    "data or settings": """json jsonl ndjson yaml yml toml ini cfg conf env properties lock plist bib bbl
        aux m2 pem crt db sqlite""",
    "a picture, sound or video": """png jpg jpeg gif webp bmp tif tiff ico heic mp3 wav flac ogg mp4 mov mkv
        webm""",
    "an archive or a program": """zip gz tgz bz2 xz zst 7z rar tar jar whl exe dll so dylib o a pyc class
        wasm bin safetensors npy npz pkl pt ttf otf woff woff2""",
}
_REFUSED_NAMES = {
    "source code": """makefile gnumakefile dockerfile containerfile jenkinsfile gemfile rakefile
        cmakelists.txt""",
    "data or settings": """requirements.txt constraints.txt robots.txt go.mod go.sum .env .gitignore
        .gitattributes .gitmodules .editorconfig .dockerignore .bashrc .zshrc""",
}


def _inverted(table: dict[str, str]) -> dict[str, str]:
    return {name: value for value, names in table.items() for name in names.split()}


_KIND, _REFUSAL, _NAME_REFUSAL = map(_inverted, (_EXTENSIONS, _REFUSED, _REFUSED_NAMES))


def kind_of(path: StrPath) -> str:
    """The kind that a file's extension shows, `text` if it shows none. Types we would damage are refused."""
    name = PurePath(path).name.lower()
    extension = PurePath(name).suffix[1:]
    if what := _NAME_REFUSAL.get(name) or _REFUSAL.get(extension):
        raise InputError(f"is {what}; Emendo corrects plain text, Markdown, LaTeX and .docx", path)
    return _KIND.get(extension, "text")
