"""Turns a caller's name for its peer, such as `http://cart.shop.svc:8080`, into an entity's."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable

from sre_bot.domain.topology import EntityKind
from sre_bot.sources.vendors.prometheus.addresses import PeerAddress
from sre_bot.sources.vendors.prometheus.products import known
from sre_bot.summaries.metric_names import words_of

_PRIVATE = re.compile(r".*\.(?:svc|local|internal|consul|lan|cluster)(?:\..*)?|[^.]+(?:\.default)?")
_FILLER = {
    "service",
    "services",
    "svc",
    "srv",
    "server",
    "servers",
    "backend",
    "backends",
    "be",
    "bk",
    "back",
}
_FILLER |= {
    "upstream",
    "pool",
    "cluster",
    "api",
    "app",
    "http",
    "grpc",
    "client",
    "default",
    "primary",
    "main",
}
_AROUND_BACKEND = re.compile(
    r"^(?:be|bk|backend)[-_](?=.)|(?<=.)_(?:be|bk|back|backend|servers|upstream|cluster)$"
)
_NOBODY = {"unknown", "user", "none", "null", "-", "passthroughcluster", "blackholecluster", "<nosrv>"}
_STORES: dict[str, EntityKind] = {
    **dict.fromkeys(("database", "db", "sql", "jdbc", "sqlalchemy", "orm"), "datastore"),
    "cache": "cache",
    "broker": "queue",
}


def _telling(name: str) -> tuple[str, ...]:
    """The words that tell one service from another: `be_carts` and `CartService` are both `cart`."""
    words = words_of(re.sub(r"(?<=\w\w\w)service\b", "", name.replace(":", " ")))
    return tuple(word.removesuffix("s") for word in words if word not in _FILLER)


class Peers:
    def __init__(self) -> None:
        self._kinds: dict[str, EntityKind] = {}
        self._guessed: dict[str, EntityKind] = {}
        self._index: dict[Hashable, set[str]] = defaultdict(set)
        self._resolved: dict[str, str | None] = {}

    def add(
        self, name: str, kind: EntityKind, product: str | None = None, aliases: Iterable[str] = ()
    ) -> None:
        self._kinds[name] = kind
        for key in (("words", _telling(name)), ("product", product), ("kind", kind)):
            self._index[key].add(name)
        for alias in aliases:
            self.add_alias(name, alias)

    def add_alias(self, name: str, alias: str) -> None:
        self._index["alias", alias].add(name)
        self._resolved.clear()

    def add_address(self, name: str, address: PeerAddress) -> None:
        self._index[address].add(name)
        if not address.is_local:
            self._index["host", address.host].add(name)
        self._resolved.clear()

    def kind(self, name: str) -> EntityKind:
        return self._kinds.get(name) or self._guessed.get(name, "service")

    def called(self, name: str) -> str:
        """The entity that a person or an alert means by a job's or a backend's name."""
        return self.named(name) or self._resolved.get(name) or name

    def named(self, name: str) -> str | None:
        """The entity with this name or alias."""
        return name if name in self._kinds else self._only(("alias", name))

    def find(self, text: str) -> str | None:
        """A known entity, or None."""
        found = self.resolve(text)
        return found if found in self._kinds else None

    def resolve(self, text: str) -> str | None:
        """A known entity, or else a plain name for an unknown one. None for a value such as `unknown`."""
        if text not in self._resolved:
            self._resolved[text] = None if text.lower() in _NOBODY else self._resolve(text) or None
        return self._resolved[text]

    def mentioned(self, metric: str, own: str | None) -> str | None:
        """The store or the other service that a metric is named after."""
        words = words_of(metric)
        others = [word for word in words if own is None or word not in words_of(own)]
        if product := _product(others, ""):
            return self._of_product(product)
        # A service's name could be any word, so it counts only at the start of the metric's name.
        runs = (others[start:end] for start in (0, 1) for end in range(len(others), start, -1))
        service = next(filter(None, (self._only(("words", _telling("_".join(run)))) for run in runs)), None)
        return self._store(others) or (service if service != own else None)

    def _only(self, key: Hashable) -> str | None:
        names = self._index.get(key, ())
        return next(iter(names)) if len(names) == 1 and key != ("words", ()) else None

    def _resolve(self, text: str) -> str | None:
        if name := self.named(text):
            return name
        # Envoy's clusters end in a host, and Traefik's services in their provider.
        address = PeerAddress.parse(re.sub(r"@[a-z]+$", "", text.rpartition("|")[2]))
        host, first = address.host, address.host.partition(".")[0]
        is_ip = address.is_ip
        is_public = not is_ip and not _PRIVATE.fullmatch(host) and bool(re.search(r"\.[a-z]{2,3}$", host))
        product = _product([] if is_ip else words_of(first), address.port)
        if name := self._only(address) or (None if product and is_ip else self._only(("host", host))):
            return name
        if not is_ip and not is_public and (name := self._by_words(host)):
            return name
        if product:
            return self._of_product(product, None if is_ip else first)
        if is_ip:
            return f"{host}:{address.port}" if address.port else None if address.is_local else host
        if is_public:
            self._guessed[host] = "outside"
            return host
        return self._store([first]) or (host if re.search("[A-Z]", host) else _AROUND_BACKEND.sub("", first))

    def _by_words(self, host: str) -> str | None:
        """`cart.shop.svc` by its first part, `shop.v1.CartService` by its last, `shop-cart-80` by its end."""
        first, last = host.partition(".")[0], host.rpartition(".")[2]
        words = _telling(first)
        unnumbered = _telling(re.sub(r"[-_]?\d+$", "", first))
        keys = [words, unnumbered, _telling(last) if last[:1].isupper() else ()]
        keys += [unnumbered[start:] for start in range(1, len(unnumbered)) if unnumbered != words]
        return self.named(first) or next(filter(None, (self._only(("words", key)) for key in keys)), None)

    def _of_product(self, product: str, called: str | None = None) -> str:
        name = self._only(("product", product)) or self.named(product) or called or product
        self._guessed[name] = known().products[product].kind or "service"
        return name

    def _store(self, words: Iterable[str]) -> str | None:
        kind = next(filter(None, map(_STORES.get, words)), None)
        name = self._only(("kind", kind)) if kind else None
        # An unknown cache or broker may be in-process, so only a database is assumed to exist.
        if name is None and kind == "datastore":
            name, self._guessed["database"] = "database", kind
        return name


def _product(words: Iterable[str], port: str) -> str | None:
    said = set(words)
    products = known().products.items()
    return next((name for name, one in products if said & {*one.words} or port in map(str, one.ports)), None)
