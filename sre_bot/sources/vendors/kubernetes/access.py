"""Where the API server is and how to prove who we are: in a pod, from a kubeconfig, or from settings."""

import asyncio
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

import yaml
from yarl import URL

from sre_bot.sources.failures import reason
from sre_bot.sources.table import Denied

SERVICE_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
_PLUGIN_SECONDS = 20


@dataclass(frozen=True)
class Access:
    server: str
    credentials: str
    """What to check when access is denied."""
    authorization: str | None = field(repr=False)
    ca_file: str | None = None
    client_certificate: tuple[str, str] | None = None
    verify: bool = True
    network: Mapping[str, str] = field(default_factory=dict)
    """Proxy settings that replace the environment's."""

    def tls(self) -> ssl.SSLContext | None:
        if self.verify and not (self.ca_file or self.client_certificate):
            return None
        # Not create_default_context(): since Python 3.13 it refuses the CAs of older clusters.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if not self.verify:
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        try:
            context.load_verify_locations(self.ca_file) if self.ca_file else context.load_default_certs()
            if self.client_certificate:
                context.load_cert_chain(*self.client_certificate)
        except OSError as error:
            raise Denied(f"cannot load the certificates of {self.credentials}: {error}") from None
        return context


async def find_access(settings: Mapping[str, str]) -> Access:
    context = settings.get("SRE_KUBERNETES_CONTEXT")
    if not context and (url := settings.get("SRE_KUBERNETES_URL")):
        token = settings.get("SRE_KUBERNETES_TOKEN")
        return Access(url, "SRE_KUBERNETES_TOKEN", token and f"Bearer {token}")
    if not context and "KUBERNETES_SERVICE_HOST" in settings and "KUBECONFIG" not in settings:
        return _in_cluster(settings)
    return await _from_kubeconfig(settings.get("KUBECONFIG", "~/.kube/config"), context)


def _in_cluster(settings: Mapping[str, str]) -> Access:
    try:
        token = (SERVICE_ACCOUNT / "token").read_text().strip()
    except OSError:
        raise Denied(
            "the pod has no token; turn automountServiceAccountToken on, or set KUBECONFIG"
        ) from None
    port = int(settings.get("KUBERNETES_SERVICE_PORT", 443))
    return Access(
        str(URL.build(scheme="https", host=settings["KUBERNETES_SERVICE_HOST"], port=port)),
        "the service account (see k8s/rbac.yaml)",
        f"Bearer {token}",
        str(SERVICE_ACCOUNT / "ca.crt"),
        network={"no_proxy": "*"},
    )


async def _from_kubeconfig(paths: str, context: str | None) -> Access:
    try:
        async with asyncio.timeout(_PLUGIN_SECONDS):
            found = await _load(paths, context)
    except TimeoutError:
        raise Denied(f"the credential plugin in {paths} did not finish; log in with kubectl first") from None
    except yaml.YAMLError:
        raise Denied(f"{paths} is not valid YAML; check KUBECONFIG") from None
    except Exception as error:
        # The library raises whatever it meets, and quotes the file's entries, tokens too, in braces.
        raise Denied(
            f"cannot use {paths} ({reason(str(error).partition('{')[0])}); check KUBECONFIG"
        ) from None
    return Access(
        found.host,
        f"the user in {paths}",
        found.api_key.get("BearerToken"),
        found.ssl_ca_cert,
        (found.cert_file, found.key_file) if found.cert_file else None,
        found.verify_ssl,
        {"https_proxy": found.proxy, "no_proxy": ","} if found.proxy else {},
    )


async def _load(paths: str, context: str | None) -> Any:
    # This import costs a quarter of a second and 40 MB, which a bot in a pod never pays.
    library = await asyncio.to_thread(import_module, "kubernetes_asyncio.config.kube_config")
    merged = library.KubeConfigMerger(paths)
    if merged.config is None:
        raise FileNotFoundError("there is no such file")
    # Of several files, kubectl takes the first one's current context; the library would take the last.
    current = next(filter(None, (file.get("current-context") for file in merged.config_files.values())), None)
    found = library.Configuration(host="")
    await library.KubeConfigLoader(merged.config, context or current, config_base_path=None).load_and_set(
        found
    )
    return found
