"""Fills in a message template such as Serilog's `Failed {Id}` from its entry's fields."""

import re
from collections import defaultdict
from collections.abc import Mapping

TEMPLATE_KEYS = ("@mt", "MessageTemplate")
_HOLE = re.compile(r"\{\{|\}\}|\{[@$]?(\w+)(?:,-?\d+)?(:[^{}]*)?\}")
_LONGEST_TEMPLATE = 4000
_LONGEST_VALUE = 300


def filled(template: str, fields: Mapping[str, str]) -> str:
    """The filled template, on one line. A placeholder that has no value stays as it is."""
    values = defaultdict(list)
    for key, value in fields.items():
        name, _, member = key.removeprefix("Properties.").partition(".")
        values[name].append(f"{member}={value}" if member else value)
    texts = {name: " ".join(parts)[:_LONGEST_VALUE].replace("\n", ", ") for name, parts in values.items()}
    # Serilog's compact format puts the rendered text of each formatted placeholder in `@r`, in order.
    renderings = iter(fields["@r"].split("\n") if "@r" in fields else ())

    def text(hole: re.Match[str]) -> str:
        if hole[1] is None:
            return hole[0][0]
        return (hole[2] and next(renderings, "")[:_LONGEST_VALUE]) or texts.get(hole[1], hole[0])

    return _HOLE.sub(text, template[:_LONGEST_TEMPLATE])[:_LONGEST_TEMPLATE]
