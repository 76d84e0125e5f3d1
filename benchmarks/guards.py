"""What the guards cost: the annotators' own corrections that each would block.

Runs on training data only, so it is safe to tune the guards by it.
"""

import random
from collections import Counter, defaultdict

from harness import argument_parser

from emendo.corpus import read_m2
from emendo.corrector.guards import Change, languages, mended, objections


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("--sentences", type=int, help="a sample of this size instead of all")
    parser.add_argument("--examples", type=int, default=0, help="blocked edits to print for each guard")
    arguments = parser.parse_args()

    gold = [each for level in "ABC" for each in read_m2(arguments.data / "wi-locness" / f"{level}.train.m2")]
    gold = random.Random(0).sample(gold, arguments.sentences or len(gold))
    blocked, types, lost = defaultdict(list), Counter(), Counter()
    for sentence in gold:
        edits = [edit for edit in sentence.annotations[0] if edit.type != "UNK"]
        respelt = mended(sentence.source, edits)
        reasons = objections(sentence.source, respelt)
        for edit, made in zip(edits, respelt, strict=True):
            types[edit.type[2:]] += 1
            if reason := "dialect" if made != edit else reasons.get(made):
                blocked[reason].append(Change(sentence.source, edit))
                lost[edit.type[2:]] += 1

    total = types.total()
    print(f"{len(gold):,} sentences, {total:,} corrections\n\n| Guard | Blocked | Share |\n|---|--:|--:|")
    for reason, changes in sorted(blocked.items(), key=lambda item: -len(item[1])):
        print(f"| {reason} | {len(changes):,} | {len(changes) / total:.2%} |")
    print(f"| all | {lost.total():,} | {lost.total() / total:.2%} |\n")
    print(", ".join(f"{name} {lost[name] / count:.1%}" for name, count in types.most_common()))

    german = [each.source for each in read_m2(arguments.data / "german" / "fm-dev.m2")][: len(gold)]
    for name, sentences in (
        ("Learners' English", [each.source for each in gold]),
        ("Learners' German", german),
    ):
        foreign = sum(len(languages.foreign_positions(each)) == len(each) for each in sentences)
        print(f"{name} taken for another language: {foreign:,} of {len(sentences):,} sentences")

    for reason, changes in blocked.items() if arguments.examples else ():
        print(f"\n{reason}:", "; ".join(map(describe, changes[: arguments.examples])))


def describe(change):
    before, after = change.token(change.edit.start - 1), change.token(change.edit.end)
    return f"{before} [{' '.join(change.old)}>{' '.join(change.new)}] {after}"


if __name__ == "__main__":
    main()
