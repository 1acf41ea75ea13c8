"""Where the API server is and how to prove who we are: in a pod, from a kubeconfig, or from settings."""

import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from yarl import URL

from sre_bot.sources.table import Denied
from sre_bot.sources.vendors.kubernetes.kubeconfig import load_kubeconfig

SERVICE_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


class _Tls(ssl.SSLContext):
    """Can expect another name than the address's, as behind a tunnel or a load balancer."""

    server_name: str | None = None

    def wrap_bio(self, *arguments: Any, **options: Any) -> ssl.SSLObject:
        if self.server_name:
            options["server_hostname"] = self.server_name
        return super().wrap_bio(*arguments, **options)


@dataclass(frozen=True)
class Access:
    server: str
    credentials: str
    """What to check when access is denied."""
    authorization: str | None = field(repr=False)
    ca_file: str | None = None
    client_certificate: tuple[str, str] | None = None
    verify: bool = True
    server_name: str | None = None
    network: Mapping[str, str] = field(default_factory=dict)
    """Proxy settings that replace the environment's."""

    def tls(self) -> ssl.SSLContext | None:
        if self.verify and not (self.ca_file or self.client_certificate or self.server_name):
            return None
        # Not create_default_context(): since Python 3.13 it refuses the CAs of older clusters.
        context = _Tls(ssl.PROTOCOL_TLS_CLIENT)
        context.server_name = self.server_name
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
    found = await load_kubeconfig(paths, context)
    return Access(
        found.host,
        f"the user in {paths}",
        found.api_key.get("BearerToken", "").strip(),
        found.ssl_ca_cert,
        (found.cert_file, found.key_file) if found.cert_file else None,
        found.verify_ssl,
        found.tls_server_name,
        {"https_proxy": found.proxy, "no_proxy": ","} if found.proxy else {},
    )
