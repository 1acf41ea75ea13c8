"""Parses a query, and refuses anything but one SELECT that reads no files or settings."""

import logging
import re

import sqlglot
from sqlglot import exp
from sqlglot.errors import ParseError, SqlglotError

from sre_bot.sql.errors import TIME_ADVICE, QueryError

MAX_LENGTH = 100_000
MAX_NESTING = 40
_TABLE_FUNCTIONS = ("generate_series", "json_each", "json_tree", "range", "unnest")
_HOLDS_NAMES = (exp.Column, exp.Dot, exp.Table, exp.TableAlias, exp.Join, exp.Lambda, exp.PropertyEQ)
_QUOTED_OR_BRACKET = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|([(\[{])|([)\]}])""")

# sqlglot logs the text of what it cannot parse, and that text has not been redacted.
logging.getLogger("sqlglot").setLevel(logging.CRITICAL)


def parse(sql: str) -> exp.Query:
    _check_size(sql)
    try:
        # The parser backtracks, and on some nestings would take exponential time.
        parsed = sqlglot.Dialect.get_or_raise("duckdb").parse(sql, max_nodes=2000 + len(sql))
    except ParseError as error:
        raise QueryError(_syntax_error(error)) from None
    except SqlglotError:
        raise QueryError("syntax error: a quote or comment is never closed") from None
    statements = [each for each in parsed if each and not isinstance(each, exp.Semicolon)]
    if len(statements) != 1:
        raise QueryError(f"send exactly one SELECT; this has {len(statements)} statements")
    query = statements[0]
    if isinstance(query, exp.Pivot):
        raise QueryError("write it as SELECT * FROM t PIVOT (count(*) FOR level IN ('warn', 'error'))")
    if not isinstance(query, exp.Query) or query.find(exp.DML, exp.DDL, exp.Into):
        raise QueryError(
            "only SELECT can run here; to see what exists, select from catalog.tables or catalog.columns"
        )
    if any(function.name.lower() == "current_setting" for function in query.find_all(exp.Anonymous)):
        raise QueryError("current_setting() cannot be used: SQL has no access to settings")
    for node in list(query.find_all(exp.From, exp.Lambda, exp.Dot)):
        _read_as_duckdb(node)
    return query


def _read_as_duckdb(node: exp.Expr) -> None:
    """Mends the places where sqlglot's tree hides a join or a column."""
    if isinstance(node, exp.From):
        # In a query that begins with FROM, the joins hang on the first table.
        if isinstance(select := node.parent, exp.Select) and (joins := node.this.args.get("joins")):
            node.this.set("joins", None)
            select.set("joins", [*joins, *(select.args.get("joins") or ())])
    elif isinstance(node, exp.Lambda):
        # coalesce(attributes->'a', ...) looks like a lambda, which DuckDB writes with a colon.
        if not node.args.get("colon") and isinstance(node.expressions[0], exp.Identifier):
            node.expressions[0].replace(exp.Column(this=node.expressions[0].copy()))
    elif isinstance(node.expression, exp.Func | exp.Window):
        # The columns before a chained call, as in l.message.lower(), are left as bare names.
        for name in list(node.this.find_all(exp.Identifier)):
            holder = name.parent
            if isinstance(holder, exp.Dot) and name.arg_key == "this":
                if isinstance(holder.expression, exp.Identifier):
                    holder.replace(exp.Column(this=holder.expression, table=name))
                else:
                    name.replace(exp.Column(this=name.copy()))
            elif not isinstance(holder, _HOLDS_NAMES) and name.arg_key != "alias":
                name.replace(exp.Column(this=name.copy()))


def check_table_function(function: exp.Expr) -> None:
    if isinstance(function, exp.GenerateSeries | exp.Unnest | exp.Explode):
        return
    name = function.sql("duckdb").partition("(")[0].lower()
    if name not in _TABLE_FUNCTIONS:
        raise QueryError(
            f"{name}() cannot be used: SQL has no access to files, settings or the network. "
            f"The table functions are {', '.join(_TABLE_FUNCTIONS)}"
        )


def _check_size(sql: str) -> None:
    if len(sql) > MAX_LENGTH:
        raise QueryError(f"the query has {len(sql):,} characters, and the limit is {MAX_LENGTH:,}")
    if "\0" in sql or (not sql.isascii() and sql.encode(errors="replace").decode() != sql):
        raise QueryError("the query holds a NUL or bytes that are not UTF-8; remove them")
    depth = 0
    for match in _QUOTED_OR_BRACKET.finditer(sql):
        depth += bool(match[1]) - bool(match[2])
        if depth > MAX_NESTING:
            raise QueryError(f"the query nests more than {MAX_NESTING} brackets deep; flatten it with WITH")


def _syntax_error(error: ParseError) -> str:
    if not error.errors:
        return f"syntax error: {error}"
    first = error.errors[0]
    if first["description"].startswith("Maximum"):
        return "the query is nested too deeply; flatten it with WITH"
    cause = re.sub(r" (but got <Token|for <class).*", "", first["description"], flags=re.DOTALL)
    near = " ".join(f"{first['start_context'][-30:]}{first['highlight'][:40]}".split())
    if re.search(r"\b\d+[smhdw]$", near):
        cause = TIME_ADVICE
    return f"syntax error at line {first['line']}, column {first['col']}, after `{near}`: {cause}"
