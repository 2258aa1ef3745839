"""Private: the service behind `cardbots serve`, which `process` runs.

`_service` answers every call, from bytes to bytes, with `_bots` and `_rules`. `_core` adds tokens,
threads and metrics, and `grpc` and `http` only carry the bytes. Each call has a thread, which hands
anything slow to a `_pool` and waits. `embedded` is `_service` alone, for the npm package.
"""
