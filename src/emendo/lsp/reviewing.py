"""Checking one version of a document in short steps, from the place of its last edit outwards."""

from collections.abc import Iterator

from emendo.checking.paragraphs import ChangedParagraphs
from emendo.corrector import Correction, Draft, Finding, Suggestion
from emendo.corrector.exclusions import is_excluded
from emendo.corrector.output import in_groups
from emendo.lsp.buffers import Buffer
from emendo.lsp.head_start import edited_sentences, head_start
from emendo.lsp.projects import Project, Projects
from emendo.lsp.review import Group, Review


def reviews(buffer: Buffer, projects: Projects, earlier: Review | None) -> Iterator[Review]:
    """A fuller review after each step. The last leaves nothing unchecked, and has what `check` reports."""
    if buffer.kind is None:
        yield Review(buffer)
        return
    project = projects.of(buffer.path)
    if buffer.path and is_excluded(buffer.path, project.settings.exclude):
        yield Review(buffer)
        return
    checker = projects.checker(project.settings)
    service = checker.service
    may_guess = project.settings.threads != 1 and not service.corrector.system.remote  # which may be paid for
    with head_start(service, edited_sentences(earlier, buffer) if may_guess else []):
        documents = [service.narrowed(each) for each in buffer.read(service.macros)]
        choices, others = service.corrector.choices, projects.others_of(buffer.path)
        parts = {
            each.offset: ChangedParagraphs(each, checker.paragraphs, choices, suggestions=True, others=others)
            for each in documents
        }
    groups = {}

    def review(*changed: int) -> Review:
        for offset in parts:
            if offset in changed or offset not in groups:
                groups[offset] = _groups(parts[offset], offset, buffer, project)
        unchecked = [(at + start, at + end) for at, part in parts.items() for start, end in part.unchecked]
        return Review(buffer, [group for own in groups.values() for group in own], unchecked, documents[0])

    near = buffer.last_edit
    for document in sorted(
        documents, key=lambda each: max(each.offset - near, near - each.offset - len(each.text))
    ):
        part = parts[document.offset]
        for draft in part.slices(near - document.offset):
            part.add(draft, service.correct_draft(draft))
            yield review(document.offset)
    if not groups:
        yield review()


def _groups(part: ChangedParagraphs, offset: int, buffer: Buffer, project: Project) -> list[Group]:
    excerpt, found = part.excerpt()
    groups = []
    for kind in (Correction, Suggestion):
        findings: list[Finding] = [each for each in found if isinstance(each, kind)]
        if project.baseline and buffer.path and project.baseline.entries(buffer.path):
            findings = project.baseline.unaccepted(buffer.path, Draft(excerpt), findings)
        groups += [Group(own, excerpt, offset) for own in in_groups(findings)]
    return sorted(groups, key=lambda group: group.span)
