"""Where the API server is and how to prove who we are: in a pod, from a kubeconfig, or from settings."""

import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from yarl import URL

from sre_bot.sources.table import Denied
from sre_bot.sources.vendors.kubernetes.kubeconfig import load_kubeconfig

SERVICE_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


class _Tls(ssl.SSLContext):
    """Can verify a server name other than the URL's host, as behind a tunnel or a load balancer."""

    server_name: str | None = None

    def wrap_bio(self, *arguments: Any, **options: Any) -> ssl.SSLObject:
        if self.server_name:
            options["server_hostname"] = self.server_name
        return super().wrap_bio(*arguments, **options)


@dataclass(frozen=True)
class ClusterCredentials:
    server: str
    credentials: str
    """What to check when access is denied."""
    authorization: str | None = field(repr=False)
    authority: str | None = None
    client_certificate: str | None = field(default=None, repr=False)
    """PEM text, like `authority`, followed by the private key."""
    verify: bool = True
    server_name: str | None = None
    network: Mapping[str, str] = field(default_factory=dict)
    """Proxy settings that replace the environment's."""
    context: str | None = None

    def tls(self) -> ssl.SSLContext | None:
        if self.verify and not (self.authority or self.client_certificate or self.server_name):
            return None
        # Not create_default_context(): since Python 3.13 it refuses the CAs of older clusters.
        context = _Tls(ssl.PROTOCOL_TLS_CLIENT)
        context.server_name = self.server_name
        if not self.verify:
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        try:
            if self.authority:
                context.load_verify_locations(cadata=self.authority)
            else:
                context.load_default_certs()
            if self.client_certificate:
                # The ssl module takes a key only from a file. Only we can read this one.
                with NamedTemporaryFile("w") as file:
                    print(self.client_certificate, file=file, flush=True)
                    context.load_cert_chain(file.name, password="")
        except OSError as error:
            raise Denied(f"cannot load the certificates of {self.credentials}: {error}") from None
        return context


async def find_access(settings: Mapping[str, str]) -> ClusterCredentials:
    context = settings.get("SRE_KUBERNETES_CONTEXT")
    if not context and (url := settings.get("SRE_KUBERNETES_URL")):
        token = settings.get("SRE_KUBERNETES_TOKEN")
        return ClusterCredentials(url, "SRE_KUBERNETES_TOKEN", token and f"Bearer {token}")
    if not context and "KUBERNETES_SERVICE_HOST" in settings and "KUBECONFIG" not in settings:
        return _in_cluster(settings)
    return await _from_kubeconfig(settings.get("KUBECONFIG", "~/.kube/config"), context, settings)


def _in_cluster(settings: Mapping[str, str]) -> ClusterCredentials:
    try:
        token = (SERVICE_ACCOUNT / "token").read_text().strip()
        authority = (SERVICE_ACCOUNT / "ca.crt").read_text()
    except OSError:
        raise Denied(
            "the pod has no token; turn automountServiceAccountToken on, or set KUBECONFIG"
        ) from None
    port = int(settings.get("KUBERNETES_SERVICE_PORT", 443))
    return ClusterCredentials(
        str(URL.build(scheme="https", host=settings["KUBERNETES_SERVICE_HOST"], port=port)),
        "the service account (see k8s/rbac.yaml)",
        f"Bearer {token}",
        authority,
        network={"no_proxy": "*"},
    )


async def _from_kubeconfig(
    paths: str, context: str | None, settings: Mapping[str, str]
) -> ClusterCredentials:
    found = await load_kubeconfig(paths, context, settings)
    proxy = found.cluster.get("proxy-url")
    return ClusterCredentials(
        found.cluster["server"],
        f"the user in {paths}",
        found.authorization,
        found.authority,
        found.certificate,
        not found.cluster.get("insecure-skip-tls-verify"),
        found.cluster.get("tls-server-name"),
        {"https_proxy": proxy, "no_proxy": ","} if proxy else {},
        found.context,
    )
