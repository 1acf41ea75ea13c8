"""Signs requests to Amazon's managed Prometheus, with the credentials that boto3 finds."""

import asyncio
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from yarl import URL

from sre_bot.sources.http.exchange import Request
from sre_bot.sources.table import Denied, SourceError

_WORKSPACES = re.compile(
    r"aps-workspaces(?:-fips)?\.([a-z0-9-]+)\.(?:vpce\.)?(?:amazonaws\.com(?:\.cn)?|api\.aws)$"
)
_KEY = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN")


def region_of(settings: Mapping[str, str]) -> str | None:
    """None for a server that wants no signature."""
    match = _WORKSPACES.search(
        settings["PROMETHEUS_URL"].partition("://")[2].partition("/")[0].removesuffix(":443")
    )
    return settings.get("PROMETHEUS_AWS_REGION") or (match[1] if match else None)


class Signer:
    def __init__(self, region: str, settings: Mapping[str, str]) -> None:
        self._region = region
        self._settings = settings

    async def __call__(self, request: Request, url: URL) -> Mapping[str, str]:
        """Runs in a thread, because renewing a role's credentials blocks."""
        return await asyncio.to_thread(self._headers, request, url)

    @cached_property
    def _credentials(self) -> Any:
        import boto3

        profile = self._settings.get("AWS_PROFILE")
        key = {} if profile else {name.lower(): self._settings.get(name) for name in _KEY}
        if found := boto3.Session(region_name=self._region, profile_name=profile, **key).get_credentials():
            return found
        raise Denied(
            "found no AWS credentials for Prometheus; set AWS_PROFILE or a key, or give the bot a role"
        )

    def _headers(self, request: Request, url: URL) -> dict[str, str]:
        try:
            from botocore.auth import SigV4Auth
            from botocore.awsrequest import AWSRequest
            from botocore.exceptions import BotoCoreError
        except ImportError:
            raise SourceError("Amazon's managed Prometheus needs boto3: run `pip install boto3`") from None
        signed = AWSRequest(request.method, str(url), data=urlencode(request.form or {}).encode())
        try:
            SigV4Auth(self._credentials.get_frozen_credentials(), "aps", self._region).add_auth(signed)
        except BotoCoreError as error:
            raise Denied(f"cannot sign a request to Prometheus: {error}") from None
        return dict(signed.headers)
