"""Two faults begin together in a system whose calls no source shows."""

import pytest
import yaml

from tests.triage.brief_harness import brief_of, shop


def failing(service, message, **levels):
    moves = {"errors": (0.02, 5), **levels}
    series = [
        {"service": service, "family": family, "levels": {"13m": before, "12m": after}}
        for family, (before, after) in moves.items()
    ]
    lines = [{"service": service, "level": "error", "count": 200, "since": "12m", "message": message}]
    return {"series": series, "logs": lines if message else []}


OWN = {
    "exception": "KeyError: 'currency'",
    "disk": "write /var/spool/cart: no space left on device",
    "provider": "POST https://api.pay.example/v1/charges returned 503",
    "credential": "POST https://api.pay.example/v1/charges returned 401",
}
OTHERS = {
    "exception": ("thumbs", failing("thumbs", "ZeroDivisionError: division by zero", errors=(0.02, 30))),
    "busy": ("thumbs", failing("thumbs", "", errors=(0.02, 30), cpu=(0.3, 4), latency=(0.1, 6))),
    "memory": ("thumbs", failing("thumbs", "OutOfMemoryError: Java heap space", restarts=(0, 6))),
    "store": ("reports-db", failing("reports-db", "ERROR: deadlock detected", latency=(0.01, 5))),
    "timeouts": ("thumbs", failing("thumbs", "GET https://img.cdn.example/a failed: read timed out")),
}


async def brief_with(*faults, changes=()):
    story = {
        "vendors": ["datadog"],
        "changes": list(changes),
        "services": {"cart": {}, "thumbs": {}, "reports-db": {"quiet": True}},
        **{key: [one for fault in faults for one in fault[key]] for key in ("series", "logs")},
    }
    return await brief_of(shop(yaml.safe_dump(story)))


@pytest.mark.parametrize(("other", "fault"), OTHERS.values(), ids=OTHERS)
@pytest.mark.parametrize("message", OWN.values(), ids=OWN)
async def test_faults_that_each_say_what_is_wrong_are_not_blamed_on_each_other(message, other, fault):
    brief = await brief_with(failing("cart", message), fault)

    assert brief.top.service == "cart"
    assert other not in [one.service for one in brief.suspects if one.victim_of]
    assert other not in brief.impact.services.text


@pytest.mark.parametrize("message", OWN.values(), ids=OWN)
async def test_nor_is_a_change_that_broke_the_other_blamed_for_both(message):
    flag = {"service": "thumbs", "kind": "config", "ago": "13m", "title": "workers: 8 to 2", "author": "bo"}
    brief = await brief_with(failing("cart", message), OTHERS["busy"][1], changes=[flag])
    assert (brief.top.service, brief.top.change) == ("cart", None)


@pytest.mark.parametrize("message", ["", "query failed: statement timeout", "request timed out after 5000ms"])
async def test_a_bare_symptom_is_still_put_down_to_a_store_in_trouble(message):
    brief = await brief_with(failing("cart", message, latency=(0.1, 5)), OTHERS["store"][1])
    assert brief.top.service == "reports-db"
