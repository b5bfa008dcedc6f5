"""Write a coder's packet: masked replies under blind ids."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from rasero.coding.blinding import Task, token
from rasero.coding.codebook import Codebook
from rasero.coding.history import date_of, newest
from rasero.coding.packets import BlindReply, Packet
from rasero.core.errors import BadInput, clip
from rasero.core.records import Result, Role
from rasero.files.atomic import write_text
from rasero.files.writing import write_table
from rasero.lab.desk import Desk

Medium = Literal["html", "xlsx", "csv"]

ROLES: dict[Task, Role] = {"code": "person", "adjudicate": "adjudicator", "guess": "guess"}


def checked_coder(name: str) -> str:
    if not re.fullmatch(r"\w[\w .'-]{0,59}", name.strip()):
        raise BadInput(f"{clip(name)!r} cannot be a coder's name. Use letters, digits, spaces and hyphens.")
    return name.strip()


def write_packet(
    desk: Desk, coder: str, task: Task, codebook: Codebook, rows: Sequence[Result], out: Path, format: Medium
) -> Path:
    facts = desk.results.facts
    by_id = {desk.blind_id(coder, task, row.slot): row for row in rows}

    def reply(id: str) -> BlindReply:
        return _blinded(desk, coder, task, id, by_id[id])

    packet = Packet(coder, task, token(facts["salt"], "study"), facts["language"], codebook, sorted(by_id), reply)
    path = out / f"{coder}{'' if task == 'code' else f'.{task}'}.{format}"
    if format == "html":
        write_text(path, packet.page())
    elif path.exists():
        raise BadInput(f"{path} already exists, and may hold someone's work. Move it, or choose another --out.")
    else:
        write_table(packet.sheet(), path, furnish=packet.furnish)
    return path


def _blinded(desk: Desk, coder: str, task: Task, id: str, row: Result) -> BlindReply:
    coding = desk.coding
    reply: BlindReply = {
        "id": id,
        "text": desk.masked(row),
        "context": desk.lab.protocol.coding_context(row.item),
        "codes": {},
        "note": None,
    }
    if history := coding.history(ROLES[task], row.slot, coder):
        earlier = newest(history)
        reply.update({"codes": earlier.codes, "note": earlier.note, "edited": date_of(earlier)})
    if task != "adjudicate":
        return reply
    people = coding.given("person", row.slot)
    # Sorted, so that the order does not tell which coder said what.
    reply["disputed"] = {f.name: sorted(c[f.name] for c in people if f.name in c) for f in coding.disputed(row.slot)}
    needed = {name for field in coding.disputed(row.slot) for name in field.only_if}
    reply["agreed"] = {name: value for name, value in coding.agreed(row.slot).items() if name in needed}
    return reply
