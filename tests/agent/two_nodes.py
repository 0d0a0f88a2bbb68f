"""Runs a Ray cluster of two nodes on loopback, and prints its address. A line on stdin kills the second node."""

import sys

from ray._private.node import Node
from ray.cluster_utils import Cluster

# Even with the dashboard and usage statistics off, this process would ask cloud metadata addresses where it runs.
assert callable(Node.start_api_server)
Node.start_api_server = lambda *_, **__: None

cluster, own = Cluster(), {"node_ip_address": "127.0.0.1", "num_cpus": 1, "include_dashboard": False}
try:
    cluster.add_node(**own, no_monitor=True)
    second = cluster.add_node(**own)
    print(cluster.address, second.all_processes["raylet"][0].process.pid, flush=True)
    for _ in sys.stdin:
        cluster.remove_node(second, allow_graceful=False)
finally:
    cluster.shutdown()
