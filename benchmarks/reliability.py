"""A reliability curve: how often corrections are right, by the confidence that they were given."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

_LOWEST = 30  # per cent, where both axes start
_SIDE, _MARGIN = 350, 55


class Bin(NamedTuple):
    confidence: float
    right: float
    size: int


def bins(verdicts: Iterable[tuple[float, bool]]) -> list[Bin]:
    """Percentages, for confidences rounded to the nearest tenth."""
    groups = defaultdict(list)
    for confidence, right in verdicts:
        groups[round(confidence, 1)].append((100 * confidence, 100 * right))
    return [Bin(*map(fmean, zip(*group, strict=True)), len(group)) for _, group in sorted(groups.items())]


def plot(curve: Sequence[Bin]) -> str:
    """The curve beside the diagonal, as SVG."""

    def x(percent: float) -> float:
        return round(_MARGIN + _SIDE * (percent - _LOWEST) / (100 - _LOWEST), 1)

    def y(percent: float) -> float:
        return round(_SIDE + 20 + _MARGIN - x(percent), 1)

    size, middle = _SIDE + _MARGIN + 20, (_LOWEST + 100) / 2
    parts = [f'<rect width="{size}" height="{size}" fill="white"/>']
    for tick in range(_LOWEST, 101, 10):
        parts += [
            f'<path d="M{x(tick)} {y(_LOWEST)}V{y(100)}M{x(_LOWEST)} {y(tick)}H{x(100)}" stroke="#e4e4e4"/>',
            f'<text x="{x(tick)}" y="{y(_LOWEST) + 17}">{tick}</text>',
            f'<text x="{x(_LOWEST) - 15}" y="{y(tick) + 4}">{tick}</text>',
        ]
    points = " ".join(f"{x(each.confidence)},{y(each.right)}" for each in curve)
    parts += [
        f'<path d="M{x(_LOWEST)} {y(_LOWEST)}L{x(100)} {y(100)}" stroke="#888" stroke-dasharray="4"/>',
        f'<polyline points="{points}" fill="none" stroke="#1f63b5" stroke-width="2"/>',
        *(f'<circle cx="{x(each.confidence)}" cy="{y(each.right)}" r="4" fill="#1f63b5"/>' for each in curve),
        f'<text x="{x(middle)}" y="{size - 14}">Confidence given, %</text>',
        f'<text transform="translate(16 {y(middle)}) rotate(-90)">Corrections that match the gold, %</text>',
    ]
    style = 'font-family="sans-serif" font-size="12" text-anchor="middle"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" {style}>'
    return "\n".join([head, *parts, "</svg>\n"])
