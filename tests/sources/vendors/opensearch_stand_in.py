"""An OpenSearch that maps fields as the real one does, and refuses what it does not know."""

import re
from collections import Counter
from datetime import datetime
from fnmatch import fnmatchcase

from aiohttp import web

from sre_bot.demo.stand_in import StandIn

_SEARCH_KEYS = {"query", "size", "sort", "track_total_hits", "timeout", "aggs"}


class Refusal(Exception):
    pass


def _leaves(document, prefix=""):
    for key, value in document.items():
        yield from _leaves(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def _tokens(text):
    return re.findall(r"\w+(?:\.\w+)*", str(text).lower())


class Index:
    def __init__(self, name, documents, keywords=(), window=10_000):
        self.name, self.window, self.types, self.documents = name, window, {}, []
        for document in documents:
            values = {"_index": name}
            for field, value in _leaves(document):
                kind = self.types.setdefault(field, "keyword" if field in keywords else self._guess(value))
                values[field] = (
                    round(datetime.fromisoformat(value).timestamp() * 1000) if kind == "date" else value
                )
                if kind == "text":
                    self.types[f"{field}.keyword"] = "keyword"
                    values |= {f"{field}.keyword": value} if len(value) <= 256 else {}
            self.documents.append((values, document))

    @staticmethod
    def _guess(value):
        return (
            "long"
            if isinstance(value, int)
            else "date"
            if re.fullmatch(r"\d{4}-\d\d-\d\dT\S+", value)
            else "text"
        )

    def matches(self, query, values):
        ((kind, body),) = query.items()
        if kind == "bool":
            if body.keys() - {"filter", "must_not", "should", "minimum_should_match"}:
                raise Refusal(f"[bool] unknown field in {list(body)}")
            holds = {
                key: [self.matches(each, values) for each in body.get(key, ())]
                for key in ("filter", "must_not", "should")
            }
            return (
                all(holds["filter"])
                and not any(holds["must_not"])
                and sum(holds["should"]) >= body.get("minimum_should_match", 0)
            )
        if kind == "exists":
            return body["field"] in values
        if kind == "query_string":
            if not re.fullmatch(r"[\w ]+", body["query"]):
                raise Refusal(f"Failed to parse query [{body['query']}]")
            return set(_tokens(body["query"])) <= {
                word for value in values.values() for word in _tokens(value)
            }
        ((field, wanted),) = body.items()
        if field not in values:
            return False
        value, is_text = values[field], self.types.get(field) == "text"
        if kind == "terms":
            return not set(wanted).isdisjoint(_tokens(value) if is_text else [value])
        if kind == "match_phrase":
            return (
                f" {' '.join(_tokens(wanted))} " in f" {' '.join(_tokens(value))} "
                if is_text
                else value == wanted
            )
        if kind == "wildcard":
            return fnmatchcase(value, wanted)
        if kind == "range":
            return self.types[field] == "date" and wanted["gte"] <= value < wanted["lt"]
        raise Refusal(f"unknown query [{kind}]")


class Cluster:
    def __init__(self):
        self.indices = []
        app = web.Application()
        app.add_routes(
            [web.get("/{index}/_field_caps", self._field_caps), web.post("/{index}/_search", self._search)]
        )
        self.stand_in = StandIn(app, lambda url: {"OPENSEARCH_URL": url})

    def add(self, name, documents, **options):
        self.indices.append(Index(name, documents, **options))

    def _chosen(self, request):
        if len(request.raw_path) > 4096:
            raise web.HTTPBadRequest(text="An HTTP line is larger than 4096 bytes.")
        patterns = request.match_info["index"].split(",")
        return [index for index in self.indices if any(fnmatchcase(index.name, each) for each in patterns)]

    async def _field_caps(self, request):
        indices, fields = self._chosen(request), {}
        for field in request.query["fields"].split(","):
            kinds = {}
            for index in indices:
                kinds.setdefault(index.types.get(field, "unmapped"), []).append(index.name)
            if kinds.keys() - {"unmapped"}:
                fields[field] = {
                    kind: {"indices": names} if len(kinds) > 1 else {} for kind, names in kinds.items()
                }
        return web.json_response({"indices": [index.name for index in indices], "fields": fields})

    async def _search(self, request):
        try:
            return web.json_response(self._answer(self._chosen(request), await request.json()))
        except Refusal as refusal:
            cause = {"type": "illegal_argument_exception", "reason": str(refusal)}
            error = {
                "root_cause": [cause],
                "type": "search_phase_execution_exception",
                "reason": "all shards failed",
            }
            return web.json_response({"error": error, "status": 400}, status=400)

    def _answer(self, indices, body):
        if unknown := body.keys() - _SEARCH_KEYS:
            raise Refusal(f"Unknown key {unknown}")
        time, sorting = next(iter(body["sort"][0].items())) if "sort" in body else (None, {})
        found, failures = [], []
        for index in indices:
            if body["size"] > index.window:
                cause = (
                    f"Result window is too large, from + size must be less than or equal to: [{index.window}]"
                )
            elif index.types.get(time) == "text":
                cause = "Text fields are not optimised for sorting"
            else:
                found += [(index, *each) for each in index.documents if index.matches(body["query"], each[0])]
                continue
            failures.append({"index": index.name, "reason": {"reason": cause}})
        if failures and len(failures) == len(indices):
            raise Refusal(failures[0]["reason"]["reason"])
        ordered = sorted(found, key=lambda each: each[1].get(time, 0))[
            :: -1 if sorting.get("order") == "desc" else 1
        ]
        hits = [
            {"_index": index.name, "_source": document, "sort": [values[time], 0]}
            for index, values, document in ordered[: body["size"]]
        ]
        return {
            "timed_out": False,
            "_shards": {
                "total": len(indices),
                "successful": len(indices) - len(failures),
                "failures": failures,
            },
            "hits": {"hits": hits, "total": {"value": len(found)}},
            "aggregations": self._aggregated(body.get("aggs", {}), found),
        }

    def _aggregated(self, wanted, found):
        results = {}
        for name, body in wanted.items():
            if "filter" in body:
                passing = [each for each in found if each[0].matches(body["filter"], each[1])]
                results[name] = self._aggregated(body["aggs"], passing)
                continue
            spec = body.get("terms") or body["date_histogram"]
            if any(index.types.get(spec["field"]) == "text" for index, *_ in found):
                raise Refusal("Text fields are not optimised for aggregations")
            keys = [values[spec["field"]] for _, values, _ in found if spec["field"] in values]
            if width := int(spec.get("fixed_interval", "0ms").removesuffix("ms")):
                keys = [key // width * width for key in keys]
            results[name] = {"buckets": [{"key": key, "doc_count": n} for key, n in Counter(keys).items()]}
        return results
