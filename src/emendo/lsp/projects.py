"""What checks the documents in each folder. Folders share what they can, so that no model loads twice."""

import sys
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from emendo.checking import CheckingService
from emendo.checking.baseline import FILE_NAME, Baseline, baseline_path
from emendo.checking.cache import Cache
from emendo.checking.memos import clear_memos
from emendo.checking.paragraphs import Paragraph
from emendo.checking.project import Projects as ProjectWords
from emendo.checking.warming import warm_up
from emendo.corrector import Corrector
from emendo.corrector.document_words import OtherFiles
from emendo.corrector.settings import Settings, user_settings_path
from emendo.errors import InputError
from emendo.lsp.settings import SettingsReader, Watcher
from emendo.lsp.status import Status
from emendo.systems.base import System
from emendo.systems.specs import open_system

_LOOKED_FOR = ("emendo.toml", "pyproject.toml", FILE_NAME)  # in a document's folder, and in each above it
_CHARACTERS_FOR_FINDING = 5  # of open text, for each finding or sentence that is cached
_CHARACTERS_FOR_SENTENCE = (
    30  # the same for each sentence whose proposals are cached, or corrected form of it
)
_MOST_GROWTH = 100_000  # blocks of memory, about 7 MB, that remembered words and sentences may gain
_FRESH = 60.0  # seconds for which no other program is taken to have changed a project's files


class Project(NamedTuple):
    settings: Settings
    baseline: Baseline | None  # None for a document that has no file yet, or is isolated


@dataclass(frozen=True)
class Checker:
    """A service, and the paragraphs that it has checked."""

    service: CheckingService
    paragraphs: Cache[Paragraph]


class Projects:
    """For one thread. A document with no file has the settings of the workspace's folder, `root`."""

    def __init__(self, reader: SettingsReader, root: Path | None, status: Status) -> None:
        self._reader, self._root, self._status = reader, root, status
        self.open_characters = 0
        self._watcher = Watcher()
        self._projects: dict[Path | None, Project] = {}  # by folder
        self._checkers: dict[str, Checker] = {}  # by their options
        self._systems: dict[str, System] = {}
        self._cold: list[System] = []
        self._last_checked: Path | None = None
        self._blocks = 0  # of memory in use, after a system was last loaded or made to forget
        self._forget_words()

    def of(self, path: Path | None) -> Project:
        folder = path and path.parent
        if folder not in self._projects:
            try:
                self._projects[folder] = self._read(path)
            except InputError as error:
                if error.path:
                    self._watcher.watch(Path(error.path))
                raise
        return self._projects[folder]

    def checker(self, settings: Settings) -> Checker:
        key = self._key(settings)
        if key not in self._checkers:
            options = settings.options()
            options["system"] = self._system(settings)
            corrector = Corrector(**options)
            paragraphs = Cache[Paragraph](0, lambda paragraph: paragraph.size)
            self._checkers[key] = Checker(CheckingService(corrector), paragraphs)
        # Sized by what is open, so that a book fits and the drafts of a letter do not pile up.
        checker = self._checkers[key]
        checker.paragraphs.resize(1000 + self.open_characters // _CHARACTERS_FOR_FINDING)
        checker.service.resize(200 + self.open_characters // _CHARACTERS_FOR_SENTENCE)
        return checker

    def others_of(self, path: Path | None) -> OtherFiles | None:
        """The rest of a file's project. That is slow to read, so only turning to another file renews it."""
        if path != self._last_checked and time.monotonic() >= self._fresh_until:
            self._forget_words()
        self._last_checked = path
        return self._words.others_of(path)

    def note_saved(self) -> None:
        """Any thread may say that a file was saved."""
        self._fresh_until = 0.0

    def forget_if_changed(self) -> bool:
        """Whether some settings, word list or baseline has changed, and so will be read again."""
        if changed := self._watcher.has_changed():
            self._watcher, self._projects = Watcher(), {}
            self._forget_words()
        return changed

    def tidy(self) -> None:
        """Close what no folder's settings call for, load what the rest will need, and free memory."""
        wanted = {self._key(project.settings) for project in self._projects.values()}
        self._checkers = {key: each for key, each in self._checkers.items() if key in wanted}
        used = [each.service.corrector.system for each in self._checkers.values()]
        for key in [key for key, system in self._systems.items() if used and system not in used]:
            self._systems.pop(key).close()
        while self._cold:
            if (system := self._cold.pop()) in used:
                warm_up(system)
                self._blocks = sys.getallocatedblocks()
        if sys.getallocatedblocks() > self._blocks + _MOST_GROWTH:
            clear_memos()
            for system in self._systems.values():
                system.forget()
            self._blocks = sys.getallocatedblocks()

    def close(self) -> None:
        while self._systems:
            self._systems.popitem()[1].close()

    def _forget_words(self) -> None:
        settings = cache(lambda folder: self._reader.read(folder)[0])
        self._words = ProjectWords(settings, isolated=self._reader.isolated)
        self._fresh_until = time.monotonic() + _FRESH

    def _read(self, path: Path | None) -> Project:
        folder = path.parent if path else self._root
        for each in (folder.resolve(), *folder.resolve().parents) if folder else ():
            for name in _LOOKED_FOR:
                self._watcher.watch(each / name)
        self._watcher.watch(user_settings_path())
        settings, refused = self._reader.read(folder)
        for file in settings.read_from:
            self._watcher.watch(file)
        if refused:
            self._status.say_once(
                f"This project is not trusted, so its own system {refused[0]} is not loaded. "
                "To use it, trust the workspace, or set the server's trustProjects option."
            )
        if path is None or self._reader.isolated:
            return Project(settings, None)
        self._watcher.watch(baseline := baseline_path(path, settings))
        return Project(settings, Baseline(baseline))

    def _key(self, settings: Settings) -> str:
        stamps = [self._watcher.watch(each) for each in settings.words if isinstance(each, Path)]
        return repr((settings.options(), stamps))

    def _system(self, settings: Settings) -> System:
        spec = settings.system or "default"
        key = repr((spec, settings.bind, settings.threads))
        if key not in self._systems:
            self._status.show("Loading")
            self._systems[key] = open_system(spec, bind=settings.bind, threads=settings.threads)
            self._cold.append(self._systems[key])
        return self._systems[key]
