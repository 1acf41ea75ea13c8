import asyncio
import ssl
import time
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st
from yarl import URL

from sre_bot.demo.stand_in import StandIn, serve
from sre_bot.domain.base import UserError, utc_now
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Outcome
from sre_bot.sources.context import SourceContext
from sre_bot.sources.http import connection
from sre_bot.sources.http.client import Http
from sre_bot.sources.http.exchange import Request
from sre_bot.sources.http.meter import Meter, OutOfCalls, current_meter
from sre_bot.sources.http.paging import Listing, Paging, all_items
from sre_bot.sources.http.quota import Quota
from sre_bot.sources.table import RateLimited, Rejected, SourceError
from tests.sources.http.proxy import tunnel

OPERATIONS = ["GET /items", "GET /items/{id}", "POST /search"]


def ok(request):
    return web.json_response({"ok": True})


def server(answer):
    return serve(StandIn(web.Application(), lambda url: {}, intercept=answer))


@asynccontextmanager
async def client(url, settings=None, **options):
    context = SourceContext("shop", settings or {})
    http = Http("Shop", url, OPERATIONS, context, headers={"X-Key": "k"}, credentials="SHOP_KEY", **options)
    try:
        yield http
    finally:
        await http.close()


@asynccontextmanager
async def shop(answer=ok, **options):
    async with server(answer) as stand_in, client(stand_in.url, **options) as http:
        yield http, stand_in


async def test_only_declared_operations_are_sent():
    async with shop() as (http, stand_in):
        with pytest.raises(Rejected, match="not a read operation"):
            await http.post("/items", {})
        assert stand_in.calls == []


async def test_links_that_repeat_a_long_query_are_read():
    query = "&".join(f"project={4_500_000_000_000 + number}" for number in range(300))
    links = ", ".join(f'<http://shop.test/items?{query}>; rel="{name}"' for name in ("previous", "next"))
    async with shop(lambda _: web.json_response([], headers={"Link": links})) as (http, _):
        assert set((await http.send(Request("GET /items"))).links) == {"previous", "next"}


@given(
    st.lists(st.sampled_from(["..", ".", "/", "\\", "%2F", "%2e", "?", "#", "a", " ", "é", "{id}"])).map(
        "".join
    )
)
def test_a_value_stays_one_segment_of_its_path(value):
    try:
        url = Request("GET /items/{id}/x", {"id": value}).url(URL("https://shop.test/api/"))
    except Rejected:
        assert not value or {".", ".."} & set(value.replace("\\", "/").split("/"))
    else:
        assert (url.parts, url.query_string, url.fragment) == (("/", "api", "items", value, "x"), "", "")


@pytest.mark.parametrize(
    ("status", "outcome", "words"),
    [
        (401, Outcome.DENIED, "check SHOP_KEY"),
        (403, Outcome.DENIED, "check SHOP_KEY"),
        (404, Outcome.INVALID, "has no /items"),
        (422, Outcome.INVALID, "no such facet"),
        (500, Outcome.FAILED, "HTTP 500"),
    ],
)
async def test_failures_are_told_apart(status, outcome, words):
    body = {"errors": [{"detail": "no such facet"}]}
    async with shop(lambda request: web.json_response(body, status=status)) as (http, _):
        with pytest.raises(SourceError, match=words) as caught:
            await http.get("/items")
    assert caught.value.outcome is outcome


async def test_a_login_page_and_a_closed_port_name_the_fix():
    async with shop(lambda request: web.Response(text="<html>", content_type="text/html")) as (
        http,
        stand_in,
    ):
        with pytest.raises(SourceError, match="not JSON"):
            _ = (await http.get("/items")).json
    async with client(stand_in.url) as http:
        with pytest.raises(SourceError, match=r"cannot reach Shop.*check its URL"):
            await http.get("/items")


async def test_a_url_without_a_scheme_is_reported():
    with pytest.raises(UserError, match="https://host"):
        Http("Shop", "shop.test:9090", [], SourceContext("shop", {}))


async def test_a_short_retry_after_is_waited_out():
    times = []

    def answer(request):
        times.append(time.monotonic())
        return web.Response(status=429, headers={"Retry-After": "0.4"}) if len(times) == 1 else ok(request)

    async with shop(answer) as (http, _):
        assert (await http.get("/items")).json == {"ok": True}
    assert times[1] - times[0] >= 0.4


@pytest.mark.parametrize(
    ("status", "headers"),
    [
        (429, lambda: {"Retry-After": "120"}),
        (403, lambda: {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 120)}),
    ],
)
async def test_a_long_pause_fails_at_once_and_is_remembered(status, headers):
    async with shop(lambda request: web.Response(status=status, headers=headers())) as (http, stand_in):
        for _ in range(2):
            with pytest.raises(RateLimited, match=r"try again in 1\d\d s"):
                await http.get("/items")
        assert len(stand_in.calls) == 1


