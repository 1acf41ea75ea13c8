"""Holds our requests, and a stand-in's responses, to the vendor's own OpenAPI description.

contract = Contract(shared_data / "reference/openapi/sentry.json")
contract.watch(stand_in)  # before it is served
...
assert contract.problems == []
"""

import json
import re
from functools import cache

from aiohttp import web
from openapi_schema_validator import OAS30Validator

_SPANS_SEGMENTS = ("path", "datasource_proxy_route")
_FROM_TEXT = {"integer": int, "number": float, "boolean": {"true": True, "false": False}.__getitem__}


@cache
def _load(path):
    return json.loads(path.read_text())


class Contract:
    def __init__(self, path, undocumented=(), prefix="", may_omit=None):
        """`undocumented`: patterns for paths that the description lacks. `prefix`: the part of our paths
        that it leaves to the server's URL. `may_omit`: a pattern for required fields that may be absent."""
        self.problems = []
        self.checked = set()
        self._document = _load(path)
        self._undocumented = undocumented
        self._prefix = prefix
        self._may_omit = may_omit

    def watch(self, stand_in):
        @web.middleware
        async def check(request, handler):
            response = await handler(request)
            self._check(request, await request.read(), response)
            return response

        stand_in.app.middlewares.append(check)
        return stand_in

    def _check(self, request, body, response):
        path = request.rel_url.raw_path.removeprefix(self._prefix)
        if any(re.fullmatch(pattern, path) for pattern in self._undocumented):
            return
        template, item = self._path_item(path)
        where = f"{request.method} {template or path}"
        if not (operation := item.get(request.method.lower())):
            self.problems.append(f"{where}: no such operation")
            return
        self.checked.add(where)
        declared = map(self._resolve, [*item.get("parameters", ()), *operation.get("parameters", ())])
        self._check_query(
            where, request.query, {one["name"]: one for one in declared if one["in"] == "query"}
        )
        if body:
            schema = self._json_schema(operation.get("requestBody", {}))
            self._validate(f"{where} body", json.loads(body), schema)
            self._check_declared(f"{where} body", json.loads(body), schema)
        if response.status == 200 and response.content_type == "application/json":
            schema = self._json_schema(operation["responses"]["200"])
            self._validate(f"{where} response", json.loads(response.body), schema, self._may_omit)

    def _path_item(self, path):
        def pattern(template):
            parts = re.split(r"\{(\w+)\}", template)
            return "".join(
                re.escape(part) if index % 2 == 0 else ".*" if part in _SPANS_SEGMENTS else "[^/]+"
                for index, part in enumerate(parts)
            )

        found = [template for template in self._document["paths"] if re.fullmatch(pattern(template), path)]
        template = min(found, key=lambda each: each.count("{"), default=None)
        return template, self._document["paths"].get(template, {})

    def _check_query(self, where, query, declared):
        for name, parameter in declared.items():
            if parameter.get("required") and name not in query:
                self.problems.append(f"{where}: {name} is required")
        for name in set(query):
            if name not in declared:
                self.problems.append(f"{where}: {name} is not declared")
                continue
            schema = self._resolve(declared[name].get("schema", {}))
            schema = self._resolve(schema.get("items", schema))
            for text in query.getall(name):
                try:
                    self._validate(f"{where} {name}", _FROM_TEXT.get(schema.get("type"), str)(text), schema)
                except (KeyError, ValueError):
                    self.problems.append(f"{where}: {name}={text} is no {schema['type']}")

    def _validate(self, where, value, schema, may_omit=None):
        def counts(error):
            if error.validator == "required" and may_omit:
                return not re.fullmatch(may_omit, error.message.split("'")[1])
            branches = {cause.relative_schema_path[0] for cause in error.context if counts(cause)}
            return not error.context or len(branches) == len(error.validator_value)

        validator = OAS30Validator({**schema, "components": self._document.get("components", {})})
        for error in filter(counts, validator.iter_errors(value)):
            self.problems.append(f"{where} {error.json_path}: {error.message[:200]}")

    def _check_declared(self, where, value, schema):
        """Schemas allow unknown keys, so validating alone would pass a misspelt one."""
        schema = self._resolve(schema)
        if isinstance(value, list):
            for item in value:
                self._check_declared(where, item, schema.get("items", {}))
        elif isinstance(value, dict) and (properties := self._properties(schema)):
            for name, item in value.items():
                if name in properties:
                    self._check_declared(f"{where}.{name}", item, properties[name])
                else:
                    self.problems.append(f"{where}.{name} is not declared")

    def _properties(self, schema):
        parts = [self._resolve(part) for kind in ("oneOf", "anyOf", "allOf") for part in schema.get(kind, ())]
        return {name: one for part in parts for name, one in self._properties(part).items()} | schema.get(
            "properties", {}
        )

    def _json_schema(self, message):
        return self._resolve(message).get("content", {}).get("application/json", {}).get("schema", {})

    def _resolve(self, node):
        while "$ref" in node:
            names, node = node["$ref"].split("/")[1:], self._document
            for name in names:
                node = node[name]
        return node
