"""The order in which selection combines systems, as the user writes it: `(a+b)+(c+d)`."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from emendo.errors import InputError

# A system's position in the pool, or the inputs of one step.
Order: TypeAlias = "int | tuple[Order, ...]"


def parse_order(text: str, systems: Sequence[str]) -> tuple[Order, ...]:
    """`+` combines pairs from the left, `,` combines its inputs in one step, and brackets group."""
    names = "|".join(map(re.escape, sorted(systems, key=len, reverse=True)))  # a name may hold a `+` itself
    words = [word.strip() for word in re.findall(rf"(?:{names})(?=\s*(?:[()+,]|$))|[()+,]|[^()+,\s]+", text)]
    used: list[str] = []

    def fault(cause: str) -> InputError:
        return InputError(f"the order {text!r} {cause}")

    def step() -> Order:
        inputs = [chain()]
        while words and words[0] == ",":
            words.pop(0)
            inputs.append(chain())
        return tuple(inputs) if len(inputs) > 1 else inputs[0]

    def chain() -> Order:
        order = term()
        while words and words[0] == "+":
            words.pop(0)
            order = (order, term())
        return order

    def term() -> Order:
        word = words.pop(0) if words else ")"
        if word == "(":
            order = step()
            if not words or words.pop(0) != ")":
                raise fault("has a bracket that is not closed")
            return order
        if word in (")", "+", ","):
            raise fault("lacks a system's name; write it like (a+b)+(c+d)")
        if word not in systems:
            raise fault(f"names {word}, but the systems are {', '.join(systems)}")
        if word in used:
            raise fault(f"names {word} twice")
        used.append(word)
        return systems.index(word)

    order = step()
    if words:
        raise fault(f"has an unexpected {words[0]!r}")
    if missing := [name for name in systems if name not in used]:
        raise fault(f"leaves out {', '.join(missing)}")
    return order if isinstance(order, tuple) else (order,)
