"""The running bot's logs and traces."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from sre_bot.config.settings import Settings
from sre_bot.domain.base import UserError
from sre_bot.redact import Redactor

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message"}
_TRACE_SETTINGS = ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")


class JsonLines(logging.Formatter):
    def __init__(self, redactor: Redactor) -> None:
        super().__init__()
        self._redactor = redactor

    def format(self, record: logging.LogRecord) -> str:
        extras = {name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS}
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **{
                name: value if isinstance(value, int | float) else str(value)
                for name, value in extras.items()
            },
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return json.dumps(self._redactor.value(entry))


def log_to_stderr(settings: Settings, redactor: Redactor) -> None:
    """SRE_LOG_LEVEL lowers only our own loggers: below WARNING, libraries log whole requests."""
    level = logging.getLevelNamesMapping().get(settings.log_level.upper())
    if level is None:
        raise UserError(f"SRE_LOG_LEVEL is '{settings.log_level}'; use debug, info, warning or error")
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(redactor))
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("sre_bot").setLevel(level)


@contextmanager
def tracing(settings: Settings) -> Iterator[None]:
    if not any(name in settings.environment for name in _TRACE_SETTINGS):
        yield
        return
    try:
        from opentelemetry import trace
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ImportError:
        raise UserError("OTLP traces need an extra: run `pip install '.[otel]'` in a clone") from None
    name = settings.environment.get("OTEL_SERVICE_NAME", "sre-bot")
    provider = TracerProvider(resource=Resource.create({"service.name": name}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)
    try:
        yield
    finally:
        provider.shutdown()
