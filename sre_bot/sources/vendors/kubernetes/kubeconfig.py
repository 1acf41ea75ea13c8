"""Reads kubeconfig files as kubectl does, and gets the credentials of one context."""

import asyncio
import json
import os
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any

import yaml

from sre_bot.sources.http.failures import reason
from sre_bot.sources.table import Denied

_PLUGIN_SECONDS = 20
_SECTIONS = {"clusters": "cluster", "users": "user", "contexts": "context"}
_FILE_FIELDS = ("certificate-authority", "client-certificate", "client-key", "tokenFile")
_PLUGIN_SEES = ("server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url")


@dataclass(frozen=True)
class KubeContext:
    context: str
    cluster: Mapping[str, Any]
    authority: str | None
    authorization: str | None = field(repr=False)
    certificate: str | None = field(repr=False)
    """The client's certificate and then its key, as PEM text."""


async def load_kubeconfig(paths: str, context: str | None, environment: Mapping[str, str]) -> KubeContext:
    """Runs the user's credential plugin, if there is one, with this environment."""
    try:
        config = _merged(paths)
        name = _chosen(config, context)
        cluster, user = (_entry(config, config["contexts"][name], part) for part in ("cluster", "user"))
        if not cluster.get("server"):
            raise ValueError(f"the context {name} names no server")
        authority = _pem(cluster, "certificate-authority")
        async with asyncio.timeout(_PLUGIN_SECONDS):
            issued = (
                await _run_plugin(user["exec"], cluster, authority, environment) if user.get("exec") else {}
            )
        halves = (
            issued.get("clientCertificateData") or _pem(user, "client-certificate"),
            issued.get("clientKeyData") or _pem(user, "client-key"),
        )
        certificate = "\n".join(filter(None, halves)) or None
        return KubeContext(name, cluster, authority, _authorization(user, issued.get("token")), certificate)
    except TimeoutError:
        raise Denied(f"the credential plugin in {paths} did not finish; log in with kubectl first") from None
    except yaml.YAMLError:
        raise Denied(f"{paths} is not valid YAML; check KUBECONFIG") from None
    except (OSError, ValueError) as error:
        raise Denied(f"cannot use {paths} ({reason(error)}); check KUBECONFIG") from None
    except (AttributeError, KeyError, TypeError):
        raise Denied(f"{paths} has an entry that is incomplete or misshapen; check KUBECONFIG") from None


def _entry(config: dict[str, Any], context: dict[str, Any], part: str) -> dict[str, Any]:
    name, entries = context.get(part), config[f"{part}s"]
    if name and name not in entries:
        raise ValueError(f"it has no {part} named {name}")
    return entries[name] if name else {}


def _pem(entry: Mapping[str, Any], name: str) -> str | None:
    if data := entry.get(f"{name}-data"):
        return b64decode(data).decode("ascii", "ignore")
    return Path(entry[name]).read_text("ascii", "ignore") if entry.get(name) else None


def _authorization(user: Mapping[str, Any], issued: str | None) -> str | None:
    provided = (user.get("auth-provider") or {}).get("config") or {}
    kept = Path(user["tokenFile"]).read_text("utf-8-sig") if user.get("tokenFile") else None
    if (
        token := issued
        or kept
        or user.get("token")
        or provided.get("id-token")
        or provided.get("access-token")
    ):
        return f"Bearer {token.strip()}"
    if user.get("username"):
        pair = f"{user['username']}:{user.get('password', '')}"
        return f"Basic {b64encode(pair.encode()).decode()}"
    return None


async def _run_plugin(
    plugin: Mapping[str, Any],
    cluster: Mapping[str, Any],
    authority: str | None,
    environment: Mapping[str, str],
) -> dict[str, str]:
    spec: dict[str, Any] = {"interactive": False}
    if plugin.get("provideClusterInfo"):
        spec["cluster"] = {name: cluster[name] for name in _PLUGIN_SEES if name in cluster}
        spec["cluster"]["certificate-authority-data"] = authority and b64encode(authority.encode()).decode()
        for one in cluster.get("extensions") or ():
            if one["name"] == "client.authentication.k8s.io/exec":
                spec["cluster"]["config"] = one["extension"]
    request = {"apiVersion": plugin.get("apiVersion"), "kind": "ExecCredential", "spec": spec}
    own = {one["name"]: str(one["value"]) for one in plugin.get("env") or ()}
    process = await asyncio.create_subprocess_exec(
        plugin["command"],
        *map(str, plugin.get("args") or ()),
        env={**environment, **own, "KUBERNETES_EXEC_INFO": json.dumps(request)},
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=PIPE,
    )
    try:
        output, complaint = await process.communicate()
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    if process.returncode:
        raise ValueError(
            f"its credential plugin ended with {process.returncode}: {complaint.decode(errors='replace')}"
        )
    with suppress(ValueError, KeyError, TypeError):
        return dict(json.loads(output)["status"])
    raise ValueError("its credential plugin printed no ExecCredential")


def _merged(paths: str) -> dict[str, Any]:
    """The first file to give a name or a current context wins."""
    files = [file for path in paths.split(os.pathsep) if (file := Path(path).expanduser()).is_file()]
    if not files:
        raise FileNotFoundError("there is no such file")
    sections: dict[str, dict[str, Any]] = {section: {} for section in _SECTIONS}
    current = None
    for file in files:
        config = yaml.load(file.read_bytes(), yaml.CSafeLoader) or {}
        if not isinstance(config, dict):
            raise ValueError(f"{file.name} is not a kubeconfig")
        current = current or config.get("current-context")
        for section, part in _SECTIONS.items():
            for entry in config.get(section) or ():
                _anchor(body := entry.get(part) or {}, file.absolute().parent)
                sections[section].setdefault(str(entry["name"]), body)
    return {**sections, "current": current}


def _anchor(entry: dict[str, Any], folder: Path) -> None:
    """Resolves relative paths against the kubeconfig's folder."""
    entry |= {name: str(folder / entry[name]) for name in _FILE_FIELDS if entry.get(name)}
    if (plugin := entry.get("exec")) and os.sep in plugin["command"]:
        plugin["command"] = str(folder / plugin["command"])


def _chosen(config: dict[str, Any], context: str | None) -> str:
    names = list(config["contexts"])
    if not names:
        raise ValueError("it has no contexts")
    if (chosen := str(context or config["current"])) not in names:
        raise ValueError(f"set SRE_KUBERNETES_CONTEXT to one of {', '.join(names)}")
    return chosen
