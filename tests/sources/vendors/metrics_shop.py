"""The series of a shop whose every service is instrumented in another way, to load into any server."""

import re
from pathlib import Path

import numpy as np

from sre_bot.demo.vendors.promql import ScrapedMetric

EXPOSITIONS = Path(__file__).parent / "expositions"
HISTORY = 4200
"""Seconds."""
PORTS = {"fastapi-instrumentator": 18102, "stock": 18120, "prices": 18121}


class Shop:
    def __init__(self, now):
        self.now = now.timestamp()
        self.metrics = {}
        self._recorded()
        self._documented()
        self._platform()
        self._incident()

    def add(self, name, curve, /, since=HISTORY, until=0, **labels):
        """`curve` is a number, or a function of the seconds since the history began."""

        def sample(times):
            ago = self.now - times
            values = curve(HISTORY - ago) if callable(curve) else np.full(len(times), float(curve))
            return np.where((ago <= since) & (ago >= until), values, np.nan)

        self.metrics.setdefault(name, []).append(ScrapedMetric({"__name__": name, **labels}, sample))

    def count(self, name, rate, /, **labels):
        self.add(name, lambda seconds: seconds * rate, **labels)

    def target(self, job, instance=None, **labels):
        labels = {"job": job, "instance": instance or f"{job}:8080", **labels}
        self.add("up", 1, **labels)
        return labels

    def timed(self, name, rate, mean=0.02, bounds=("0.01", "0.025", "+Inf"), **labels):
        self.count(f"{name}_count", rate, **labels)
        self.count(f"{name}_sum", rate * mean, **labels)
        for bound in bounds:
            self.count(f"{name}_bucket", rate * (float(bound) >= mean), le=bound, **labels)

    def _recorded(self):
        """Each scrape's counters grew for 50 s, and go on growing at that pace."""
        for number, file in enumerate(sorted(EXPOSITIONS.glob("*.txt"))):
            target = self.target(file.stem, f"127.0.0.1:{PORTS.get(file.stem, 9000 + number)}")
            kind = None
            for line in file.read_text().splitlines():
                if line.startswith("#"):
                    kind = line.split()[3]
                    continue
                name, pairs, value = re.fullmatch(r"([\w:]+)(?:\{(.*)\})? (\S+)", line).groups()
                labels = {key: text for key, text in re.findall(r'(\w+)="([^"]*)"', pairs or "") if text}
                if kind in ("counter", "histogram", "summary") and "quantile" not in labels:
                    self.count(name, float(value) / 50, **labels | target)
                else:
                    self.add(name, float(value), **labels | target)
        for job in ("stock", "prices"):
            self.target(job, f"127.0.0.1:{PORTS[job]}")

    def _documented(self):
        """As their manuals describe them, and as busy as the recorded ones."""
        in_ms = {"mean": 20, "bounds": ("10", "25", "+Inf")}
        spring, go = self.target("actuator", application="spring"), self.target("golang")
        traces, mesh = self.target("otel-collector"), self.target("envoy-stats")
        traefik, ingress, linkerd = self.target("traefik"), self.target("edge"), self.target("linkerd-proxy")
        for name in ("reviews", "search", "basket"):
            self.target(name)
        self.count("http_server_requests_seconds_count", 5, uri="/actuator/health", status="200", **spring)
        for rate, code, bad in ((0.7, "200", False), (0.1, "404", False), (0.2, "503", True)):
            outcome = {"200": "SUCCESS", "404": "CLIENT_ERROR", "503": "SERVER_ERROR"}[code]
            own = {"status": code, "outcome": outcome, "exception": "None", "uri": "/pay", **spring}
            self.timed("http_server_requests_seconds", rate, bounds=(), **own)
            self.timed("http_client_requests_seconds", rate, bounds=(), client_name="golang.shop.svc", **own)
            self.timed("api_latency_seconds", rate, bounds=(), code=code, **go)
            self.add("api_latency_seconds", 0.024, quantile="0.99", code=code, **go)
            span = {"service_name": "spans", "status_code": f"STATUS_CODE_{'ERROR' if bad else 'UNSET'}"}
            for kind, more in (("SERVER", {}), ("INTERNAL", {}), ("CLIENT", {"peer_service": "golang"})):
                own = {
                    "span_kind": f"SPAN_KIND_{kind}",
                    "span_name": f"GET /{code}",
                    **span,
                    **more,
                    **traces,
                }
                self.count("traces_span_metrics_calls_total", rate, **own)
                self.timed("traces_span_metrics_duration_milliseconds", rate, **in_ms, **own)
            for callee, reporters, codes in (
                ("meshed", ["source"] if bad else ["source", "destination"], {"response_code": code}),
                (
                    "ambient",
                    ["waypoint"],
                    {
                        "response_code": "200",
                        "grpc_response_status": {"200": "0", "404": "5", "503": "14"}[code],
                    },
                ),
            ):
                for reporter in reporters:
                    own = {"source_canonical_service": "golang", "destination_canonical_service": callee}
                    own |= {"reporter": reporter, **codes, **mesh}
                    self.count("istio_requests_total", rate, **own)
                    self.timed("istio_request_duration_milliseconds", rate, **in_ms, **own)
            own = {"service": "shop-reviews-80@kubernetes", "code": code, **traefik}
            self.count("traefik_service_requests_total", rate, **own)
            self.timed("traefik_service_request_duration_seconds", rate, **own)
            own = {"service": "search", "status": code, **ingress}
            self.count("nginx_ingress_controller_requests", rate, **own)
            self.timed("nginx_ingress_controller_request_duration_seconds", rate, **own)
            own = {"deployment": "linked", "direction": "inbound", "status_code": code, **linkerd}
            self.count("response_total", rate, classification="failure" if bad else "success", **own)
            self.timed("response_latency_ms", rate, **in_ms, **own)
            own = {"envoy_cluster_name": "outbound|80||basket.shop.svc.cluster.local", "job": "envoy"}
            self.count("envoy_cluster_upstream_rq_xx", rate, envoy_response_code_class=code[0], **own)
            for host in ("alpha:8080", "bravo:8081"):
                self.timed("http_request_duration_seconds", rate, code=code, job="services", instance=host)
            self.timed(
                "rpc_server_call_duration_seconds",
                rate,
                rpc_response_status_code={"200": "OK", "404": "NOT_FOUND", "503": "UNAVAILABLE"}[code],
                job="shop/pushed",
                instance="a",
            )
        self.timed("envoy_cluster_upstream_rq_time", 1, **in_ms, **own)
        for host in ("alpha:8080", "bravo:8081"):
            self.target("services", host)
        for instance, environment, failing in (("p", "prod", 0), ("s", "staging", 5)):
            own = {"job": "shop/twice", "instance": instance}
            self.add("target_info", 1, deployment_environment_name=environment, **own)
            self.timed("http_server_request_duration_seconds", 1, http_response_status_code="200", **own)
            self.timed("http_server_request_duration_seconds", failing, error_type="Timeout", **own)
        # A call that got no answer has no status.
        own = {"net_peer_name": "search", "net_peer_port": "8080", **go}
        self.timed("http_client_duration_milliseconds", 3, **in_ms, http_status_code="200", **own)
        self.timed("http_client_duration_milliseconds", 1, **in_ms, **own)

    def _platform(self):
        for pod, container in (
            ("db-0", "main"),
            ("db-1", "main"),
            ("db-1", ""),
            ("db-proxy-7d9f8b6c5-x2k4p", "a"),
        ):
            own = {"namespace": "shop-prod", "pod": pod, "job": "kubelet"} | (
                {"container": container} if container else {}
            )
            self.count("container_cpu_usage_seconds_total", 0.5, **own)
            self.add("container_memory_working_set_bytes", 100 if container else 999, **own)
            self.count("container_cpu_cfs_periods_total", 10, **own)
            self.count("container_cpu_cfs_throttled_periods_total", 3, **own)
        claim = {"namespace": "shop-prod", "persistentvolumeclaim": "data-db-0", "job": "kubelet"}
        self.add("kubelet_volume_stats_used_bytes", 45, **claim)
        self.add("kubelet_volume_stats_capacity_bytes", 50, **claim)
        for app, size in (("small", 1), ("large", 9)):
            self.add(
                "process_resident_memory_bytes",
                size,
                **self.target("kubernetes-pods", f"10.0.0.{size}:80", app=app),
            )
        mysql, kafka, rabbit = map(self.target, ("mysqld-exporter", "kafka-exporter", "rabbitmq"))
        nginx = self.target("nginx-exporter")
        for name, value, own in (
            ("mysql_up", 1, mysql),
            ("mysql_global_status_threads_connected", 150, mysql),
            ("mysql_global_variables_max_connections", 200, mysql),
            ("process_resident_memory_bytes", 1, mysql),
            ("kafka_brokers", 3, kafka),
            ("kafka_consumergroup_lag", 70, kafka | {"consumergroup": "mailer"}),
            ("kafka_consumergroup_lag", 5, kafka | {"consumergroup": "console-123"}),
            ("rabbitmq_identity_info", 1, rabbit),
            ("rabbitmq_queue_messages_ready", 12, rabbit),
            ("nginx_up", 0, nginx),
        ):
            self.add(name, value, **own)

    def _incident(self):
        """One instance of `cart` got version 2 50 min ago, and began to fail 45 s ago. Another vanished."""
        for instance, until in (("cart-1", 0), ("cart-2", 0), ("cart-3", 900)):
            own = {"job": "cart", "instance": instance, "until": until}
            is_new = instance == "cart-2"
            self.add("up", 1, **own)
            self.count("served_total", 10, result="ok", route="/add", tenant="a", **own)
            self.count("served_total", 10, result="ok", route="/list", tenant="b", **own)
            self.add(
                "served_total",
                lambda s, k=is_new: (s - HISTORY + 45).clip(0) * 8 * k,
                result="error",
                route="/add",
                tenant="a",
                **own,
            )
            self.add(
                "cart_build_info", 1, version="1", commit="aaa", **own | ({"until": 3001} if is_new else {})
            )
            self.add(
                "process_start_time_seconds",
                lambda s, k=is_new: self.now - np.where(k & (s >= HISTORY - 3000), 3005, 9e4),
                **own,
            )
            self.count("cart_coupons_total", 2, **own)
        self.add("cart_build_info", 1, since=3000, version="2", commit="bbb", job="cart", instance="cart-2")
        self.add("up", 1, until=1200, job="rolled", instance="old")
        self.add("up", 1, since=1260, job="rolled", instance="new")
        self.add("ALERTS", 1, since=2400, until=1800, alertname="Slow", alertstate="firing", job="cart")
        self.add("ALERTS", 1, alertname="Watchdog", alertstate="firing")

    def lines(self, per_second=1, every=30):
        """In the text format, with time stamps in seconds or, given 1000, in milliseconds."""
        times = np.arange(self.now - HISTORY, self.now + 1, every)
        for name, metrics in self.metrics.items():
            for metric in metrics:
                pairs = ",".join(
                    f'{key}="{value}"' for key, value in metric.labels.items() if key != "__name__"
                )
                for time, value in zip(times, metric.sample(times), strict=True):
                    if not np.isnan(value):
                        yield f"{name}{{{pairs}}} {value} {time * per_second:.0f}\n"
