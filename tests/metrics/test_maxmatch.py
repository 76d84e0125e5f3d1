import random
from collections import defaultdict
from itertools import product

import pytest

from emendo.edits import Annotated, Edit, apply_edits, diff
from emendo.errors import InputError
from emendo.metrics.maxmatch import MaxMatch, listed
from emendo.metrics.maxmatch.dense import DenseLattice
from emendo.metrics.maxmatch.lattice import Lattice, bits


def edit(start, end, text):
    first, *others = (tuple(choice.split()) for choice in text.split("||"))
    return Edit(start, end, first, alternatives=tuple(others))


def counts(source, target, *gold, **options):
    sentence = Annotated(tuple(source.split()), {0: tuple(edit(*each) for each in gold)})
    return MaxMatch([sentence], **options).count([tuple(target.split())]).total


def plain_steps(source, target, change):
    """Every step on a cheapest path, from the full Levenshtein table."""
    cost, arriving = {(0, 0): 0}, {(0, 0): []}
    for i, j in list(product(range(len(source) + 1), range(len(target) + 1)))[1:]:
        ways = {node: cost[node] + 1 for node in ((i - 1, j), (i, j - 1)) if node in cost}
        if i and j:
            ways[i - 1, j - 1] = cost[i - 1, j - 1] + change * (source[i - 1] != target[j - 1])
        cost[i, j] = min(ways.values())
        arriving[i, j] = [node for node in ways if ways[node] == cost[i, j]]
    steps, wanted = [], {(len(source), len(target))}
    for node in sorted(cost, reverse=True):
        if node in wanted:
            steps += [(before, node) for before in arriving[node]]
            wanted.update(arriving[node])
    return steps


def plain_edits(source, target, gold, max_unchanged):
    """The official scorer's method: the transitive closure, weights and Bellman-Ford."""
    arcs = sorted(plain_steps(source, target, 1) + plain_steps(source, target, 2))
    nodes = sorted({node for arc in arcs for node in arc})
    length = dict.fromkeys(arcs, 1)
    kept = {(a, b): int(b == (a[0] + 1, a[1] + 1) and source[a[0]] == target[a[1]]) for a, b in arcs}
    for k, a, b in product(nodes, repeat=3):
        if (a, k) in length and (k, b) in length:
            joined = length[a, k] + length[k, b], kept[a, k] + kept[k, b]
            if joined[0] < length.get((a, b), 1000) and joined[1] <= max_unchanged:
                length[a, b], kept[a, b] = joined
                arcs.append((a, b))
    for arc in arcs:  # removing while iterating skips the next arc, as it does there
        if 1 < length[arc] == kept[arc]:
            arcs.remove(arc)

    def as_edit(arc):
        return Edit(arc[0][0], arc[1][0], target[arc[0][1] : arc[1][1]])

    weight, by_span = dict(length), defaultdict(list)
    for arc in sorted(arcs):
        by_span[arc[0][0], arc[1][0]].append(arc)
    for (start, end), group in by_span.items():
        wanted = [each for each in gold if (each.start, each.end) == (start, end)]
        if start < end:
            for arc in group:
                if any(matches(as_edit(arc), each) for each in wanted):
                    weight[arc] = -len(arcs)
                elif kept[arc] < length[arc]:
                    weight[arc] += 0.001
            continue
        place = {1: 0, -1: len(group) - 1}  # by direction of travel
        current = 0
        while place[1] <= place[-1]:
            way = 1 if current == place[1] else -1
            arc = group[current]
            place[way] += way
            hit = next((n for n, each in enumerate(wanted[::way]) if matches(as_edit(arc), each)), None)
            if hit is None:
                weight[arc] += 0.001
                current = place[-way]
                continue
            weight[arc] = -len(arcs)
            wanted = wanted[::way][hit + 1 :][::way]
            while 0 <= place[way] < len(group) and group[place[way]][::way][0] != arc[::way][1]:
                weight[group[place[way]]] += 0.001
                place[way] += way
            current = place[way]

    distance, previous = dict.fromkeys(nodes, float("inf")) | {(0, 0): 0}, {}
    for _, (a, b) in product(nodes, arcs):
        if distance[a] + weight[a, b] < distance[b]:
            distance[b], previous[b] = distance[a] + weight[a, b], a
    path, node = [], (len(source), len(target))
    while node in previous:
        path.insert(0, (previous[node], node))
        node = previous[node]
    return [as_edit(arc) for arc in path if kept[arc] < length[arc]]


def matches(proposed, wanted):
    return any(
        proposed == Edit(wanted.start, wanted.end, r) for r in (wanted.replacement, *wanted.alternatives)
    )


def random_case(rng, words="abcd", longest=7):
    def phrase(most):
        return tuple(rng.choices(words, k=rng.randint(0, most)))

    source, gold = phrase(longest), []
    for start in sorted(rng.choices(range(len(source) + 1), k=rng.randint(0, 4))):
        end = min(len(source), start + rng.choice([0, 0, 1, 1, 2, 3]))
        gold.append(Edit(start, end, phrase(2), alternatives=(phrase(2),) * (rng.random() < 0.2)))
    near = apply_edits(source, [each for each in gold if rng.random() < 0.7])
    cut = rng.randint(0, len(near))
    return source, rng.choice([phrase(longest), near[:cut] + phrase(2) + near[cut + 1 :]]), gold


