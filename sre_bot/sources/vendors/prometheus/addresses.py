"""The host and port in a target's `instance`, or in a URL that a caller uses."""

import re
from dataclasses import dataclass

_ADDRESS = re.compile(r"(?:[\w+:]+://)?(?:[^/@]*@(?=[^/]*:))?(\[[^\]]*\]|[^/:?]*)(?::(\d+))?.*", re.DOTALL)
_LOCAL = re.compile(r"localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0|host\.docker\.internal|")
_IP = re.compile(r"[\d.]+|\[.*\]")


@dataclass(frozen=True)
class PeerAddress:
    host: str
    """Every spelling of this machine is `localhost`."""
    port: str = ""

    @classmethod
    def parse(cls, text: str) -> "PeerAddress":
        match = _ADDRESS.fullmatch(text)
        assert match
        return cls("localhost" if _LOCAL.fullmatch(match[1]) else match[1], match[2] or "")

    @property
    def is_local(self) -> bool:
        return self.host == "localhost"

    @property
    def is_ip(self) -> bool:
        return self.is_local or bool(_IP.fullmatch(self.host))

    @property
    def stem(self) -> str | None:
        """`cart` of `cart-2.shop.svc`."""
        if self.is_ip:
            return None
        return self.host.partition(".")[0].rstrip("0123456789").rstrip("-_") or None
