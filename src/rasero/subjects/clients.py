"""Choose the client for a route. Each is imported only when used, since both are heavy."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from rasero.core.errors import BadInput
from rasero.subjects.calls import Client, Fault, Severity
from rasero.subjects.credentials import key_for
from rasero.subjects.route import Route


@asynccontextmanager
async def connected(route: Route, folder: Path) -> AsyncIterator[Client]:
    client = _client_for(route, folder)
    try:
        yield client
    finally:
        await client.close()


def _client_for(route: Route, folder: Path) -> Client:
    if route.provider.dialect == "embedded":
        from rasero.subjects.embedded.client import EmbeddedClient

        return EmbeddedClient(route.subject)
    from rasero.subjects.http import HttpClient

    try:
        return HttpClient(route, key_for(route, folder))
    except BadInput as error:  # a missing key stops this subject, not the others
        raise Fault(Severity.FATAL, str(error)) from None
