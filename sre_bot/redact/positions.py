"""Secrets that have no name and are known by their place: in an address, a command or a statement."""

import re
from collections.abc import Iterator

from sre_bot.redact.looks import Suspicion, look_of
from sre_bot.redact.spans import Rule, Span, matching

_WORD = r"(?:'([^'\n]{1,256})'|\"([^\"\n]{1,256})\"|([^\s\"'-][^\s\"']{0,255}))"
_ARGUMENT = r"(?:\"[^\"\n]{1,200}\"|'[^'\n]{1,200}'|[^\s,()]{1,200}), ?"
_OPTIONS = {
    r"mysql\w*|mariadb[\w-]*": " -p",
    r"sshpass|mongo(?:sh|dump|restore|export|import)?": " -p ?",
    r"(?:docker|podman|helm registry|az|oc|cf) login": " -p ?",
    r"(?:redis|valkey)-cli": " -a ",
    r"sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub|ipmitool": " -P ?",
    r"ldap(?:search|add|modify|delete|whoami)": " -w ?",
    r"rabbitmqctl": r" (?:add_user|change_password|authenticate_user) \S{1,64} ",
    r"snmp\w+": " -[cAX] ?",
    r"snmp-server": " community ",
    r"ConvertTo-SecureString": r" (?=['\"])",
    r"sqlplus|(?:exp|imp)dp": r" \w{1,64}/",
    r"htpasswd -\w*b\w*": r" \S{1,64} \S{1,64} ",
}
"""For each program, the option that takes a password.

Other programs use the same letters for other things.
"""
_NO_PASSWORD_AFTER_USER = re.compile(
    r"\b(?:docker|podman|mysql\w*|mariadb|psql|pg_\w+|journalctl|ps|top|sudo|date|git|redis-cli|nc|ss)\b"
)
_COMMANDS = [
    matching(
        rf"\b(?:{program})(?: [^\s|;&]{{1,128}}){{0,16}}?{option}{_WORD}", lambda match: _is_given(match)
    )
    for program, option in _OPTIONS.items()
]


def _is_given(match: re.Match[str]) -> bool:
    """Whether the match is a real value, and not a variable or a redaction marker."""
    return look_of(match[match.lastindex or 0]) > Suspicion.HARMLESS


def _follows_user(match: re.Match[str]) -> bool:
    """Whether `-u name:value` gives a password. To docker, psql and the like, it means something else."""
    command = match.string[max(match.start() - 200, 0) : match.start()].rpartition("\n")[2]
    return _is_given(match) and ("curl " in command or not _NO_PASSWORD_AFTER_USER.search(command))


def _in_commands(text: str) -> Iterator[Span]:
    for find in _COMMANDS:
        yield from find(text)


POSITIONS = (
    Rule(
        "@",
        matching(
            r"://[^\s/:@]{0,256}:(?!\d{2,5}[/?][^@\s]{0,256}[/=?&]|\d{2,5}/@|\$\{|\{|\*+@)([^\s\"']{1,256})@(?=[\w\[])"
            r"|://([\w-]{20,256})@"
            r"|:([^\s:\"']{1,256})@(?:tcp|unix)\("
            r"|(?<=[\s=\"'])\w{1,64}:([^\s:/@\"']{1,256})@(?!sha\d)[\w.-]{1,200}:\d{2,5}\b"
            r"|:(?:thin|oci):\w{1,64}/([^\s@]{1,256})@"
        ),
    ),
    Rule(  # Oracle's user/password@host:port
        "@",
        matching(
            r"(?<=[\s=\"'])\w{1,64}/([^\s/@]{1,256})@(?!sha\d)[\w.-]{1,200}:\d{2,5}\b",
            lambda match: look_of(match[1]) >= Suspicion.MIXED,
        ),
    ),
    Rule(" -[apwb]|rabbitmqctl|snmp|sqlplus|pdp |securestring", _in_commands),
    Rule("setuser ", matching(r"(?i:setuser) [^\n>]{1,200} >(\S{1,256})", _is_given)),
    Rule("chpasswd", matching(r":([^\s\"']{1,256})[\"']? ?\| ?(?:sudo )?chpasswd", _is_given)),
    # A line of .pgpass.
    Rule(r":[56]432:", matching(r"[\w*]:[56]432:[\w*-]+:[\w*-]+:(\S+)", _is_given)),
    Rule(
        " -(?:[a-z]{0,3}u|-user|-proxy-user|a)",
        matching(
            r"(?: -[sSkLfiv]{0,3}[uU]| --(?:proxy-)?user(?:name)?|http -a)[ =]?"
            r"(?:'[^\s:']{0,64}:([^'\n]{1,256})|\"[^\s:\"]{0,64}:([^\"\n]{1,256})|[\w.@\\$-]{0,64}[:%]([^\s\"']+)"
            rf"|\S{{1,64}} -p {_WORD})",
            _follows_user,
        ),
    ),
    Rule("otlp_", matching(rf"OTLP_(?:[A-Z]{{1,8}}_)?HEADERS[=:] ?{_WORD}", _is_given)),
    Rule(
        "-stdin",
        matching(rf"\b(?:echo|printf)(?: -n)? {_WORD} ?\|[^|\n]{{0,200}}--password-stdin", _is_given),
    ),
    Rule("identified ", matching(rf"(?i)identified (?:with \w+ )?by (?=['\"]|\w*\d){_WORD}", _is_given)),
    Rule(
        r"(?:auth=?|credentials?|login|connect(?:ion)?|pdo|construct|basic|jwt\.\w+)\(",
        matching(
            rf"(?:(?:[aA]uth=?|Credentials?|[lL]ogin|\.basic|(?i:jwt)\.(?:sign|verify|encode|decode))\("
            rf"|(?:[cC]onnect(?:ion)?|PDO(?:->__construct)?)\({_ARGUMENT}){_ARGUMENT}(?=['\"]){_WORD}",
            _is_given,
        ),
    ),
    Rule(
        "basic ",
        matching(r"\b(?i:basic) ((?=[A-Za-z]*[\d=+]|[a-z]*[A-Z][a-z]*[A-Z])[A-Za-z\d+/]{11,}=*)(?![\w.-])"),
    ),
)
