"""What this machine puts between a client and a server: its proxy and its certificates."""

import os
import ssl
import sys
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from rasero.subjects.calls import Fault, Severity
from rasero.subjects.route import is_loopback


def proxy_for(url: str) -> str | None:
    """Find the proxy for an address, once: aiohttp's lookup costs a thread hop on every request."""
    parts, proxies = urlsplit(url), getproxies()
    setting = parts.scheme if proxies.get(parts.scheme) else "all"
    proxy = proxies.get(setting)
    if not proxy or is_loopback(url) or proxy_bypass(parts.netloc):
        return None
    scheme, separator, _ = proxy.lower().partition("://")
    if separator and scheme not in ("http", "https"):
        kind = "a SOCKS proxy" if scheme.startswith("socks") else "an unknown kind of proxy"
        raise Fault(
            Severity.FATAL,
            f"{setting.upper()}_PROXY names {kind}, and only HTTP proxies are supported. "
            f"Set {parts.scheme.upper()}_PROXY to an http:// address, or add the server to NO_PROXY.",
        )
    return proxy if separator else f"http://{proxy}"


def trusted_certificates() -> ssl.SSLContext:
    """Trust the system's store, and the certificates that SSL_CERT_FILE and SSL_CERT_DIR name."""
    if sys.platform == "linux" and ssl.get_default_verify_paths().cafile and "SSL_CERT_FILE" not in os.environ:
        return ssl.create_default_context()  # the same store, which truststore would load anew for each connection
    import truststore

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    file, folder = os.environ.get("SSL_CERT_FILE") or None, os.environ.get("SSL_CERT_DIR") or None
    if file or folder:  # the stores of macOS and Windows do not read these variables
        try:
            context.load_verify_locations(file, folder)
        except OSError:
            message = "SSL_CERT_FILE does not name a file of certificates in PEM format. Correct it, or unset it."
            raise Fault(Severity.FATAL, message) from None
    return context
