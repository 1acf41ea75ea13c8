import json
import random
import re

import pytest

from sre_bot.summaries.log_events import Raised, StackFrame, read_event
from sre_bot.summaries.log_events.levels import MAY_BE_PROBLEM, PROBLEM_LEVELS

TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"
ISO = "2027-01-02T17:00:01.123Z"


@pytest.mark.parametrize(
    ("line", "level", "message"),
    [
        (f"{ISO} ERROR InvoiceApi - request failed", "error", "request failed"),
        (
            f"{ISO}  WARN 7 --- [shop] [nio-8080-exec-1] c.e.shop.Cart      : cart is big",
            "warn",
            "cart is big",
        ),
        ("17:00:01.123 [pool-3-thread-1] ERROR com.example.Cart - no stock", "error", "no stock"),
        ("2027-01-02 17:00:01,123 - shop.cart - WARNING - no stock", "warn", "no stock"),
        ("ERROR:shop.cart:no stock", "error", "no stock"),
        ("2027-01-02 17:00:01.123 | ERROR    | shop.cart:add:12 - no stock", "error", "no stock"),
        (
            "[2027-01-02 17:00:01 +0000] [7] [CRITICAL] WORKER TIMEOUT (pid:9)",
            "fatal",
            "WORKER TIMEOUT (pid:9)",
        ),
        (f"\x1b[2m{ISO}\x1b[0m \x1b[31mERR\x1b[0m no stock", "error", "no stock"),
        ("\x1b[31merror\x1b[39m: no stock", "error", "no stock"),
        ("fail: Basket.Api[13] cannot save", "error", "cannot save"),
        ("crit: Basket.Api[13]\n      cannot save", "fatal", "cannot save"),
        ("dbug: Basket.Api[0] saved", "debug", "saved"),
        ("[17:00:01 FTL] Host terminated", "fatal", "Host terminated"),
        ("2027-01-02 17:00:01.123 +00:00 [WRN] Slow query", "warn", "Slow query"),
        ("E, [2027-01-02T17:00:01.123456 #7] ERROR -- : no stock", "error", "no stock"),
        ("E0102 17:00:01.123456       1 sync.go:12] cannot sync", "error", "cannot sync"),
        ("ERRO[0012] no stock", "error", "no stock"),
        (f'{ISO}\terror\tcart/add.go:12\tno stock\t{{"sku": "a"}}', "error", "no stock"),
        ("2027/01/02 17:00:01 [error] 9#9: *5 connect() failed", "error", "connect() failed"),
        ("[Sat Jan 02 23:58:01 2027] [error] thumbnail is missing", "error", "thumbnail is missing"),
        (
            "2027-01-02 17:00:01.123 UTC [81] FATAL:  sorry, too many clients",
            "fatal",
            "sorry, too many clients",
        ),
        ("2027-01-02 17:00:01.123 UTC [81] LOG:  checkpoint starting", "info", "checkpoint starting"),
        ("1:M 02 Jan 2027 17:00:01.123 # Can't save in background", "warn", "Can't save in background"),
        ("[2027-01-02 17:00:01] production.ERROR: no stock", "error", "no stock"),
        ("Jan  2 17:00:01 web-1 cron[12]: job started", None, "job started"),
        (f"{ISO} stderr F WARN no stock", "warn", "no stock"),
        ("2027/01/02 17:00:01 listening on :80", None, "listening on :80"),
        (f"{ISO} INFO retrying after ERROR from bank", "info", "retrying after ERROR from bank"),
        ("the bank answered ERROR 12", "error", "the bank answered ERROR 12"),
        ("Redis error: no such key", "error", "Redis error: no such key"),
        ("no error was found", None, "no error was found"),
        (f'time={ISO} level=warning msg="no \\"red\\" stock" sku=a', "warn", 'no "red" stock'),
        (f'{{"@timestamp":"{ISO}","log.level":"ERROR","message":"no VAT rule"}}', "error", "no VAT rule"),
        ('{"log":{"level":"warn"},"message":"slow"}', "warn", "slow"),
        ('{"level":50,"time":1,"msg":"no stock"}', "error", "no stock"),
        (f'{{"@t":"{ISO}","@mt":"Saved {{Id}}","Id":1}}', "info", "Saved 1"),
        ('{"@mt":"{{{A,5}}} {B} {$C}","A":"ERROR {C}","C":["x","y"]}', None, "{ERROR {C}} {B} x, y"),
        ('{"@mt":"{N} in {Ms:0.0} ms","@r":["1.2"],"N":3,"Ms":1.23}', None, "3 in 1.2 ms"),
        ('{"MessageTemplate":"No {@Cart}","Properties":{"Cart":{"Id":7}}}', None, "No Id=7"),
        ('{"msg":"GET /a/{id}","id":7}', None, "GET /a/{id}"),
        (f'{{"@t":"{ISO}","@l":"Warning","@m":"Slow"}}', "warn", "Slow"),
        ('{"log":"ERROR no stock\\n","stream":"stderr"}', "error", "no stock"),
        ('{"level":"error","msg":"cut sho', "error", "cut sho"),
        ('{"method":"GET","path":"/a?b=1","status":502}', "error", "GET /a 502"),
        (
            '10.0.0.1 - - [02/Jan/2027:17:00:01 +0000] "GET /a?b=1 HTTP/1.1" 502 1 "-" "curl"',
            "error",
            "GET /a 502",
        ),
        ('INFO:     10.0.0.1:5123 - "POST /a HTTP/1.1" 200 OK', "info", "POST /a 200"),
        (f'[{ISO}] "GET /a HTTP/2" 503 UF 0 91', "error", "GET /a 503"),
        ('[GIN] 2027/01/02 - 17:00:01 | 500 |   1.2ms |  10.0.0.1 | GET      "/a"', "error", "GET /a 500"),
        ('{"msg": "no ERROR here", "level": "info"}', "info", "no ERROR here"),
        ("stress: info: [1] dispatching hogs", "info", "dispatching hogs"),
        ("", None, ""),
    ],
)
def test_level_and_message(line, level, message):
    event = read_event(line)
    assert (event.level, event.message) == (level, message)
    assert re.search(MAY_BE_PROBLEM, line) or level not in PROBLEM_LEVELS


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ('{"level":"info","msg":"paid","user":{"id":7,"new":true}}', {"user.id": "7", "user.new": "true"}),
        ('level=info msg=paid tenant="Big Co" ms=3', {"tenant": "Big Co", "ms": "3"}),
        ("ERROR cannot pay (tenant=acme, host=db-1): refused", {"tenant": "acme", "host": "db-1"}),
        ('{"msg":"cannot pay tenant=acme"}', {"tenant": "acme"}),
        (
            '10.0.0.1 - ann [02/Jan/2027:17:00:01 +0000] "GET /a HTTP/1.1" 502 1 "-" "curl"',
            {"client": "10.0.0.1", "user": "ann", "method": "GET", "path": "/a", "status": "502"}
            | {"bytes": "1", "user_agent": "curl"},
        ),
        (
            "10.0.0.1:5123 [02/Jan/2027:17:00:01.123] web cart/cart-2 0/0/-1/-1/31 503 217 - - SC-- "
            '1/1/0/0/3 0/0 "GET /a HTTP/1.1"',
            {"client": "10.0.0.1", "backend": "cart", "server": "cart-2", "duration_ms": "31"}
            | {"status": "503", "termination": "SC--", "method": "GET", "path": "/a"},
        ),
    ],
)
def test_fields(line, fields):
    assert read_event(line).fields == fields


