"""Groups log lines that differ only in their values, without merging a rare line into a common one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sre_bot.summaries.groups import Ids, encode, pair
from sre_bot.summaries.log_events import read_event
from sre_bot.summaries.log_events.gist import gists
from sre_bot.summaries.log_events.keys import value_of
from sre_bot.summaries.log_events.levels import severity

WILDCARD = "<*>"

_MAX_CHARACTERS = 600
_MAX_WORDS = 60
_MANY_VALUES = 16
_SLICE = 100_000
_MOST_READ = 5000
"""Beyond this many kinds of line, the rarest are not read as events."""
_WITH_DIGITS = r"[\w-]*\d[\w-]*(?:[.:,/ ]{1,2}[\w-]*\d[\w-]*)*"
_FAILED_STATUS = (
    r"(?i)(?:status\w*|code|HTTP(?:/[\d.]+)?|(?:GET|POST|PUT|PATCH|DELETE) \S+|/-?\d+/\+?\d+|\[GIN\][^|]*)"
    r"\W{1,4}(?P<status>[45]\d\d)\b"
)
_NAME = r"(?:[a-z\d-]|<\*>)+"
_DAY_OR_MONTH = (
    r"\b(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?|Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?"
    r"|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:tember)?|Oct(?:ober)?|(?:Nov|Dec)(?:ember)?|[AP]M)\b"
)
_NAMES = (
    (_DAY_OR_MONTH, WILDCARD),
    (r"[\w.+<*>-]+@[\w<*>-]+\.[\w.<*>-]+", WILDCARD),
    (r"://[^/\s\"']+", f"://{WILDCARD}"),
    (rf"(?:{_NAME}\.)+(?:com|net|org|io|internal|local|svc|cloud|dev|lan|corp)(\W*$|[:/])", rf"{WILDCARD}\1"),
    (rf"^(\W?){_NAME}(?:\.{_NAME})*:<\*>", rf"\1{WILDCARD}"),
)
"""Dates, addresses and host names within a word."""
_QUOTED = re.compile(r"""(?<!\w)(?:'[^']{1,80}'|"[^"]{1,80}")(?!\w)""")
_PAIR = r"^(\W?[\w.-]+=).+"
_TELLING_PAIR = (
    r"(?i)^\W?[\w.-]*(?:err|error|exception|reason|cause|result|outcome|state|status|code|event|msg)="
)
_BEFORE_A_NAME = (
    r"(?i)^\W?(?:user(?:name)?|customer|tenant|account|client|host(?:name)?|server|node|pod|peer)\W?$"
)
_KEY_OF_A_NAME = re.compile(r"(?i)(?:user|customer|tenant|account)[._]?(?:name|id)?$")
_NO_NAME = (
    r"(?i)^\W*(?:\w{2,}(?:[^mh]ed|ing|able|ful)|not?|is|was|has|does|did|can(?:not)?|up|down|error|timeout|busy"
    r"|ready|lost|gone|left|sent|ok|unknown|invalid|(?:un)?healthy|unexpectedly|\w*(?:ion|ure|down))\W*$"
)


@dataclass(frozen=True)
class Patterns:
    templates: list[str]
    ids: Ids
    """For each line, the index of its template."""
    variants: Ids
    """For each line, a finer id, shared only by lines that also name the same hosts and users."""


def find_patterns(messages: pa.Array | pa.ChunkedArray) -> Patterns:
    """Groups the lines by their text, reads one of each group, and joins the groups that say the same."""
    if len(messages) == 0:
        return Patterns([], np.zeros(0, np.int64), np.zeros(0, np.int64))
    lines, line_ids = _without_most_repeats(messages)
    variants, variant_ids = _templates(gists(lines), names=False)
    said = variants.to_pylist()
    _, examples, counts = np.unique(variant_ids, return_index=True, return_counts=True)
    read = np.argsort(-counts, kind="stable")[:_MOST_READ]
    for variant, example in zip(read, lines.take(examples[read]).to_pylist(), strict=True):
        said[variant] = _statement(example, said[variant])
    templates, template_ids = _templates(pa.array(said, lines.type), names=True)
    return Patterns(templates.to_pylist(), template_ids[variant_ids][line_ids], variant_ids[line_ids])


def _without_most_repeats(messages: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, Ids]:
    """As `encode`, a slice at a time: one table of every line would outgrow the processor's cache."""
    parts = [encode(messages[at : at + _SLICE]) for at in range(0, len(messages), _SLICE)]
    starts = np.cumsum([0, *(len(lines) for lines, _ in parts[:-1])])
    ids = np.concatenate([start + ids for start, (_, ids) in zip(starts, parts, strict=True)])
    return pa.concat_arrays([lines for lines, _ in parts]), ids


def _statement(example: str, template: str) -> str:
    """An entry's message and root cause, without time or logger. Words known to vary stay masked."""
    event = read_event(example)
    cause, status = str(event.root_cause or ""), value_of(event.fields, "status") or ""
    failed = f"status={status}" if status.startswith(("4", "5")) and status not in event.message else ""
    # Keep quoted text in errors, where it identifies the fault. In other lines it is usually user input.
    message = event.message if cause or severity(event.level) else _QUOTED.sub(WILDCARD, event.message)
    words = f"{message[: _MAX_CHARACTERS // 2] if cause else message} {failed}".split()
    words += [] if cause in event.message else cause.split()
    varying = set(example.split()).difference(template.split()) if WILDCARD in template else ()
    masked = {word for word in varying if word.isalpha() and word not in template}
    masked |= {value for key, value in event.fields.items() if _KEY_OF_A_NAME.search(key)}
    return " ".join(WILDCARD if word in masked else word for word in words)


