"""Starts Ray on this machine, or joins a cluster.

Ray reads its environment as it is imported, so nothing here imports it early.
"""

from __future__ import annotations

import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from unittest import mock
from urllib.parse import urlsplit

from . import ClusterError

LOOPBACK = "127.0.0.1"
PROBE_SECONDS = 3
# Only networks pass through the store. Ray's default would reserve a third of the memory.
OBJECT_STORE_BYTES = 256 << 20

NO_OUTSIDE_CALLS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Despite its name, this holds on Linux too. Without it Ray swaps a loopback address for the one that it finds by
    # pointing a socket at a public DNS server, and listens on every interface.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}
# A TPU that Ray detects makes it ask the cloud's metadata server.
NO_TPU = {"TPU": 0.0}


@contextmanager
def on_loopback() -> Iterator[None]:
    """Ray nodes started in this block listen on loopback, call no other host, and admit only this process's token."""
    os.environ.update(NO_OUTSIDE_CALLS, RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex(32))
    # Ray would run its workers at a low priority, and players on a clock would lose time by it.
    os.environ.setdefault("RAY_worker_niceness", "0")
    # With the dashboard and usage reporting both off, the API server still starts and asks three clouds' metadata
    # servers where it is. No setting prevents that, and tasks do not need it. If a later Ray renames the method, the
    # patch fails and nothing starts.
    with mock.patch("ray._private.node.Node.start_api_server"):
        yield


def start(cores: int) -> None:
    with on_loopback():
        import ray

        ray.init(
            "local",
            num_cpus=cores,
            num_gpus=0,
            resources=dict(NO_TPU),
            object_store_memory=OBJECT_STORE_BYTES,
            include_dashboard=False,
            log_to_driver=False,
            _node_ip_address=LOOPBACK,
        )


def join(address: str) -> None:
    if address != "auto":
        probe(address)
    os.environ.update(NO_OUTSIDE_CALLS)
    import ray

    try:
        ray.init(address, log_to_driver=False)
    except Exception as error:
        raise ClusterError(f"cannot join the Ray cluster at {address}: {' '.join(str(error).split())}") from error


def probe(address: str) -> None:
    """Fails at once where Ray would go on trying for minutes."""
    try:
        url = urlsplit(address if address.startswith("ray://") else f"//{address}")
        if not url.hostname or not url.port or url.path:
            raise ValueError(address)
        with socket.create_connection((url.hostname, url.port), PROBE_SECONDS) as connection:
            if "RAY_USE_TLS" not in os.environ and not speaks_http2(connection):
                raise ConnectionError("another program has that port")
    except ValueError:
        raise ClusterError(f"--address must be HOST:PORT, ray://HOST:PORT or auto, not {address!r}") from None
    except OSError as error:
        raise ClusterError(
            f"no Ray cluster answers at {address} ({error.strerror or error}): "
            "start one there with `ray start --head`, or leave out --address to use this machine"
        ) from None


def speaks_http2(connection: socket.socket) -> bool:
    """Ray's own ports do. That of its dashboard, which is easily taken for them, does not."""
    connection.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n")
    settings_frame = b"\x04"
    return connection.recv(16)[3:4] == settings_frame
