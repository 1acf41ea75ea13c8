"""Generates SELECTs over the shop's tables from a seed."""

import random

VALUES = {
    "service": ["'api'", "'API'", "'web'", "'db'", "'o''brien'", "'none'", "NULL"],
    "level": ["'info'", "'warn'", "'error'"],
    "message": ["'m0'", "'m2'", "'m3'"],
    "id": [str(2**62 + 2000 + index) for index in range(5)] + [f"'{2**62 + 2007}'", str(2**62 + 3)],
    "time": [
        "now() - INTERVAL 20 MINUTE",
        "now() - INTERVAL '35 minutes'",
        "TIMESTAMPTZ '2026-03-03 12:45:00+01'",
        "'2026-03-03T11:30:00Z'",
        "'2026-03-03 6:25:00 America/New_York'",
        "TIMESTAMP '2026-03-03 11:50:00'",
        "date_trunc('hour', now())",
    ],
}
FULL = ("id", "time", "service", "level", "message")
TABLES = {"a.logs": FULL, "b.events": FULL, "sre.logs": ("time", "service", "level", "message")}
JOINS = ["JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "SEMI JOIN", "ANTI JOIN"]


class Queries:
    """Every LIMIT follows a total order, so that each query has one right answer."""

    def __init__(self, seed, tables=TABLES, keyed="c.files"):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.tables, self.keyed = tables, keyed

    def query(self):
        shapes = [self.plain, self.top, self.count, self.count, self.join, self.shared_cte, self.correlated]
        shapes += [self.outer_join, self.wrapped]
        return self.pick(shapes + [self.dependent] * bool(self.keyed))()

    def chance(self, share):
        return self.random.random() < share

    def table(self):
        return self.pick(list(self.tables.items()))

    def comparison(self, alias, columns):
        name = self.pick([*columns, "service"])
        column, values = f"{alias}{name}", VALUES[name]
        one, two, three = (self.pick(values) for _ in range(3))
        if name == "time":
            sign = self.pick([">", ">=", "<", "<="])
            return self.pick(
                [
                    *[f"{column} {sign} {one}"] * 3,
                    f"{one} {sign} {column}",
                    f"{column} = {one}",
                    f"{column} BETWEEN {one} AND {two}",
                    f"{column} {sign} (SELECT max(time) FROM {self.table()[0]} WHERE level = 'warn')",
                    f"{column} IS NULL",
                ]
            )
        return self.pick(
            [
                *[f"{column} = {one}", f"{column} IN ({one}, {two}, {three})"] * 3,
                f"({column} = {one} OR {column} IS NULL)",
                f"{column} IS {self.pick(['', 'NOT '])}NULL",
                f"{column} {self.pick(['<>', '>', 'IS DISTINCT FROM'])} {one}",
                f"{alias}service = ANY (['api', 'db', NULL])",
                f"{column} NOT IN ({one}, {two})",
                f"lower({alias}service) = 'api'",
                f"{alias}service = 'Api' COLLATE NOCASE",
                f"({alias}service, {alias}level) IN (('api', 'info'), ('db', {self.level()}))",
                f"{alias}service {self.pick(['IN', 'NOT IN', '= ANY'])} ({self.services()})",
            ]
        )

    def level(self):
        return self.pick([*VALUES["level"], "NULL"])

    def services(self):
        return f"SELECT service FROM {self.table()[0]} WHERE level = {self.level()} AND message = 'm2'"

    def predicate(self, *inputs, depth=2):
        if not depth or self.chance(0.5):
            return self.comparison(*self.pick(inputs))
        left, right = (self.predicate(*inputs, depth=depth - 1) for _ in range(2))
        return self.pick([f"{left} AND {right}"] * 3 + [f"({left} OR {right})"] * 2 + [f"NOT ({left})"])

    def where(self, *inputs):
        return f" WHERE {self.predicate(*inputs)}" if self.chance(0.85) else ""

    def source(self, depth=2):
        if not depth or self.chance(0.5):
            return self.table()
        inner, columns = self.source(depth - 1)
        body, names = f"FROM {inner} s{self.where(('', columns))}", ", ".join(columns)
        four = TABLES["sre.logs"]
        listed = ", ".join(four)
        operator = self.pick(["UNION", "UNION ALL", "EXCEPT", "INTERSECT", "EXCEPT ALL"])
        swapped = "time, level AS service, service AS level, message"
        other = f"SELECT {self.pick([listed, swapped])} FROM {self.table()[0]}"
        sql, columns = self.pick(
            [
                (f"SELECT * {body}", columns),
                (f"SELECT * REPLACE (upper(service) AS service) {body}", columns),
                (f"SELECT * EXCLUDE (time), time {body}", columns),
                (
                    f"FROM (SELECT {listed} {body}) JOIN (VALUES ('warn'), ('info')) v(level) USING (level)",
                    four,
                ),
                (f"SELECT DISTINCT {names} {body}", columns),
                (f"SELECT DISTINCT ON (level) {names} {body} ORDER BY level, {names}", columns),
                (f"SELECT {swapped} {body}", four),
                (f"SELECT {names} {body} ORDER BY time DESC, {names} LIMIT 9", columns),
                (
                    f"SELECT {names} {body} QUALIFY rank() OVER (PARTITION BY level ORDER BY time) < 3",
                    columns,
                ),
                (f"SELECT max(time) OVER (PARTITION BY level) AS time, service, level, message {body}", four),
                (f"SELECT max(time) AS time, service, level, message {body} GROUP BY ALL", four),
                (f"SELECT max(time) AS time, service, level, message {body} GROUP BY CUBE (2, 3, 4)", four),
                (f"SELECT {listed} {body} {operator} {other}", four),
                (f"SELECT {listed} {body} UNION ALL BY NAME {other}", four),
                (f"SELECT {listed} FROM (SELECT {listed} {body}) r(time, level, service, message)", four),
                (f"SELECT x.time, x.service, y.level, y.message FROM {self.pair()[0]}", four),
            ]
        )
        return f"({sql})", columns

    def plain(self):
        source, columns = self.source()
        return f"SELECT {', '.join(columns)} FROM {source} t{self.where(('', columns), ('t.', columns))}"

    def top(self):
        table, columns = self.table()
        names = ", ".join(columns)
        order = f"time {self.pick(['DESC', 'DESC', 'ASC', 'DESC NULLS FIRST'])}"
        limit = f"LIMIT {self.pick([0, 1, 3, 8])}{self.pick(['', ' OFFSET 4'])}"
        body = f"FROM {table}{self.where(('', columns))}"
        return self.pick(
            [
                *[f"SELECT {names} {body} ORDER BY {order}, {names} {limit}"] * 3,
                f"SELECT time {body} ORDER BY {order} {limit}",
                f"WITH v AS (SELECT * {body}) SELECT {names} FROM v ORDER BY {order}, {names} {limit}",
                f"SELECT time FROM (SELECT time, count(*) OVER () AS n {body}) ORDER BY {order} {limit}",
                f"SELECT DISTINCT time {body} ORDER BY {order} {limit}",
                f"SELECT message AS time {body} ORDER BY {order} {limit}",
                f"SELECT time, count(*) OVER () {body} ORDER BY {order} {limit}",
                f"SELECT time, unnest(range(length(level) - 4)) AS n {body} ORDER BY {order}, n {limit}",
                f"SELECT count(*) FROM (SELECT level {body} {limit})",
                f"SELECT count(*) FROM (SELECT DISTINCT service {body} {limit})",
                f"SELECT len(histogram(time)::VARCHAR) {body} LIMIT 1",
            ]
        )

    def count(self):
        table, columns = self.pick([self.table(), next(iter(self.tables.items()))])
        buckets = [f"time_bucket(INTERVAL {width} MINUTE, time)" for width in (7, 10)]
        groups = ["service", "level", "upper(level)", "message", "date_trunc('hour', time)", *buckets]
        chosen = self.random.sample([*groups, "time::DATE", "minute(time)"], self.pick([0, 1, 1, 2]))
        measures = [
            "count(*) FILTER (level = 'info')",
            "count(DISTINCT service)",
            "count(level)",
            "count_if(level = 'warn')::INT",
            "sum(CASE WHEN service = 'api' THEN 2 END)::INT",
            "max(time)",
        ]
        measures += ["sum(count(*)) OVER ()::INT", "count(*) OVER ()", "sum(1)::INT", "min(level)", "count()"]
        items = [*chosen, "count(*)", *self.random.sample(measures, self.pick([0, 0, 1]))]
        group = f" GROUP BY {', '.join(chosen)}" if chosen else ""
        having = self.pick(["", "", " HAVING count(1) > 2"])
        return f"SELECT {', '.join(items)} FROM {table}{self.where(('', columns))}{group}{having}"

    def pair(self, depth=0, kinds=JOINS[:6]):
        (left, x), (right, y) = self.source(depth), self.source(depth)
        inputs, kind = [("x.", x), ("y.", y)], self.pick(kinds)
        on = self.pick(
            ["x.service = y.service", "x.service = y.service AND y.time > x.time", "x.time = y.time"]
        )
        on += f" AND {self.predicate(*inputs, depth=1)}" if "SELECT" not in on and self.chance(0.5) else ""
        clause = "USING (service)" if self.chance(0.2) else f"ON {on}"
        return f"{left} x {kind} {right} y {clause}", inputs[: 1 if kind in JOINS[6:] else 2]

    def join(self):
        joined, inputs = self.pair(1, JOINS)
        if self.chance(0.3):
            table, columns = self.table()
            inputs.append(("z.", columns))
            on = f"ON z.time = x.time AND {self.predicate(*inputs, depth=0)}"
            on = "USING (service)" if joined.endswith("USING (service)") else on
            joined += f" {self.pick(JOINS[:6])} {table} z {on}"
        where = self.where(*inputs)
        if "USING" in joined and " z " not in joined and self.chance(0.5):
            where = f" WHERE service = {self.pick(VALUES['service'])}"
        return (
            f"SELECT {', '.join(f'{alias}service, {alias}time' for alias, _ in inputs)} FROM {joined}{where}"
        )

    def selective(self, alias=""):
        """A filter that is sent to the source wherever the planner allows it."""
        return self.pick(
            [
                f"({alias}service = 'api' OR {alias}service IS NULL)",
                f"{alias}service IS NULL",
                f"{alias}service IN ('web', 'db')",
                f"{alias}level = 'warn'",
                f"{alias}time > now() - INTERVAL 20 MINUTE",
            ]
        )

    def wrapped(self):
        source = "a table"
        while not source.startswith("("):
            source, columns = self.source(1)
        return f"SELECT {', '.join(columns)} FROM {source} t WHERE {self.selective()}"

    def outer_join(self):
        on = "x.time = y.time AND x.message = y.message"
        on += self.pick(["", f" AND {self.selective('x.')}", f" AND {self.selective('y.')}"])
        joined = f"{self.table()[0]} x {self.pick(JOINS[3:6])} {self.table()[0]} y ON {on}"
        side = self.pick(["x.", "y."])
        select = f"SELECT {side}time, {side}service, {side}level, x.message, y.message AS other FROM {joined}"
        return self.pick(
            [f"{select} WHERE {self.selective(side)}", f"FROM ({select}) WHERE {self.selective()}"]
        )

    def shared_cte(self):
        source, columns = self.source(1)
        one, two = (f"SELECT service, time FROM w{self.where(('', columns))}" for _ in range(2))
        return f"WITH v AS (SELECT * FROM {source}), w AS (FROM v) {one} UNION ALL {two}"

    def correlated(self):
        (outer, x), (inner, y) = self.source(1), self.table()
        rows = (
            f"FROM {inner} y WHERE y.service = x.service AND {self.predicate(('y.', y), ('x.', x), depth=1)}"
        )
        return self.pick(
            [
                f"SELECT x.time FROM {outer} x WHERE {self.pick(['', 'NOT '])}EXISTS (SELECT 1 {rows})",
                f"SELECT x.time, (SELECT count(*) {rows}) FROM {outer} x{self.where(('x.', x))}",
                f"SELECT x.time, l.* FROM {outer} x, LATERAL (SELECT y.time {rows}) l{self.where(('x.', x))}",
            ]
        )

    def dependent(self):
        source, x = self.source(1)
        where, files = self.where(("x.", x)), self.keyed
        on = self.pick(
            ["ON f.service = x.service", "ON f.service = lower(x.service)", "USING (service, message)"]
        )
        fed = f"FROM {source} x{where}"
        busiest = "SELECT service FROM a.logs GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 2"
        return self.pick(
            [
                f"SELECT x.time, size FROM {source} x {self.pick(JOINS[:4])} {files} f {on}{where}",
                f"SELECT x.time, size FROM {files} f JOIN {source} x {on}{where}",
                f"SELECT * FROM {files} WHERE service IN (SELECT service {fed})",
                f"SELECT * FROM {files} WHERE (service, message) IN (SELECT service, message {fed})",
                f"SELECT * FROM {files} WHERE service IN ({busiest})",
                f"SELECT (SELECT sum(size)::INT FROM {files} f WHERE f.service = x.service) {fed}",
                f"WITH w AS ({fed}), g AS (FROM {files}) SELECT size FROM w JOIN g USING (service)",
            ]
        )
