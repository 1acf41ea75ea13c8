"""The stand-in's tests, against a real OpenSearch."""

import json
import os
import shutil
import tempfile
import urllib.request
from pathlib import Path

import pytest

from tests.real.servers import ROOT, answers, free_port, program, running
from tests.sources.vendors.test_opensearch import (  # noqa: F401
    test_a_trace_stored_line_by_line_is_one_row,
    test_documents_are_searched_and_counted_by_the_server,
    test_every_usual_layout_is_discovered_side_by_side,
    test_paging_has_no_gaps_or_repeats_under_a_small_result_window,
    test_what_cannot_be_seen_is_said,
    test_without_a_field_the_file_or_index_names_the_service,
)

pytestmark = pytest.mark.real

PREFIX = (ROOT / ".tools/opensearch").resolve()
HOME = PREFIX / "libexec/opensearch"


@pytest.fixture(scope="module")
def server():
    command, port = program(str(HOME / "bin/opensearch")), free_port()
    # OpenSearch refuses to run as root, and no other user can enter pytest's folders.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        config = shutil.copytree(HOME / "config", folder / "config")
        options = (config / "jvm.options").read_text()
        (config / "jvm.options").write_text(options.replace("logs/", f"{folder}/"))
        for path in (folder, *folder.rglob("*")) if user else ():
            shutil.chown(path, user)
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": port,
            "transport.port": free_port(),
            "path.data": folder / "data",
            "path.logs": folder / "logs",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        variables = {
            "PATH": os.environ["PATH"],
            "OPENSEARCH_JAVA_HOME": str(PREFIX / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(config),
            "OPENSEARCH_TMPDIR": name,
            "OPENSEARCH_JAVA_OPTS": "-Xms400m -Xmx400m -XX:TieredStopAtLevel=1",
        }
        url, flags = f"http://127.0.0.1:{port}", [f"-E{key}={value}" for key, value in settings.items()]
        with running(
            [command, *flags], folder, lambda: answers(f"{url}/_cluster/health"), user=user, env=variables
        ):
            yield url


class RealCluster:
    def __init__(self, url):
        self.url = url

    def add(self, name, documents, keywords=(), window=10_000):
        mappings = {"properties": {field: {"type": "keyword"} for field in keywords}}
        self.call("PUT", name, json.dumps({"mappings": mappings, "settings": {"max_result_window": window}}))
        bulk = "".join(f'{{"create":{{}}}}\n{json.dumps(document)}\n' for document in documents)
        assert not self.call("POST", f"{name}/_bulk?refresh=true", bulk)["errors"]

    def call(self, method, path, body=""):
        headers = {"Content-Type": "application/json"}
        request = urllib.request.Request(f"{self.url}/{path}", body.encode() or None, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return json.load(response)


@pytest.fixture
def cluster(server):
    real = RealCluster(server)
    real.call("DELETE", "*")
    return real
