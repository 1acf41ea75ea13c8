"""Sends requests to one server, and names what is wrong when it cannot be reached."""

import ssl
from collections.abc import Mapping

import aiohttp
from yarl import URL

from sre_bot.sources.http.exchange import Request, Response
from sre_bot.sources.http.failures import Unavailable
from sre_bot.sources.table import SourceError

MAX_RESPONSE_BYTES = 64_000_000
_TIMEOUT = aiohttp.ClientTimeout(total=30, sock_connect=5)
_CONNECTIONS = 24
_LONGEST_HEADER = 2**16
"""A Link header repeats the request's whole query for each page that it links to."""


class HttpConnection:
    def __init__(self, server: str, proxy: str | None, tls: ssl.SSLContext | None) -> None:
        self._server = server
        self._route = "its URL and the proxy" if proxy else "its URL"
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=tls or True, limit=_CONNECTIONS),
            proxy=proxy,
            timeout=_TIMEOUT,
            cookie_jar=aiohttp.DummyCookieJar(),
            max_line_size=_LONGEST_HEADER,
            max_field_size=_LONGEST_HEADER,
        )

    async def exchange(self, request: Request, url: URL, headers: Mapping[str, str]) -> Response:
        try:
            async with self._session.request(
                request.method,
                url,
                json=request.body,
                data=request.form,
                headers=headers,
                allow_redirects=False,
            ) as answer:
                links = {str(relation): link for relation, link in answer.links.items()}
                content = await self._read(answer)
                return Response(url.with_user(None), answer.status, answer.headers, content, links)
        except aiohttp.ClientConnectorCertificateError:
            raise SourceError(
                f"the certificate of {self._server} is not trusted; set SSL_CERT_FILE to your CA's PEM file"
            ) from None
        except aiohttp.ClientHttpProxyError as error:
            raise SourceError(
                f"the proxy refused {self._server} (HTTP {error.status}); check HTTPS_PROXY"
            ) from None
        except TimeoutError:
            raise SourceError(f"{self._server} did not answer in time") from None
        except aiohttp.ClientError as error:
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise Unavailable(f"cannot reach {self._server} ({cause}); check {self._route}") from None

    async def close(self) -> None:
        await self._session.close()

    async def _read(self, answer: aiohttp.ClientResponse) -> bytes:
        content = bytearray()
        async for chunk in answer.content.iter_any():
            content += chunk
            if len(content) > MAX_RESPONSE_BYTES:
                raise SourceError(
                    f"the answer of {self._server} is over the limit of {MAX_RESPONSE_BYTES // 10**6} MB;"
                    " narrow the query"
                )
        return bytes(content)
