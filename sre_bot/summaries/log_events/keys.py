"""The names under which loggers and shippers write the same things, the most specific first."""

from collections.abc import Mapping
from typing import Literal

Meaning = Literal[
    "time", "level", "message", "trace_id", "stack", "error", "error_type", "method", "path", "status",
    "service", "environment", "instance", "upstream",
]  # fmt: skip

_NAMES: dict[Meaning, str] = {
    "time": "@timestamp timestamp time ts @t Timestamp asctime datetime date t",
    "level": "level log.level severity levelname level_name lvl severity_text severityText SeverityText "
    "severity.text LogLevel Level @l @level loglevel log_level",
    "message": "message msg @m RenderedMessage Message body Body body.text body.stringValue "
    "log event @message textPayload "
    "short_message fields.message @mt MessageTemplate text",
    "trace_id": "trace_id traceId trace.id traceID TraceId traceid trace-id @tr dd.trace_id otelTraceID "
    "mdc.traceId mdc.trace_id contextMap.traceId Properties.TraceId logging.googleapis.com/trace",
    "stack": "error.stack_trace exception.stacktrace stack_trace stacktrace stackTrace err.stack error.stack "
    "stack exc_info exception Exception @x traceback backtrace errorVerbose error err "
    "attributes.exception.stacktrace exception_stacktrace",
    "error": "error.message err.message exception.message error err exception Exception exc_info @x "
    "attributes.exception.message exception_message",
    "error_type": "error.type err.type exception.type error.kind error.name err.name exception.class "
    "attributes.exception.type exception_type",
    "method": "method http.method http.request.method request_method req.method request.method RequestMethod",
    "path": "path url.path http.route http.target request_uri uri req.url request.uri RequestPath url",
    "status": "status status_code statusCode http.status_code http.response.status_code res.statusCode "
    "response_code StatusCode DownstreamStatus",
    "service": "service.name service service_name serviceName resource.service.name "
    "resource.attributes.service.name Resource.service.name app application app_name",
    "environment": "service.environment environment env deployment.environment.name deployment.environment "
    "resource.deployment.environment.name resource.deployment.environment "
    "resource.attributes.deployment.environment.name resource.attributes.deployment.environment",
    "instance": "kubernetes.pod.name kubernetes.pod_name k8s.pod.name resource.k8s.pod.name pod instance "
    "k8s_pod_name pod_name service_instance_id resource.attributes.k8s.pod.name "
    "service.instance.id resource.service.instance.id host.name resource.host.name hostname host_name host",
    "upstream": "backend upstream upstream_cluster upstream_name proxy_upstream_name backend_name "
    "ServiceName upstream_host upstream_addr server ServiceAddr",
}
KEYS = {meaning: tuple(names.split()) for meaning, names in _NAMES.items()}


def key_of(fields: Mapping[str, str], meaning: Meaning) -> str | None:
    if fields:
        for key in KEYS[meaning]:
            if fields.get(key):
                return key
    return None


def value_of(fields: Mapping[str, str], meaning: Meaning) -> str | None:
    key = key_of(fields, meaning)
    return fields[key] if key else None
