"""Secrets that are known by their own shape: vendors' tokens, private keys and password hashes."""

import re
from collections.abc import Iterator

from sre_bot.redact.spans import Rule, Span, matching

# Most of these follow gitleaks' rules. Its patterns are not used whole: they also hide SHAs and client ids.
_PREFIXES = """
    A3- ABIA ABSK ACCA AGE-SECRET-KEY-1 AIza AKCp AKIA ASIA ATATT ATBB ATCTT CLOJARS_ EAAA EAAC EAAM EZAK
    EZTK FLWSECK GOCSPX- GR1348941 HRKU- LTAI NRAK- NRII- PMAK- SG. ZXlK api_org_ bedrock-api-key- cmVmd dapi
    dckr_pat_ ddapp_ dnkey- doo_v1_ dop_v1_ dor_v1_ dp.pt. dp.st. dt0c01. duffel_ eyJ fio-u- fm1a_ fm1r_ fm2_
    fo1_ gho_ ghp_ ghr_ ghs_ ghu_ github_pat_ glagent- glc_ glcbt- gldt- glffct- glft- glimt- gloas- glpat-
    glptt- glrt- glsa_ glsoat- gsk_ hf_ hvb. hvs. lin_api_ npm_ ntn_ ops_eyJ p8e- pnu_ pplx- pscale_ pul-
    pypi-AgE rdme_ rk_live_ rk_prod_ rk_test_ rubygems_ sgp_ sha256~ shippo_ shpat_ shpca_ shppa_ shpss_ sk-
    sk_live_ sk_prod_ sk_test_ sntrys_ sntryu_ sq0atp- sq0csp- sqa_ sqp_ squ_ tfp_ tk-us- tskey- whsec_ xapp-
    xkeysib- xoxa- xoxb- xoxe- xoxe. xoxo- xoxp- xoxr- xoxs- ya29. LS0tLS1CRUdJTi
"""
"""`eyJ` is JSON in base64, such as a JWT. `LS0t…` is "-----BEGIN", as Kubernetes keeps keys."""
_PREFIX = "|".join(map(re.escape, _PREFIXES.split()))
_PREFIXED = re.compile(rf"(?<![A-Za-z\d])(?=[\w.~-]{{15}})(?:{_PREFIX})", re.ASCII)
_KEY_LINE = re.compile(r"(?<![^\s>-])(?:[A-Za-z0-9+/]{64,65}|[A-Za-z0-9+/]{70,71})(?=\r?$)")
_BODY = re.compile(r"[\w+-]*(?:[./~][\w+-]{6,})*=*", re.ASCII)
_ESCAPE = re.compile(r"\\[nrt]|%[\dA-F]{2}")
_PLAIN_NAME = re.compile(r"[a-z_.-]*\d{0,4}|[A-Z_]*_[A-Z_]*|(?:[a-z]+-)+(?:[a-z\d]{8,10}-)?[a-z\d]{5}")


def _tokens(text: str) -> Iterator[Span]:
    if "\\" in text or "%" in text:
        # A word also begins after an escaped line break or an encoded character.
        text = _ESCAPE.sub(lambda escape: " " * len(escape[0]), text)
    end = 0
    while prefix := _PREFIXED.search(text, end):
        body = _BODY.match(text, prefix.end())
        assert body
        end = body.end()
        if len(body[0]) >= 10 and not _PLAIN_NAME.fullmatch(body[0]):
            yield prefix.start(), end


def _key_lines(text: str) -> Iterator[Span]:
    """Logs come a line at a time, so a private key's body can arrive without its header."""
    offset = 0
    for line in text.split("\n"):
        if len(line) >= 64 and (match := _KEY_LINE.search(line, max(len(line) - 72, 0))):
            body = match[0]
            is_mixed = body not in (body.lower(), body.upper()) and any(map(str.isdigit, body))
            if is_mixed and not re.search("[a-z/]{16}", body):
                yield offset + match.start(), offset + match.end()
        offset += len(line) + 1


PRIVATE_KEY = Rule(
    "private key",
    matching(r"(?s)-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,9}-----.*?(?:-----END [A-Z ]+-----|\Z)"),
)
FORMATS = (
    PRIVATE_KEY,
    Rule(rf"(?:{_PREFIX.lower()})[\w.~-]{{10}}", _tokens, quick=True),
    Rule(r"(?:^|[\s>-])[a-z0-9+/]{64}", _key_lines, quick=True),
    Rule(
        r"\$", matching(r"\$(?:2[abxy]|[156y]|apr1|argon2\w{1,2}|scrypt|pbkdf2[\w-]{0,8})\$[\w./+=,$]{20,}")
    ),
    Rule(  # PostgreSQL's password hashes, which let one log in
        r"md5[\da-f]{32}|scram-sha-256\$", matching(r"\bmd5[\da-f]{32}\b|SCRAM-SHA-256\$\d+:[\w+/=$:]{40,}")
    ),
    Rule(
        "hook",
        matching(
            r"(?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks"
            r"|webhook\.office\.com/webhookb2|hooks\.zapier\.com/hooks)/([\w/@-]+)"
        ),
    ),
    Rule(  # Vault
        r"\bs\.[a-z\d]{24}", matching(r"s\.(?<![\w.]..)(?=\w*\d)[A-Za-z\d]{24}(?![\w.(])"), quick=True
    ),
    Rule(":aa", matching(r"(?<!\d)\d{8,12}:AA[\w-]{30,}")),  # Telegram
    Rule("q~", matching(r"(?<![\w~.])[\w~.]{3}\dQ~[\w~.-]{31,}")),  # Microsoft Entra
    Rule(r"\.atlasv1\.", matching(r"\w{14}\.atlasv1\.[\w=-]{60,}")),  # Terraform
)
