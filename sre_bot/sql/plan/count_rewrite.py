"""Rewrites the ways to count rows, for a table in which one row stands for many."""

import sqlglot
from sqlglot import exp
from sqlglot.tokenizer_core import TokenType

from sre_bot.sql.plan.model import WEIGHT
from sre_bot.sql.plan.scopes import unwrap

Edit = tuple[int, int, str]
"""Replaces the text between two offsets."""

_AS_SUM: dict[type[exp.Expr], tuple[str, str]] = {
    exp.Count: (f"sum({WEIGHT} * CAST((", ") IS NOT NULL AS INT))"),
    exp.CountIf: (f"sum({WEIGHT} * CAST((", ") AS BOOLEAN)::INT)"),
    exp.Sum: (f"sum({WEIGHT}::HUGEINT * (", "))"),
}
"""What goes before and after the function's argument."""


def is_windowed(function: exp.Expr) -> bool:
    call = function
    while isinstance(call.parent, exp.Filter | exp.IgnoreNulls | exp.RespectNulls):
        call = call.parent
    return isinstance(call.parent, exp.Window) and call.arg_key == "this"


def is_tally(node: exp.Expr) -> bool:
    """count(*), count(x), count_if(x) or sum(CASE WHEN x THEN 1 ELSE 0 END)."""
    if type(node) not in _AS_SUM or is_windowed(node) or "start" not in node.meta:
        return False
    if isinstance(node.parent, exp.Dot) and node.arg_key == "expression":
        return False
    if isinstance(node, exp.Sum):
        return _is_whole_number(node.this)
    return not isinstance(node.this, exp.Distinct | exp.Order)


def rewrite_as_sum(tally: exp.Expr, sql: str) -> list[Edit]:
    """Rewrites a count as a sum of weights: returns the text edits, and changes the tree for probes."""
    start = tally.meta["start"]
    opened, closings = _brackets(sql, start)
    if tally.this is None or isinstance(tally.this, exp.Star):
        written = f"sum({WEIGHT})"
        edits = [(start, closings[0], written)]
    else:
        before, after = _AS_SUM[type(tally)]
        written = before + tally.this.sql("duckdb") + after
        edits = [(start, opened, before), (closings[0] - 1, closings[0], after)]
    filtered = isinstance(tally.parent, exp.Filter)
    total = tally.replace(sqlglot.parse_one(written, "duckdb"))
    if not isinstance(tally, exp.Count):
        return edits
    # Over no rows, a count is 0 and a sum is null.
    call = total.parent if filtered and total.parent else total
    call.replace(exp.cast(exp.Coalesce(this=call.copy(), expressions=[exp.Literal.number(0)]), "BIGINT"))
    end = closings[filtered]
    return [(start, start, "CAST(coalesce("), *edits, (end, end, ", 0) AS BIGINT)")]


def _brackets(sql: str, start: int) -> tuple[int, list[int]]:
    """The offsets just past a call's opening bracket, and past each outermost closing one from there on."""
    tokens = sqlglot.tokenize(sql[start:], "duckdb")
    closings, depth = [], 0
    for token in tokens:
        depth += (token.token_type == TokenType.L_PAREN) - (token.token_type == TokenType.R_PAREN)
        if token.token_type == TokenType.R_PAREN and depth <= 0:
            closings.append(start + token.end + 1)
    opening = tokens[2] if tokens[2].token_type == TokenType.ALL else tokens[1]
    return start + opening.end + 1, closings


def _is_whole_number(node: exp.Expr | None) -> bool:
    if node is None:
        return True
    node = unwrap(node)
    if isinstance(node, exp.Case):
        return all(map(_is_whole_number, [*node.args["ifs"], node.args.get("default")]))
    if isinstance(node, exp.If):
        return _is_whole_number(node.args["true"]) and _is_whole_number(node.args.get("false"))
    return node.is_int
