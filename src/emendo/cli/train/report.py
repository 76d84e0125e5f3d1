"""The line that ends a training run."""

from emendo.metrics.counts import Counts, f_score


def print_counts(counts: Counts | None, label: str = "Development set") -> None:
    if counts is not None:
        print(f"{label}: {counts.tp} TP, {counts.fp} FP, {counts.fn} FN, F0.5 {100 * f_score(*counts):.2f}")
