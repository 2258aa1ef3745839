"""Opens a port, or says why it cannot."""

import errno
import os
import socket

from cardbots.rules import CardbotsError


def listen(host: str, port: int, flag: str, *, is_shared: bool = False) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[] "), port, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        raise CardbotsError(f"cannot listen on {host!r}: it is no address or known name") from None
    family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    try:
        listener = socket.create_server(address, family=family, reuse_port=is_shared)
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        if error.errno == errno.EADDRINUSE:
            cause = f"the port is in use; stop what holds it, or choose another with {flag}"
        raise CardbotsError(f"cannot listen on {host}:{port}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