def _templates(lines: pa.Array, names: bool) -> tuple[pa.Array, Ids]:
    masked, masked_ids = encode(_mask_numbers(lines))
    templates, template_ids = _mask_varying_words(masked, names)
    return templates, template_ids[masked_ids]


def _mask_names(words: pa.Array, starts: Ids) -> pa.Array:
    """Masks dates, hosts, users and field values, recognised by their shape or by the word before them."""
    distinct, ids = encode(words)
    masked = pc.if_else(
        pc.match_substring_regex(distinct, _TELLING_PAIR),
        distinct,
        pc.replace_substring_regex(distinct, _PAIR, rf"\1{WILDCARD}"),
    )
    for pattern, replacement in _NAMES:
        masked = pc.replace_substring_regex(masked, pattern, replacement)
    announced = np.roll(np.asarray(pc.match_substring_regex(distinct, _BEFORE_A_NAME))[ids], 1)
    announced[starts] = False
    is_name = announced & ~np.asarray(pc.match_substring_regex(distinct, _NO_NAME))[ids]
    return pc.if_else(pa.array(is_name), pa.scalar(WILDCARD, masked.type), masked.take(ids))


def _mask_numbers(lines: pa.Array) -> pa.Array:
    """An HTTP failure's status is the one number that changes what a line means, so it stays."""
    lines = pc.utf8_slice_codeunits(lines, 0, _MAX_CHARACTERS)
    status = pc.struct_field(pc.extract_regex(lines, _FAILED_STATUS), "status")
    masked = pc.replace_substring_regex(lines, _WITH_DIGITS, WILDCARD)
    opening, closing, nothing = (pa.scalar(text, lines.type) for text in ("[", "] ", ""))
    return pc.coalesce(pc.binary_join_element_wise(opening, status, closing, masked, nothing), masked)


def _mask_varying_words(lines: pa.Array, names: bool) -> tuple[pa.Array, Ids]:
    """Masks a word position, such as a username, that takes many values in lines that are otherwise alike."""
    split = pc.ascii_split_whitespace(pc.replace_substring(lines, '","', '", "'))
    if pc.max(pc.list_value_length(split)).as_py() > _MAX_WORDS:
        split = pc.list_slice(split, 0, _MAX_WORDS)
    lengths = pc.list_value_length(split).to_numpy()
    starts = np.cumsum(lengths) - lengths
    words = _mask_names(split.flatten(), starts) if names else split.flatten()
    columns = [_Column(words, starts, lengths, position) for position in range(lengths.max())]
    is_value = _find_values(columns, len(lines), len(words))

    # Rebuild the text of only one line for each resulting template.
    same = _alike(columns, (~is_value[column.at] for column in columns), len(lines))
    _, firsts = np.unique(same, return_index=True)
    ends = np.cumsum(lengths[firsts])
    at = np.arange(ends[-1]) + np.repeat(starts[firsts] - ends + lengths[firsts], lengths[firsts])
    kept = pc.if_else(pa.array(is_value[at]), pa.scalar(WILDCARD, words.type), words.take(at))
    regrouped = pa.LargeListArray.from_arrays(np.append(0, ends), kept)
    templates, ids = encode(pc.binary_join(regrouped, pa.scalar(" ", words.type)))
    return templates, ids[same]


class _Column:
    """The words at one position. Taking all words at once would outgrow the processor's cache."""

    def __init__(self, words: pa.Array, starts: Ids, lengths: Ids, position: int) -> None:
        self._starts, self.position = starts, position
        self.lines = slice(None) if position < lengths.min() else np.flatnonzero(lengths > position)
        text = words.take(self.at).dictionary_encode().indices.to_numpy()
        self.word = pair(lengths[self.lines], text).astype(np.int32)
        """An id for each line's word. The same word gets different ids in lines of different lengths."""
        self.counts = np.bincount(self.word)

    @property
    def at(self) -> Ids:
        return self._starts[self.lines] + self.position


def _alike(columns: Sequence[_Column], chosen: Iterable[NDArray[np.bool_]], count: int) -> Ids:
    """An id for each line, shared by lines of equal length with the same chosen words in place."""
    random, sums = np.random.default_rng(0), np.zeros(count, np.int64)
    for column, is_chosen in zip(columns, chosen, strict=True):
        fingerprints = random.integers(2**62, size=len(column.counts) + 1)
        sums[column.lines] += fingerprints[np.where(is_chosen, column.word, -1)]
    ids: Ids = pa.array(sums).dictionary_encode().indices.to_numpy().astype(np.int64)
    return ids


def _find_values(columns: Sequence[_Column], line_count: int, word_count: int) -> NDArray[np.bool_]:
    """For each word, whether its position takes many values among lines with the same common words."""
    commonest = np.zeros(line_count, np.int64)
    for one in columns:
        commonest[one.lines] = np.maximum(commonest[one.lines], one.counts[one.word])
    are_common = (2 * one.counts[one.word] > commonest[one.lines] for one in columns)
    skeletons = _alike(columns, are_common, line_count)
    values = np.zeros(word_count + 2, np.uint8)
    for one in (one for one in columns if len(one.counts) >= _MANY_VALUES):
        skeleton = skeletons[one.lines]
        fillings = np.sort(skeleton * len(one.counts) + one.word)
        distinct = fillings[np.append(True, fillings[1:] != fillings[:-1])]
        values[one.at + 1] = np.bincount(distinct // len(one.counts)).clip(max=255)[skeleton]
    # Several varying words in a row are more likely different sentences than values.
    varies = (values >= _MANY_VALUES).view(np.uint8)
    run = np.maximum(varies[:-2] + varies[1:-1] + varies[2:], 1)
    is_value: NDArray[np.bool_] = values[1:-1] // (run * run) >= _MANY_VALUES
    return is_value
