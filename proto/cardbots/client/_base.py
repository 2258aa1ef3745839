"""What both clients are made with: where the server is, and how to reach it."""

import ipaddress
import re
from abc import ABC, abstractmethod
from pathlib import Path

import grpc

from cardbots.client._calls import Attempts
from cardbots.rules.errors import InputError, in_range, quote

DEFAULT_TARGET = "127.0.0.1:50051"
DEFAULT_TIMEOUT = 15.0  # Above a server's default limit on thought, so it cuts no search short.
DEFAULT_RETRIES = 5
_MOST_RETRIES = 1000
_LONGEST_TIMEOUT = 86_400

_IPV4_LIST = re.compile(r"[0-9.]+:[0-9]+(,[0-9.]+:[0-9]+)+")
_TOKEN = re.compile(r"[!-~]+")

Options = tuple[tuple[str, int | str], ...]

_CHANNEL: Options = (
    # Spread calls over every address that the target resolves to.
    ("grpc.lb_policy_name", "round_robin"),
    # The defaults (1 s, growing to 2 minutes) would leave a restarted server unused for long.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 2000),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ("grpc.use_local_subchannel_pool", 1),
)
# A replica that freezes closes no connection, so only an unanswered ping shows that it has gone.
_KEEPALIVE: Options = (
    ("grpc.keepalive_time_ms", 3000),
    ("grpc.keepalive_timeout_ms", 2000),
    ("grpc.http2.ping_timeout_ms", 2000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
)
_NO_PROXY: Options = (("grpc.enable_http_proxy", 0),)
_SCHEME = re.compile(r"^(ipv[46]:|dns:(//[^/]*/)?)")


class BaseClient(ABC):
    def __init__(
        self,
        target: str = DEFAULT_TARGET,
        *,
        timeout: float = DEFAULT_TIMEOUT,
        retries: int = DEFAULT_RETRIES,
        token: str | None = None,
        tls: bool = False,
        ca_file: Path | str | None = None,
        keepalive: bool = True,
    ) -> None:
        """Connect on first use.

        `target` is `HOST:PORT`, or several IPv4 `ADDRESS:PORT` with commas between them, or any
        gRPC target. `timeout` is in seconds, and covers a call with all its `retries`. `ca_file`
        names the certificates to trust instead of the usual ones, and implies `tls`. Turn
        `keepalive` off for a server that forbids frequent pings.
        """
        self._target = target.strip()
        self._timeout = _checked_timeout(timeout)
        self._retries = in_range("retries", retries, 0, _MOST_RETRIES, InputError)
        self._metadata = _bearer(token) if token else None
        self._is_closed = False
        target = _grpc_target(self._target)
        options = _CHANNEL + (_KEEPALIVE if keepalive else ())
        options += _NO_PROXY if _is_loopback(target) else ()
        self._connect(target, _credentials(ca_file) if tls or ca_file else None, options)

    @abstractmethod
    def _connect(
        self, target: str, credentials: grpc.ChannelCredentials | None, options: Options
    ) -> None: ...

    def _check_open(self) -> None:
        if self._is_closed:
            raise InputError("", f"the client of {self._target} is closed")

    def _attempts(self, timeout: float | None) -> Attempts:
        timeout = self._timeout if timeout is None else _checked_timeout(timeout)
        return Attempts(self._target, timeout, self._retries)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._target!r})"


def _grpc_target(target: str) -> str:
    if not target or target.lower().startswith(("http://", "https://", "grpc://")):
        raise InputError("target", f"must be HOST:PORT of the gRPC port, not {quote(target)}")
    if "," not in target or target.startswith(("ipv4:", "ipv6:")):
        return target
    if not _IPV4_LIST.fullmatch(addresses := target.replace(" ", "")):
        cause = "a list must hold IPv4 ADDRESS:PORT pairs; or give one name that resolves to all"
        raise InputError("target", cause)
    return f"ipv4:{addresses}"


def _is_loopback(target: str) -> bool:
    """A proxy would reach its own machine, and not ours."""
    addresses = _SCHEME.sub("", target).lower().split(",")
    hosts = [re.sub(r":[0-9]+$", "", address).strip("[].") for address in addresses]
    try:
        return all(
            host.rpartition(".")[2] == "localhost" or ipaddress.ip_address(host).is_loopback
            for host in hosts
        )
    except ValueError:
        return False


def _checked_timeout(timeout: object) -> float:
    if isinstance(timeout, int | float) and 0 < timeout <= _LONGEST_TIMEOUT:
        return timeout
    cause = f"must be above 0 and at most {_LONGEST_TIMEOUT} seconds, not {quote(timeout)}"
    raise InputError("timeout", cause)


def _bearer(token: str) -> tuple[tuple[str, str]]:
    if not _TOKEN.fullmatch(token := token.strip()):
        raise InputError("token", "must be printable ASCII with no spaces")
    return (("authorization", f"Bearer {token}"),)


def _credentials(ca_file: Path | str | None) -> grpc.ChannelCredentials:
    try:
        return grpc.ssl_channel_credentials(Path(ca_file).read_bytes() if ca_file else None)
    except OSError as error:
        raise InputError(str(ca_file), f"cannot be read: {error.strerror}") from None
