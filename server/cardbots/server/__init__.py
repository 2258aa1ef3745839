"""Private: the service behind `cardbots serve`, which `process` runs.

`_core` answers every call, from bytes to bytes, with `_bots` and `_rules`. `grpc` and `http` only
carry those bytes. Each call has a thread, which hands anything slow to a `_pool` and waits.
"""
