import psutil
import pytest

from tests.real.servers import start_alertmanager, start_prometheus

pytestmark = pytest.mark.real


def test_every_server_listens_on_loopback_only(tmp_path, cluster, postgres, moto):
    config = {"route": {"receiver": "nobody"}, "receivers": [{"name": "nobody"}]}
    with start_alertmanager(tmp_path, config), start_prometheus(tmp_path):
        listening = [
            connection.laddr.ip
            for server in psutil.Process().children()
            for connection in server.net_connections()
            if connection.status == psutil.CONN_LISTEN
        ]
    assert len(listening) >= 7
    assert set(listening) == {"127.0.0.1"}
