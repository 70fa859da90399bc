"""A real Ray cluster of two nodes on loopback, for the cluster's benchmark and tests."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from unittest import mock

from riverrook._cluster.instance import NO_TPU, on_loopback


@dataclass
class TwoNodes:
    address: str
    kill_second: Callable[[], None]


@contextmanager
def two_nodes(cores_each: int = 1) -> Iterator[TwoNodes]:
    """Programs started in this block find the cluster's token in their environment."""
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, RAY_TMPDIR=folder), on_loopback():
        from ray.cluster_utils import Cluster

        cluster = Cluster()
        try:
            _, second = (cluster.add_node(num_cpus=cores_each, resources=dict(NO_TPU)) for _ in range(2))
            yield TwoNodes(cluster.address, lambda: cluster.remove_node(second, allow_graceful=False))
        finally:
            cluster.shutdown()  # type: ignore[no-untyped-call]
