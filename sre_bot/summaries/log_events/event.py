"""What a log entry says."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Raised:
    type: str
    """Empty for an error that is only text, as Go's are."""
    message: str

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.type.rpartition(".")[2], self.message)))


@dataclass(frozen=True)
class StackFrame:
    path: str
    line: int | None
    function: str | None


@dataclass(frozen=True)
class LogEvent:
    level: str | None
    """debug, info, warn, error or fatal."""
    message: str
    """One line, without the time stamp, level, logger or colours."""
    fields: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The keys of nested JSON are joined with dots."""
    trace_id: str | None = None
    exceptions: tuple[Raised, ...] = ()
    """The outermost first and the root cause last."""
    frame: StackFrame | None = None
    """The innermost frame that is not a library's."""

    @property
    def root_cause(self) -> Raised | None:
        return self.exceptions[-1] if self.exceptions else None

    @property
    def quote(self) -> str:
        """What to show a person: the root cause if there is one, or else the message."""
        cause = self.root_cause
        if cause is None:
            return self.message
        if cause.type and cause.message:
            return str(cause)
        # An exception with only a type, or only a text, says little without the log message.
        if str(cause) in self.message:
            return self.message
        return ": ".join(filter(None, (self.message, str(cause))))
