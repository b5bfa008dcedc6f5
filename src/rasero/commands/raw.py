"""`raw`: what was sent to a model and what came back, as it was on the wire."""

from collections.abc import Iterator

from typing_extensions import TypedDict

from rasero.core.errors import BadInput, clip, suggestion
from rasero.lab.opening import Location, opened


class RawTry(TypedDict):
    """One call, whether it brought a reply or failed."""

    subject: str
    """The subject's name."""
    item: str
    """The item's id."""
    attempt: int
    """The attempt that the call was made for."""
    status: str
    """The try's status, such as `ok` or `error`."""
    retracted: bool
    """Whether it is an imported reply that was withdrawn."""
    date: str | None
    """When the call was made."""
    request: str | None
    """The body that was sent. Null for an imported reply."""
    raw: str | None
    """The body that came back, with every event of a stream. Null if none came, or the reply was imported."""


def raw(
    folder: Location, *, subject: str | None = None, item: str | None = None, attempt: int | None = None
) -> Iterator[RawTry]:
    """Yields each try with its request and raw response, oldest first. The arguments narrow the choice."""
    with opened(folder, write=False) as lab:
        known = {"subject": list(lab.store.subjects()), "item": [sealed.id for sealed in lab.store.items()]}
        for kind, name in (("subject", subject), ("item", item)):
            if name is not None and name not in known[kind]:
                raise BadInput(f"{folder} has no {kind} {clip(name)!r}. {suggestion(name, known[kind])}")
        retracted = {retraction["reply"] for retraction in lab.store.rows("retractions")}
        for row in lab.store.raw_tries(subject, item, attempt):
            yield RawTry(
                subject=row["subject"],
                item=row["item"],
                attempt=row["attempt"],
                status=row["status"],
                retracted=row["id"] in retracted,
                date=row["date"],
                request=row["request"],
                raw=row["raw"],
            )
