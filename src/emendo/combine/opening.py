"""A saved combination, opened as a system with its members running."""

from collections.abc import Callable, Collection
from contextlib import ExitStack
from pathlib import Path

from emendo.combine.combination import Combination
from emendo.combine.system import CombinedSystem
from emendo.errors import InputError
from emendo.shipped import BUILT_IN
from emendo.systems.base import System


def open_combination(path: Path, bound: Collection[str], open_member: Callable[[str], System]) -> System:
    """The combination in `path`. `open_member` opens its members, judge and screen, `bound` or built in.

    The file supplies names only. What a name runs is for Emendo or the user to say, never the file.
    """
    combination = Combination.load(path)
    screen = _screen_to_run(combination, bound)
    needed = dict.fromkeys([*combination.systems, *filter(None, [combination.judge, screen])])
    if unbound := [name for name in needed if name not in (*bound, *BUILT_IN)]:
        flags = " ".join(f"--bind {name}=SPEC" for name in unbound)
        raise InputError(f"say what runs as {', '.join(unbound)}: add {flags}", path)
    with ExitStack() as opened:
        running = {name: opened.enter_context(open_member(name)) for name in needed}
        members = {name: running[name] for name in combination.systems}
        system = CombinedSystem(
            combination,
            members,
            name=path.stem,
            judge=running[combination.judge] if combination.judge else None,
            screen=running[screen] if screen else None,
        )
        opened.pop_all()
    return system


def _screen_to_run(combination: Combination, bound: Collection[str]) -> str | None:
    """None if the user has replaced a built-in member: the screen cannot know what theirs has learned."""
    is_replaced = any(name in bound and name in BUILT_IN for name in combination.systems)
    return combination.screen[0] if combination.screen and not is_replaced else None