@pytest.mark.parametrize(
    ("line", "trace_id"),
    [
        (f'{{"trace":{{"id":"{TRACE}"}},"message":"a"}}', TRACE),
        (f"INFO paid trace_id={TRACE}", TRACE),
        (f"INFO TraceID: {TRACE} paid", TRACE),
        (f"INFO [shop,{TRACE},00f067aa0ba902b7] paid", TRACE),
        (f'{{"msg":"a","traceparent":"00-{TRACE}-00f067aa0ba902b7-01"}}', TRACE),
        (f"INFO paid trace_id={'0' * 32}", None),
    ],
)
def test_trace_id(line, trace_id):
    assert read_event(line).trace_id == trace_id


JAVA = f"""{ISO} ERROR InvoiceApi - request failed
com.example.StoreException: cannot begin
\tat com.example.billing.Store.begin(Store.java:20)
\tSuppressed: java.io.IOException: cannot close
\t\tat com.example.billing.Store.close(Store.java:90)
\tCaused by: java.io.EOFException: closed
Caused by: java.sql.SQLTransientConnectionException: not available
\tat com.zaxxer.hikari.pool.HikariPool.getConnection(HikariPool.java:181) ~[HikariCP-5.jar:na]
\tat java.base/java.lang.Thread.run(Thread.java:833)
\tat com.example.billing.Db.borrow(Db.java:77)
\t... 52 common frames omitted"""
PYTHON = """ERROR:shop:request failed
Traceback (most recent call last):
  File "/app/shop/cart.py", line 12, in add
    price = prices[sku]
            ~~~~~~^^^^^
  File "/usr/lib/python3.12/collections/__init__.py", line 9, in __getitem__
    raise KeyError(key)
KeyError: 'sku'

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  File "/app/shop/api.py", line 40, in post
    raise Refused("no price") from error
shop.Refused: no price"""
NODE = """TypeError: fetch failed
    at node:internal/deps/undici/undici:12618:11
    at async price (/srv/cart/price.js:17:22)
    at Layer.handle (/srv/node_modules/express/lib/router/layer.js:95:5) {
  [cause]: Error: connect ECONNREFUSED 10.0.0.9:80
      at TCPConnectWrap.afterConnect [as oncomplete] (node:net:1555:16) {
    errno: -111
  }
}"""
GO = """panic: runtime error: index out of range [3] with length 3

goroutine 7 [running]:
runtime.goPanicIndex(0x3, 0x3)
\t/usr/local/go/src/runtime/panic.go:114 +0x7c
example.com/shop/cart.(*Cart).Add(0xc000010000, {0x1, 0x2})
\t/src/cart/cart.go:31 +0x1d
main.main()
\t/src/main.go:9 +0x25
exit status 2"""
RUBY = """/app/cart.rb:9:in 'Cart#add': cannot add (Cart::Refused)
\tfrom /app/main.rb:3:in '<main>'
/usr/lib/ruby/3.4.0/net/http.rb:12:in 'connect': Connection refused (Errno::ECONNREFUSED)
\tfrom /app/price.rb:4:in 'Price.of'"""
RAILS = """F, [2027-01-02T17:00:01.123456 #7] FATAL -- :
NoMethodError (undefined method 'price' for nil):

app/models/cart.rb:12:in `total'"""
DOTNET = """fail: Microsoft.AspNetCore.Server.Kestrel[13]
      An unhandled exception was thrown by the application.
      System.InvalidOperationException: cannot save
       ---> Npgsql.NpgsqlException (0x80004005): The pool has been exhausted
         at Npgsql.PoolingDataSource.Get(NpgsqlConnection conn) in /_/src/Npgsql/Pool.cs:line 9
         at Basket.Store.Save(Basket basket) in /src/Basket/Store.cs:line 42
         --- End of inner exception stack trace ---
         at Basket.Api.Post() in /src/Basket/Api.cs:line 7"""
