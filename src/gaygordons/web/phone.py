"""This computer's IPv4 address on the LAN, for `web --phone`."""

import ipaddress
import socket

from ..core.errors import InputError


def find_lan_host() -> str:
    """Return the local address of the default route. Raise InputError if it is public."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # A UDP connect only selects a route and sends nothing. The address is TEST-NET-1.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            raise InputError(
                "this computer seems to be on no network: join the phone's Wi-Fi,"
                " or give its own address with --phone-host"
            ) from None
        host: str = probe.getsockname()[0]
    if ipaddress.ip_address(host).is_global:
        raise InputError(
            f"{host} is on the internet, not a home network: to listen there all the same,"
            " give it with --phone-host"
        )
    return host


def read_host(text: str) -> str:
    """Parse the value of --phone-host, which must be a unicast IPv4 address."""
    try:
        host = ipaddress.IPv4Address(text)
    except ValueError:
        host = None
    if host is None or host.is_unspecified or host.is_multicast:
        raise InputError("--phone-host takes one of this computer's addresses, like 192.168.1.20")
    return str(host)
