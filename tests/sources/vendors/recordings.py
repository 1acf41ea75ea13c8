"""Plays a vendor's recorded responses back, in order."""

import json

from aiohttp import web


def replay(stand_in, path, only=None):
    """Returns the bodies. `only` picks the exchanges."""
    exchanges = json.loads(path.read_text())[only or slice(None)]
    remaining = list(exchanges)

    def answer(request):
        exchange = remaining.pop(0)
        link = exchange.get("headers", {}).get("link") if remaining else None
        headers = {"Link": link.replace("https://api.github.com", stand_in.url)} if link else {}
        return web.json_response(exchange["body"], status=exchange["status"], headers=headers)

    stand_in.intercept = answer
    return [exchange["body"] for exchange in exchanges]
