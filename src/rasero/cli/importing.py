"""The commands for replies that Rasero did not collect. Their docstrings are their help."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import rasero
from rasero.cli.coding import File
from rasero.cli.output import say, tell

if TYPE_CHECKING:
    from rasero.lab.subject_names import Confirm


def paste(
    folder: Path,
    /,
    *,
    subject: str,
    out: Path | None = None,
    lang: Literal["en", "es"] | None = None,
    yes: bool = False,
) -> None:
    """Write an offline page on which a volunteer pastes a chat's replies. It holds no key.

    Args:
        subject: The name under which the replies will be stored.
        out: An .html file or a folder, if not the study's folder.
        lang: The language that the page opens in, if not the study's.
        yes: The subject is new, even if its name is close to a known one.
    """
    path, replies, warnings = rasero.paste(folder, subject=subject, out=out, lang=lang, confirm=_confirmer(yes))
    tell(*warnings)
    if path is None:
        return tell(f"{subject} lacks no reply that a chat could give, so no page was written.")
    tell(f"Wrote {path}. Replies to paste: {replies}. With the file that it saves: rasero import {folder} FILE")


def import_replies(
    folder: Path,
    file: File,
    /,
    *,
    subject: str | None = None,
    item: str | None = None,
    attempt: int | None = None,
    product: str | None = None,
    yes: bool = False,
) -> None:
    """Store replies obtained elsewhere: a table, the file that a pasting page saved, or one reply.

    A table has the columns subject, item, attempt and response.
    For a text file with one reply, give --subject and --item.

    Args:
        subject: Whose reply it is.
        item: The id of the item that it answers, or the start of that id.
        attempt: Left out, the first attempt that has no reply.
        product: The chat's name and version.
        yes: A subject is new, even if its name is close to a known one.
    """
    if (subject, item, attempt, product) == (None, None, None, None):
        return _import_table(folder, file, _confirmer(yes))
    if subject is None or item is None:
        raise rasero.BadInput("one reply needs both --subject and --item. A table or a page's file needs neither.")
    from rasero.commands.import_reply import response_in_file

    response, confirm = response_in_file(file), _confirmer(yes)
    reply = rasero.import_reply(
        folder, response, subject=subject, item=item, attempt=attempt, product=product, confirm=confirm
    )
    place = f"the reply of {reply.subject} to {reply.item}, attempt {reply.attempt}"
    if reply.added:
        tell(f"Stored {place}.")
    else:
        tell(f"This was already stored as {place}. If another attempt gave the same text, name it with --attempt.")
    say(f"{reply.verdict}: {reply.note}")


def retract(folder: Path, /, *, subject: str, item: str, reason: str, attempt: int | None = None) -> None:
    """Withdraw an imported reply, so that another can be imported. The report and the bundle still show it.

    Args:
        subject: Whose reply it is.
        item: The item's id, or the start of it.
        reason: Why. The report shows it.
        attempt: Needed if the subject has several replies to the item.
    """
    done = rasero.retract(folder, subject=subject, item=item, reason=reason, attempt=attempt)
    tell(f"Retracted the reply of {done.subject} to {done.item}, attempt {done.attempt}. Another can now be imported.")
    if done.codes:
        tell(f"Codes given to it, which stay on record and no longer count: {done.codes}.")


def say_prompts(items: Sequence["rasero.ItemRow"]) -> None:
    """Prints each prompt under its id. A lone prompt has standard output to itself, ready for the clipboard."""
    is_alone = len(items) == 1
    for item in items:
        (tell if is_alone else say)(f"===== {item['id']} =====")
        say(item["prompt"].replace("\r\n", "\n"))
        if not is_alone:
            say("")


def _import_table(folder: Path, file: Path, confirm: "Confirm | None") -> None:
    try:
        added, skipped = rasero.import_replies(folder, file, confirm=confirm)
    except rasero.BadInput as error:
        if file.suffix.lower() in (".txt", ".md") and file.is_file() and str(error).startswith(str(file)):
            raise rasero.BadInput(f"{error} If the file is one reply, give --subject and --item.") from None
        raise
    tell(f"Imported {added} replies; {skipped} were already stored. Next: rasero report {folder}")


def _confirmer(yes: bool) -> "Confirm | None":
    """With no terminal there is nobody to ask, and a script must not wait."""
    if yes:
        return lambda question: True
    return _ask if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty() else None


def _ask(question: str) -> bool:
    tell(f"{question} [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes", "s", "si", "sí")
