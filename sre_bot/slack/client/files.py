"""Downloads a file that a person shared."""

from http import HTTPStatus

import aiohttp
from yarl import URL

from sre_bot.domain.asking import SharedFile, UnreadableFile
from sre_bot.slack.client.api import Refused, SlackApi, SlackError

_SLACK_HOSTS = ("files.slack.com", "files.slack-gov.com")
_NO_SCOPE = "the Slack app lacks the scope `files:read`. An operator can add it and reinstall the app"


async def download(api: SlackApi, file: SharedFile) -> bytes:
    """Refuses a file that is hosted outside Slack, since the request carries the bot's token."""
    client = api.client
    try:
        found = (await api.read("files.info", file=file.id))["file"]
        url = URL(found.get("url_private_download") or found.get("url_private") or "")
        is_slacks = url.scheme == "https" and url.host in _SLACK_HOSTS
        if found.get("is_external") or not (
            is_slacks or (url.is_absolute() and url.origin() == URL(client.base_url).origin())
        ):
            raise UnreadableFile("it is kept outside Slack")
        if found.get("size", 0) > file.size:
            raise UnreadableFile("it has changed since it was shared")
        assert client.session is not None
        headers = {"Authorization": f"Bearer {client.token}"}
        async with client.session.get(
            url, headers=headers, allow_redirects=False, proxy=client.proxy, ssl=client.ssl or True
        ) as response:
            if response.status != HTTPStatus.OK:
                raise UnreadableFile(f"Slack would not give it to me (HTTP {response.status})")
            return await response.read()
    except Refused as refusal:
        lacks_scope = refusal.error == "missing_scope"
        raise UnreadableFile(_NO_SCOPE if lacks_scope else f"Slack refused it ({refusal.error})") from None
    except (SlackError, aiohttp.ClientError, TimeoutError):
        raise UnreadableFile("Slack did not answer") from None
