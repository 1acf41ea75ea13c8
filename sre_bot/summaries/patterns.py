"""Groups log lines that differ only in their values, without merging a rare line into a common one."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.summaries.groups import Ids, encode, pair

WILDCARD = "<*>"

_SEVERITY = {"warn": 1, "warning": 1, "error": 2, "fatal": 3, "critical": 3}
_MAX_CHARACTERS = 600
_MAX_WORDS = 40
_MANY_VALUES = 16
_WITH_DIGITS = r"[\w-]*\d[\w-]*(?:[.:,/ ]{1,2}[\w-]*\d[\w-]*)*"
_FAILED_STATUS = (
    r"(?i)(?:status\w*|code|HTTP(?:/[\d.]+)?|(?:GET|POST|PUT|PATCH|DELETE) \S+)\W{1,4}(?P<status>[45]\d\d)\b"
)


@dataclass(frozen=True)
class Patterns:
    templates: list[str]
    ids: Ids
    """For each line, the index of its template."""


def find_patterns(messages: pa.Array | pa.ChunkedArray) -> Patterns:
    if len(messages) == 0:
        return Patterns([], np.zeros(0, np.int64))
    lines, line_ids = encode(messages)
    masked, masked_ids = encode(_mask_numbers(lines))
    templates, template_ids = encode(_mask_varying_words(masked))
    return Patterns(templates.to_pylist(), template_ids[masked_ids][line_ids])


def severity(level: str) -> int:
    """0 for information, 1 for a warning and more for an error."""
    return _SEVERITY.get(level.lower(), 0)


def _mask_numbers(lines: pa.Array) -> pa.Array:
    """An HTTP failure's status is the one number that changes what a line means, so it stays."""
    lines = pc.utf8_slice_codeunits(lines, 0, _MAX_CHARACTERS)
    status = pc.struct_field(pc.extract_regex(lines, _FAILED_STATUS), "status")
    masked = pc.replace_substring_regex(lines, _WITH_DIGITS, WILDCARD)
    opening, closing, nothing = (pa.scalar(text, lines.type) for text in ("[", "] ", ""))
    return pc.coalesce(pc.binary_join_element_wise(opening, status, closing, masked, nothing), masked)


def _mask_varying_words(lines: pa.Array) -> pa.Array:
    """Masks a place, such as a user's name, that takes many values in lines that are otherwise alike."""
    spaced = pc.replace_substring(lines, '","', '", "')
    split = pc.list_slice(pc.ascii_split_whitespace(spaced), 0, _MAX_WORDS)
    words = split.flatten()
    _, word = encode(words)
    lengths = pc.list_value_length(split).to_numpy()
    starts = np.cumsum(lengths) - lengths
    line = np.repeat(np.arange(len(lines)), lengths)
    position = np.arange(len(word)) - starts[line]

    placed = pair(lengths[line] * _MAX_WORDS + position, word)
    frequency = np.bincount(placed)[placed]
    is_common = 2 * frequency > np.maximum.reduceat(frequency, starts)[line]
    # Lines are alike when they have the same common words in the same places.
    fingerprints = np.random.default_rng(0).integers(2**62, size=placed.max() + 1)
    _, skeleton = np.unique(np.add.reduceat(fingerprints[placed] * is_common, starts), return_inverse=True)
    slot = pair(skeleton[line], position)
    filling = pair(slot, word)
    slot_of_filling = np.zeros(filling.max() + 1, np.int64)
    slot_of_filling[filling] = slot
    values = np.bincount(slot_of_filling)[slot]
    # Several varying words in a row are more likely different sentences than values.
    varies = (values >= _MANY_VALUES).astype(np.int64)
    run = np.convolve(varies, np.ones(3, np.int64))[1:-1]
    is_value = values >= _MANY_VALUES * np.maximum(run, 1) ** 2

    kept = pc.if_else(pa.array(is_value), pa.scalar(WILDCARD, words.type), words)
    regrouped = pa.LargeListArray.from_arrays(np.append(starts, len(word)), kept)
    return pc.binary_join(regrouped, pa.scalar(" ", words.type))
