"""Private: the server behind `cardbots serve`.

`grpc` and `http` carry bytes to `core`, which checks the token and counts the call. `services`
answers it, and does all slow work on the pools of `admission`. Each call has a thread, which waits
meanwhile. `processes` starts and stops all this. `embedded` is `services` alone, for npm.
"""