async def test_half_of_a_declared_quota_may_go_in_one_burst():
    async with shop(quotas=[Quota(requests=10, per="1h", paths=["/items"])]) as (http, _):
        await asyncio.gather(*(http.get("/items/{id}", id=number) for number in range(5)))
        with pytest.raises(RateLimited, match="quota_share"):
            await http.get("/items")
        await http.post("/search", {})


async def test_a_quota_is_learnt_from_headers_and_shared_by_name():
    headers = {"X-RateLimit-Limit": "6", "X-RateLimit-Reset": "60", "X-RateLimit-Name": "reads"}
    async with shop(lambda request: web.json_response({}, headers=headers)) as (http, _):
        await http.get("/items")
        await http.get("/items/{id}", id=1)
        await http.get("/items/{id}", id=2)
        with pytest.raises(RateLimited, match="50%"):
            await http.get("/items")


async def test_identical_requests_share_a_call_that_outlives_one_waiter():
    async with shop() as (http, stand_in):
        stand_in.latency = 0.05
        first, second = (asyncio.create_task(http.get("/items")) for _ in range(2))
        await asyncio.sleep(0.01)
        first.cancel()
        assert (await second).json == {"ok": True}
        assert len(stand_in.calls) == 1
        await http.get("/items")
        assert len(stand_in.calls) == 2


async def test_a_new_question_rereads():
    async with shop() as (http, stand_in):
        for caller in (Caller(), Caller(), Caller(asked_at=utc_now())):
            await http.send(Request("GET /items", reread_by=caller))
        assert len(stand_in.calls) == 2


async def test_calls_are_metered():
    async with shop() as (http, _):
        current_meter.set(Meter(budget=1))
        await http.get("/items")
        with pytest.raises(OutOfCalls):
            await http.get("/items")


@pytest.mark.parametrize(
    "lure",
    [
        lambda url: web.Response(status=302, headers={"Location": f"{url}/items"}),
        lambda url: web.json_response([1], headers={"Link": f'<{url}/more>; rel="next"'}),
    ],
)
async def test_credentials_never_go_to_another_server(lure):
    async with server(ok) as other, shop(lambda request: lure(other.url)) as (http, _):
        with pytest.raises(SourceError, match="not followed"):
            await all_items(http, Request("GET /items"), Listing(paging=Paging(style="link")))
        assert other.calls == []


async def test_a_link_that_misstates_the_host_gives_only_its_query():
    def answer(request):
        link = {} if request.query else {"Link": f'<{other.url}/items?page=2>; rel="next"'}
        return web.json_response([request.query.get("page")], headers=link)

    async with server(ok) as other, shop(answer) as (http, _):
        found = await all_items(http, Request("GET /items"), Listing(paging=Paging(style="link")))
    assert (found.items, other.calls) == ([None, "2"], [])


async def test_a_redirect_on_the_same_server_is_followed():
    def answer(request):
        moved = web.Response(status=301, headers={"Location": "/moved"})
        return moved if request.path == "/items" else web.json_response(request.headers["X-Key"])

    async with shop(answer) as (http, _):
        assert (await http.get("/items")).json == "k"


async def test_a_huge_answer_is_refused(monkeypatch):
    monkeypatch.setattr(connection, "MAX_RESPONSE_BYTES", 1000)
    async with shop(lambda request: web.Response(body=b"0" * 2000)) as (http, _):
        with pytest.raises(SourceError, match="over the limit"):
            await http.get("/items")


@pytest.mark.parametrize(("exempt", "proxied"), [("", 1), ("example.com, 127.0.0.1", 0)])
async def test_the_proxy_is_used_unless_the_host_is_exempt(exempt, proxied):
    async with (
        server(ok) as proxy,
        shop(settings={"HTTP_PROXY": proxy.url, "NO_PROXY": exempt}) as (http, direct),
    ):
        await http.get("/items")
        assert (len(proxy.calls), len(direct.calls)) == (proxied, 1 - proxied)


async def test_a_custom_ca_works_through_an_https_proxy(certificate):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(*certificate)

    async def handle(request):
        return ok(request)

    runner, seen = web.ServerRunner(web.Server(handle)), []
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    address = f"127.0.0.1:{runner.addresses[0][1]}"
    async with client(f"https://{address}") as http:
        with pytest.raises(SourceError, match="set SSL_CERT_FILE"):
            await http.get("/items")
    async with (
        tunnel(seen) as proxy,
        client(f"https://{address}", {"SSL_CERT_FILE": str(certificate[0]), "https_proxy": proxy}) as http,
    ):
        assert (await http.get("/items")).json == {"ok": True}
    await runner.cleanup()
    assert seen == [address]
