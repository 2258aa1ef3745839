"""Private: the service behind `cardbots serve`.

`_core` answers every call, from bytes to bytes, with `_bots` and `_rules`. `_grpc` and `_http` only
carry those bytes. Each call has a thread, which hands anything slow to a `_pool` and waits.
"""

from cardbots.server._process import Addresses, serve

__all__ = ["Addresses", "serve"]