def test_the_lattice_holds_every_step_of_every_cheapest_path():
    rng = random.Random(0)
    for _ in range(300):
        source, target, _ = random_case(rng, longest=rng.choice([5, 20]))
        for change, rows in enumerate(Lattice(source, target).halves, 1):
            found = {
                ((i - di, j - dj), (i, j))
                for i, row in enumerate(rows)
                for (di, dj), mask in zip(((1, 1), (1, 0), (0, 1)), row, strict=True)
                for j in bits(mask)
            }
            assert found == set(plain_steps(source, target, change))


@pytest.mark.parametrize("max_unchanged", [0, 2, 3])
def test_the_edits_are_those_of_the_official_method(max_unchanged):
    rng = random.Random(max_unchanged)
    for _ in range(400):
        source, target, gold = random_case(rng)
        found = listed.ListedArcs(Lattice(source, target), max_unchanged).best_edits(gold)
        assert found == plain_edits(source, target, gold, max_unchanged), (source, target, gold)


@pytest.mark.parametrize("max_unchanged", [0, 2])
def test_the_dynamic_program_differs_from_the_official_method_only_in_rare_ties(max_unchanged):
    rng = random.Random(1)
    different = 0
    for _ in range(400):
        source, target, gold = random_case(rng, words="abcdefgh", longest=10)
        lattice = Lattice(source, target)
        found = DenseLattice(lattice, max_unchanged).best_edits(gold)
        official = listed.ListedArcs(lattice, max_unchanged).best_edits(gold)
        assert apply_edits(source, found) == target
        ours, theirs = (
            (len(path), sum(matches(*pair) for pair in product(path, gold))) for path in (found, official)
        )
        different += ours != theirs
    assert different <= 4


@pytest.fixture(params=["listed", "dense"])
def either_method(request, monkeypatch):
    if request.param == "dense":
        monkeypatch.setattr(listed, "MAX_ARCS", -1)


@pytest.mark.parametrize(
    ("source", "target", "gold", "options", "expected"),
    [
        ("He have cat .", "He has a cat .", [(1, 2, "has"), (2, 2, "a")], {}, (2, 0, 0)),
        ("He have cat .", "He has a cat .", [(1, 3, "has a cat")], {}, (1, 0, 0)),
        ("He have cat .", "He had cat .", [(1, 2, "has||had")], {}, (1, 0, 0)),
        ("He has the cats .", "He has cats .", [(2, 3, "some||")], {}, (1, 0, 0)),
        ("He have cat .", "He have cat .", [(1, 2, "has")], {}, (0, 0, 1)),
        ("He have cat .", "", [(1, 2, "has")], {}, (0, 1, 1)),
        ("", "Hello", [(0, 0, "Hello")], {}, (1, 0, 0)),
        ("a b c d", "x b c y", [], {}, (0, 1, 0)),
        ("a b c d", "x b c y", [], {"max_unchanged": 1}, (0, 2, 0)),
        ("a b c d e", "x b c d y", [], {}, (0, 2, 0)),
        ("a b c d e", "x b c d y", [], {"max_unchanged": 1000}, (0, 1, 0)),
        ("we row up stream", "we row Upstream", [], {}, (0, 1, 0)),
        ("we row up stream", "we row Upstream", [], {"ignore_whitespace_casing": True}, (0, 0, 0)),
        ("we row", "We row", [(0, 1, "We")], {"ignore_whitespace_casing": True}, (0, 0, 1)),
        ("a b c", "x b y", [(2, 3, "y"), (0, 1, "x")], {}, (1, 1, 1)),  # gold out of order: an official quirk
    ],
)
def test_counts(either_method, source, target, gold, options, expected):
    assert counts(source, target, *gold, **options) == expected


def test_the_annotator_is_chosen_by_the_running_totals():
    source, target = tuple("abcdefghij"), tuple("xbcdefghij")
    demanding = (edit(0, 1, "x"), *(edit(n, n + 1, "y") for n in range(1, 10)))
    torn = Annotated(source, {0: demanding, 1: ()})
    right = Annotated(source, {0: (edit(0, 1, "x"),)})
    assert MaxMatch([torn, right, right]).count([target] * 3).annotators == [0, 0, 0]
    assert MaxMatch([right, right, torn]).count([target] * 3).annotators == [0, 0, 1]


def test_a_tie_goes_to_the_lower_id():
    assert MaxMatch([Annotated(("a",), {3: (), 1: ()})]).count([("b",)]).annotators == [1]


def test_a_looping_output_is_answered():
    target = "The lamp" + " It is bright ." * 60
    assert counts("The lamp is bright .", target) == (0, 1, 0)
    assert counts("The lamp is bright .", target, (2, 2, "It")) == (1, 1, 0)


@pytest.mark.parametrize(("before", "after"), [(60, 60), (300, 300), (300, 200)])
def test_a_full_rewrite_is_answered(before, after):
    source, target = (
        " ".join(f"{letter}{n}" for n in range(size)) for letter, size in (("s", before), ("t", after))
    )
    assert counts(source, target, (10, 11, "t12"), (20, 20, "t30"), (40, 41, "z")) == (2, 3, 1)


def test_a_long_line_with_scattered_edits():
    source = tuple(f"w{n}" for n in range(1000))
    target = tuple(word.upper() if n % 50 == 0 else word for n, word in enumerate(source))
    gold = Annotated(source, {0: tuple(diff(source, target)[::2])})
    assert MaxMatch([gold]).count([target]).total == (10, 10, 0)


def test_a_line_past_the_limit_is_refused():
    with pytest.raises(InputError, match="line 1: MaxMatch takes sentences of up to 5,000 tokens"):
        counts("a", "b " * 5001)