TRACES = {
    "java": (
        JAVA,
        ["com.example.StoreException", "java.sql.SQLTransientConnectionException"],
        "SQLTransientConnectionException: not available",
        StackFrame("com/example/billing/Db.java", 77, "com.example.billing.Db.borrow"),
    ),
    "python": (
        PYTHON,
        ["shop.Refused", "KeyError"],
        "KeyError: 'sku'",
        StackFrame("/app/shop/cart.py", 12, "add"),
    ),
    "node": (
        NODE,
        ["TypeError", "Error"],
        "Error: connect ECONNREFUSED 10.0.0.9:80",
        StackFrame("/srv/cart/price.js", 17, "price"),
    ),
    "go": (
        GO,
        ["panic"],
        "panic: runtime error: index out of range [3] with length 3",
        StackFrame("/src/cart/cart.go", 31, "cart.(*Cart).Add"),
    ),
    "ruby": (
        RUBY,
        ["Cart::Refused", "Errno::ECONNREFUSED"],
        "Errno::ECONNREFUSED: Connection refused",
        StackFrame("/app/price.rb", 4, "Price.of"),
    ),
    "rails": (
        RAILS,
        ["NoMethodError"],
        "NoMethodError: undefined method 'price' for nil",
        StackFrame("app/models/cart.rb", 12, "total"),
    ),
    "dotnet": (
        DOTNET,
        ["System.InvalidOperationException", "Npgsql.NpgsqlException"],
        "NpgsqlException: The pool has been exhausted",
        StackFrame("/src/Basket/Store.cs", 42, "Basket.Store.Save"),
    ),
}
WRAPPINGS = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "message": lambda text: json.dumps({"message": text}),
    "field": lambda text: json.dumps({"level": "error", "msg": "failed", "error": {"stack_trace": text}}),
    "logfmt": lambda text: f"level=error msg=failed stack={json.dumps(text)}",
}


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("language", TRACES)
def test_a_stack_trace_gives_its_chain_root_cause_and_own_frame(language, wrapping):
    text, types, quote, frame = TRACES[language]
    event = read_event(WRAPPINGS[wrapping](text))
    assert [raised.type for raised in event.exceptions] == types
    assert (event.quote, event.frame) == (quote, frame)
    assert event.level in ("error", "fatal")


def test_an_error_given_as_a_field_is_quoted_with_its_message():
    event = read_event('level=error msg="cannot pay" err="dial tcp: i/o timeout"')
    assert event.exceptions == (Raised("", "dial tcp: i/o timeout"),)
    assert event.quote == "cannot pay: dial tcp: i/o timeout"
    assert read_event("level=info msg=paid err=<nil>").exceptions == ()


def test_the_causes_that_pino_appends_to_a_stack_are_read():
    stack = "TypeError: fetch failed\n    at a (/srv/a.js:1:1)\n"
    stack += "caused by: Error: read ECONNRESET\n    at b (node:net:1:1)"
    assert (
        read_event(json.dumps({"msg": "failed", "err": {"stack": stack}})).quote == "Error: read ECONNRESET"
    )


def test_an_exception_named_within_a_message_is_read():
    assert read_event("ERROR cannot price: KeyError: 'sku'").exceptions == (Raised("KeyError", "'sku'"),)


def test_any_splice_of_entries_is_read_as_one_line_without_colours():
    chance = random.Random(1)
    texts = [wrap(text) for text, *_ in TRACES.values() for wrap in WRAPPINGS.values()]
    for _ in range(500):
        pieces = (
            text[chance.randrange(len(text)) :][: chance.randrange(200)] for text in chance.sample(texts, 3)
        )
        event = read_event("\x1b[31m".join(pieces))
        assert "\n" not in event.message
        assert "\x1b[31m" not in event.quote
