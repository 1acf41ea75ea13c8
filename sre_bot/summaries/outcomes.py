"""Whether a label or tag says that a request failed, whichever library wrote it."""

import re
from collections.abc import Collection, Mapping

from sre_bot.summaries.metric_names import words_of

_OUTCOME_WORDS = {"status", "code", "outcome", "result", "statuscode", "sc", "rc", "classification"}
_ERROR_WORDS = {"error", "err", "exception", "failed", "failure", "fault"}
_SUCCESS_WORDS = {"success", "successful", "succeeded", "ok"}
_NOT_OUTCOMES = {"country", "currency", "zip", "postal", "region", "product", "promo", "language", "cache"}
_NOTHING = {"", "none", "false", "0", "no", "null", "nil", "ok", "unset"}
_HTTP_STATUS = re.compile(r"(?:(?:http|status)[_ -]?)?([1-5])(?:\d\d|xx)(?:\D.*)?", re.IGNORECASE)
_GRPC_FAULTS = {
    "2": "unknown",
    "4": "deadlineexceeded",
    "8": "resourceexhausted",
    "12": "unimplemented",
    "13": "internal",
    "14": "unavailable",
    "15": "dataloss",
}
_GRPC_ANSWERS = re.compile(
    "ok|cancell?ed|invalidargument|notfound|alreadyexists|permissiondenied|failedprecondition|aborted"
    "|outofrange|unauthenticated"
)
_FAILURE = re.compile(
    r"err|errors?|errored|fail(?:s|ed|ures?)?|faults?|exceptions?|time(?:d)?outs?|timed|deadline|unavailable"
    r"|refused|unreachable|panic|crash(?:ed)?|fatal|internal|ko|nok|dead|broken|exhausted|overloaded|5xx"
    r"|unsuccessful|dropped|reset"
)
_PLAIN_FAILURE = re.compile(r"(?i)err|error(?:ed)?|fail(?:ed|ure)?|timeout")
_FEW = 6
_SUCCESS = re.compile(
    "ok|okay|success(?:ful)?|succeeded|done|completed?|good|served|handled|processed|accepted|approved|sent"
    "|delivered|ack(?:ed)?|unset|pass(?:ed)?|redirection|informational"
)
_CALLERS_FAULT = {"client", "user", "validation", "invalid", "business", "4xx"}


def names_outcome(label: str) -> bool:
    """Whether the label is named like one that says how a request ended."""
    words = set(words_of(label))
    return bool(words & (_OUTCOME_WORDS | _ERROR_WORDS | _SUCCESS_WORDS)) and not words & _NOT_OUTCOMES


def failed(label: str, value: str) -> bool | None:
    """Whether this outcome label's value means failure, or None if unclear. A client error (404) does not."""
    named, text = set(words_of(label)), value.lower()
    if status := _HTTP_STATUS.fullmatch(text):
        return status[1] == "5"
    if named & _SUCCESS_WORDS and text in ("true", "false", "1", "0", "yes", "no"):
        return text in _NOTHING
    words = words_of(value.replace(":", " "))
    if named & _ERROR_WORDS:
        return text not in _NOTHING and not set(words) & _CALLERS_FAULT
    if text.isdigit():
        return _number_failed(named, text)
    if named & _OUTCOME_WORDS:
        code = "".join(word for word in words if word not in ("status", "code", "statuscode"))
        # "Unknown" is a fault only to gRPC.
        if code in _GRPC_FAULTS.values() and (code != "unknown" or named & {"grpc", "rpc", "code"}):
            return True
        if _GRPC_ANSWERS.fullmatch(code):
            return False
    if any(map(_FAILURE.fullmatch, words)) or words == ["not", "ok"]:
        return not set(words) & _CALLERS_FAULT
    return False if any(map(_SUCCESS.fullmatch, words)) else None


def _number_failed(named: set[str], number: str) -> bool | None:
    if not named & _OUTCOME_WORDS:
        return None
    if named & {"grpc", "rpc"}:
        return number in _GRPC_FAULTS
    if "class" in named:
        return number == "5"
    if "exit" in named:
        return int(number) != 0 if number.isascii() and len(number) < 10 else None
    # Proxies and HTTP clients write 0 when no answer came.
    return True if number == "0" and named & {"http", "response"} else None


def has_failed(labels: Mapping[str, str]) -> bool:
    """Whether a series' outcome labels mean failure. An exception that was answered with a 404 does not."""
    verdicts = {label: failed(label, value) for label, value in labels.items()}
    answered = any(
        verdicts[label] is False and value.startswith("4") and _HTTP_STATUS.fullmatch(value)
        for label, value in labels.items()
    )
    return not answered and any(verdicts.values())


def is_unclear(labels: Mapping[str, str]) -> bool:
    """Whether a series has outcome labels, but none of them says if the request failed."""
    return bool(labels) and all(failed(label, value) is None for label, value in labels.items())


def outcome_labels(values: Mapping[str, Collection[str]]) -> list[str]:
    """The labels that separate failures from successes, given sample values for each of a metric's labels."""
    return sorted(label for label, seen in values.items() if _tells_outcome(label, seen))


def is_lookup(values: Collection[str]) -> bool:
    """Whether an outcome label's values are a cache's `hit` and `miss`."""
    return any(value.lower() in ("hit", "miss") for value in values)


def _tells_outcome(label: str, seen: Collection[str]) -> bool:
    verdicts = [failed(label, value) for value in seen]
    if names_outcome(label):
        return any(one is not None for one in verdicts) or ("outcome" in label and not is_lookup(seen))
    # Under any other name, the values alone must make the case: `/api/errors` is an endpoint.
    plain = all(re.fullmatch(r"[a-zA-Z_-]+|\dxx", value) for value in seen)
    known = [one for one in verdicts if one is not None]
    is_status = "200" in seen and all(map(_HTTP_STATUS.fullmatch, seen))
    # An unknown value such as `placed` must mean success when its only alternative is `failed`.
    is_set_against = (
        len(seen) <= _FEW and known.count(True) < len(seen) and any(map(_PLAIN_FAILURE.fullmatch, seen))
    )
    is_mostly_known = False in known and len(known) * 2 > len(verdicts)
    return is_status or (plain and (is_mostly_known or (is_set_against and not _is_level(label))))


def _is_level(label: str) -> bool:
    return not {"level", "severity", "priority"}.isdisjoint(words_of(label))
