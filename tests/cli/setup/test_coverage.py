"""What `status` and `init` make of a shop that has only Prometheus."""

from datetime import timedelta

from sre_bot.app.wiring import open_data
from sre_bot.cli.setup.coverage import coverage
from sre_bot.cli.setup.coverage_table import service_checks, table_lines
from sre_bot.cli.setup.service_map import propose_services
from sre_bot.config.settings import settings_from
from sre_bot.demo.stand_in import serve
from sre_bot.demo.vendors import prometheus
from sre_bot.demo.world import World
from sre_bot.domain.base import utc_now
from tests.sources.vendors.metrics_shop import Shop

JOBS = ("cart", "aioprometheus", "stock", "postgres-exporter", "tickets")


async def test_each_hole_shows_with_its_fix_and_only_services_are_proposed(tmp_path):
    now = utc_now() + timedelta(minutes=5)
    metrics = {
        name: [one for one in found if one.labels["job"] in JOBS]
        for name, found in Shop(now).metrics.items()
        if name != "ALERTS"
    }
    async with (
        serve(prometheus.build(World(now), metrics)) as server,
        open_data(settings_from(server.variables | {"SRE_DATA_DIR": str(tmp_path)})) as data,
    ):
        services, proposed = await coverage(data), await propose_services(data)
        said = {check.name: check.detail for check in service_checks(services, data)}
    table = {" ".join(line.split()) for line in table_lines(services)}
    assert table >= {
        "service traffic errors latency logs changes code exceptions",
        "aioprometheus ✓ ✓ ✗ ✗ ✗ ✗ ✗",
        "postgres (datastore) ✓ – – – – – –",
        "stock ✗ ✗ ✗ ✗ ✗ ✗ ✗",
        "tickets ✓ ✓ ✓ ✗ ✓ ✗ ✗",
    }
    assert "for stock; expose a counter of requests" in said["Service traffic"]
    assert "no source provides sre.logs" in said["Service logs"]
    assert "log files under sources.NAME.logs" in said["Service logs"]
    assert list(proposed) == ["aioprometheus", "cart", "stock", "tickets"]
