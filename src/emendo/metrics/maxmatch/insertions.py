"""Which arc a gold insertion rewards, when several at its position would match it."""

from collections.abc import Iterator, Sequence

Span = tuple[int, int]  # of the hypothesis


def examine(arcs: Sequence[Span], accepted: Sequence[set[Span]]) -> Iterator[tuple[Span, bool]]:
    """Go through one position's sorted insertion arcs as the official scorer does, telling hit from miss.

    It works from both ends in turn. `accepted` holds the arcs that each gold insertion there would take.
    """
    wanted = set().union(*accepted)
    unused = range(len(accepted))
    front, back, at_front = 0, len(arcs) - 1, True
    while front <= back:
        at_front = at_front or front == back
        if at_front:
            arc, front = arcs[front], front + 1
        else:
            arc, back = arcs[back], back - 1
        hits = [index for index in unused if arc in accepted[index]] if arc in wanted else ()
        yield arc, bool(hits)
        if not hits:
            at_front = not at_front
        elif at_front:
            unused = range(hits[0] + 1, unused.stop)
            while front < len(arcs) and arcs[front][0] != arc[1]:
                yield arcs[front], False
                front += 1
        else:
            unused = range(unused.start, hits[-1])
            while back >= 0 and arcs[back][1] != arc[0]:
                yield arcs[back], False
                back -= 1
