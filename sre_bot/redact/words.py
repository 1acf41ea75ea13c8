"""The words from which names and values are judged."""

import re

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")


def words_of(text: str) -> list[str]:
    """`dbPassword_RO` gives db, password and ro."""
    return [word.lower() for word in _WORD.findall(text)]


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PASSWORDS = _set(
    "password passwords passwd passphrase passcode pass pwd pw pword psk pin otp totp cvv cvc mnemonic "
    "passwort kennwort passe senha wachtwoord"
)
SECRETS = _set("secret token credential credentials creds authorization cookie sessid")
VAGUE = _set(
    "key keys auth sig signature salt pepper jwt pat sid session appid bearer tokens secrets hmac seed "
    "secure license signing login"
)
"""These have innocent meanings too, so their value must look more suspect."""

SECRET_KEY_KINDS = _set(
    "api app application access account secret private priv signing sign encryption encrypt master license "
    "auth integration subscription admin client consumer service shared session hmac crypto write deploy ssh"
)
"""Before `key`, these make it a secret's name."""
LOOKUP_KEY_KINDS = _set(
    "cache partition idempotency idempotence sort primary foreign unique shard sharding lock object row "
    "range public pub publishable message record dedup dedupe group grouping redis bucket kms host "
    "index entity aggregation correlation lookup"
)
"""Before `key`, these make it a lookup key, which is kept."""
NO_SECRET_AFTER = {
    "key": LOOKUP_KEY_KINDS,
    "keys": LOOKUP_KEY_KINDS,
    "secret": _set("pull existing checksum"),
    "secrets": _set("pull existing checksum"),
    "token": _set("page next continuation pagination cancellation fencing unexpected per first resume"),
    "seed": _set("random rng hash"),
    "pass": _set("first second third last proxy fastcgi uwsgi grpc render"),
}
"""Words that make the next one harmless, as in `imagePullSecret`, `pageToken` and `proxy_pass`."""
SECRET_CODE_KINDS = _set("recovery backup verification security mfa")
"""Before `code` or `answer`, these make it a password's name."""
DESCRIBING = _set(
    "name names id ids ref arn file filename path dir directory location url uri endpoint host port header "
    "type kind mode method provider scheme format algorithm alg encoding encoder encryption policy strategy "
    "ttl timeout lifetime age expiry expires expiration expired at time date interval duration seconds ms "
    "length len size count limit min max rounds cost used usage total version enabled disabled required "
    "optional scope scopes issuer audience prefix field label source store user username namespace items "
    "checksum fingerprint error status env var sha commit revision tag image trace span strength attempts "
    "state result reason sock socket stdin"
)
"""At the end of a name, these make it metadata about a secret, as in `token_ttl`."""
THINGS = _set(
    "request req order customer account tenant client kid job message session transaction nonce device "
    "document event for"
)
"""Before a random word, these say that it is an id."""
WRAPPERS = _set("some optional of new from string str text byte bytes secret secure sensitive ptr literal")
"""A call that ends in one of these, such as `Some("…")`, holds its argument and does not look it up."""
FILLERS = WRAPPERS | _set("was the now default value body")
"""These may stand between a name and its value without changing the meaning."""
IDS = (DESCRIBING | THINGS | LOOKUP_KEY_KINDS) - _set("at for header env var") | _set(
    "hash digest md h integrity build release rev uuid guid uid etag hostname pod node container instance "
    "cursor page continuation marker offset handle receipt publickey pubkey site serial thumbprint "
    "next txn tx upload session"
)
"""Near a random value with no secret's name, these say that it is an id."""
LOOKUPS = _set("get read load fetch lookup find require env var config contains matches search")
CALLS_WITH_A_KEY = _set("auth login connect connection hmac jwt cipher encrypt decrypt secret")
SECRET_PATHS = _set(
    "reset verify verification confirm confirmation activate activation invite invites invitation "
    "invitations magic unsubscribe hook hooks webhook ping"
)
"""In a URL's path, these come before a secret token, as in `/reset/…`."""
PROGRAMS = _set("service svc server proxy gateway worker manager controller")
"""`auth-service` is a service, and what follows its name is its version or address."""
QUALIFIERS = _set(
    "value val string str text plain raw data hash digest base b hex enc encrypted confirm confirmation old "
    "new current previous next primary secondary replica ro rw readonly admin root prod production staging "
    "dev test live ci v"
)
"""At the end of a name, these leave it a secret's name, as in `DB_PASSWORD_RO`."""

FAILURES = _set(
    "error exception failed failure fail fails denied refused rejected forbidden unauthorized "
    "unauthenticated invalid incorrect wrong bad malformed expired revoked missing required empty unset "
    "unknown unavailable unreachable unsupported exceeded exhausted timeout timed mismatch canceled "
    "cancelled aborted internal found backoff eof"
)
NO_VALUES = _set(
    "null none nil true false yes no undefined str string bytes int bool redacted filtered hidden masked"
)
SETTINGS = _set(
    "on off ok auto enabled disabled optional include omit basic bearer present success valid read write"
)
SENTENCE_WORDS = _set(
    "the a an is are was were be been not no too must should can cannot could does did has have will in on "
    "at to for from of by with and or but if it its this that my our your their still now also only just "
    "same right correct fine good ok okay set reset blank weak strong long short old new different stale "
    "change update check valid unable gone there here what where"
)
