"""A proxy's access log shows that one path, or one upstream, fails while the others succeed."""

import json

import pytest
import yaml

from tests.triage.brief_harness import brief_of, shop

TIME = "[01/Mar/2027:03:00:00 +0000]"
ENVOY = '[2027-03-01T03:00:00.000Z] "GET PATH HTTP/1.1" STATUS -'
FORMATS = {
    "nginx": f'10.1.1.1 - - {TIME} "GET PATH HTTP/1.1" STATUS 57 "-" "curl/8"',
    "ingress": f'10.1.1.1 - - {TIME} "GET PATH HTTP/1.1" STATUS 57 "-" "curl/8" 90 0.004 [POOL] [] HOST 57',
    "envoy": f'{ENVOY} 0 57 4 3 "-" "curl/8" "a" "shop" "HOST"',
    "istio": f'{ENVOY} via_upstream - "-" 0 57 4 3 "-" "curl/8" "a" "shop" "HOST" outbound|80||POOL - -',
    "haproxy": f"10.1.1.1:5000 {TIME} www POOL/HOST 0/0/1/3/4 STATUS 57 - - ---- 1/1/0/0/0 0/0 "
    '"GET PATH HTTP/1.1"',
    "json": json.dumps(
        {"method": "GET", "path": "PATH", "response_code": "STATUS", "upstream_cluster": "POOL"}
    ),
}


def lines(layout, path, status, since="50m", until="0m", pool="search", host="10.0.0.5:80", count=60):
    message = FORMATS[layout]
    for name, value in {"PATH": path, "STATUS": status, "POOL": pool, "HOST": host}.items():
        message = message.replace(name, str(value))
    level = "error" if status >= 500 else "info"
    return {
        "service": "edge",
        "level": level,
        "count": count,
        "since": since,
        "until": until,
        "message": message,
    }


async def brief_with(*logs, series=()):
    story = {
        "vendors": ["datadog"],
        "services": {name: {"quiet": True} for name in ("edge", "cart", "search")},
        "series": [
            {"service": name, "family": "errors", "levels": {"13m": 0.02, "12m": 5}}
            for name in ("edge", *series)
        ],
        "logs": list(logs),
        "monitors": [
            {"title": "Errors", "service": "edge", "family": "errors", "threshold": 2, "fired": "5m"}
        ],
    }
    return await brief_of(shop(yaml.safe_dump(story)))


def cart_breaks(layout, status, path="/api/cart/{n}"):
    cart = {"pool": "cart", "host": "10.0.0.7:80"}
    return (
        lines(layout, "/api/search?q={id}", 200, count=150),
        lines(layout, path, 200, until="12m", **cart),
        lines(layout, path, status, since="12m", count=30, **cart),
    )


def said(brief):
    return " ".join(reason.text for reason in brief.top.reasons)


@pytest.mark.parametrize("status", [404, 502])
@pytest.mark.parametrize("layout", FORMATS)
async def test_the_one_path_that_fails_is_named(layout, status):
    brief = await brief_with(*cart_breaks(layout, status))

    assert "100% of requests for `/api/cart/*`" in said(brief)
    assert f"fail with {status}, while 100% of the others succeed" in said(brief)
    assert "`/api/cart/*`" in brief.impact.endpoints.text


async def test_with_nothing_else_to_go_by_it_is_the_answer_and_the_step_only_looks():
    top = (await brief_with(*cart_breaks("nginx", 404))).top
    assert top.title.startswith("100% of requests for `/api/cart/*` fail with 404")
    assert "where edge sends path `/api/cart/*`" in top.steps[0].text


@pytest.mark.parametrize(("layout", "path"), [("haproxy", "/api/basket"), ("nginx", "/api/cart")])
async def test_what_serves_it_is_the_suspect_if_in_trouble_and_the_log_its_evidence(layout, path):
    brief = await brief_with(*cart_breaks(layout, 503, path), series=["cart"])
    assert (brief.top.service, f"edge: 100% of requests for `{path}`" in said(brief)) == ("cart", True)


@pytest.mark.parametrize("layout", ["ingress", "envoy", "haproxy"])
async def test_one_server_of_a_pool(layout):
    brief = await brief_with(
        lines(layout, "/search", 200, count=150),
        lines(layout, "/search", 200, until="12m", host="10.0.0.6:80"),
        lines(layout, "/search", 502, since="12m", host="10.0.0.6:80", count=30),
    )
    assert "requests to upstream `10.0.0.6:80` fail with 502" in said(brief)


@pytest.mark.parametrize(
    "logs",
    [
        [lines("nginx", "/api/a", 200), lines("nginx", "/wp-admin/setup.php", 404, since="12m")],
        [lines("nginx", "/api/a", 200), lines("nginx", "/api/old", 404)],
        [lines("nginx", "/api/a", 200), lines("nginx", "/api/b", 502, since="25m", until="15m")],
        [
            *(lines("nginx", path, 200, until="12m") for path in ("/a", "/b")),
            *(lines("nginx", path, 502, since="12m") for path in ("/a", "/b")),
        ],
    ],
    ids=["a scanner", "it always failed", "it is over", "all fail"],
)
async def test_no_route_is_singled_out(logs):
    assert "of the others succeed" not in (await brief_with(*logs)).model_dump_json()


async def test_a_path_that_was_not_found_since_a_short_log_began_is_only_a_guess():
    logs = lines("nginx", "/api/a", 200, since="20m"), lines("nginx", "/api/old", 404, since="20m")
    top = (await brief_with(*logs)).top
    assert "/api/old" not in top.title or top.confidence == "low"
