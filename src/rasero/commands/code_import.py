"""`code import`: account for every row, then store all of a file or none of it."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rasero.coding.account import Account, Fate, summary
from rasero.coding.dating import moment_of_file
from rasero.coding.history import say_the_same
from rasero.core.errors import BadInput
from rasero.files.reading import read_table
from rasero.files.rows import Row
from rasero.files.text import read_bytes
from rasero.lab.code_intake import CodeIntake
from rasero.lab.desk import at_desk
from rasero.lab.given_codes import CodeReader, GivenCode
from rasero.lab.opening import Location
from rasero.study.seal import digest_of


class _Counts(NamedTuple):
    added: int
    """Rows whose codes are new or changed."""
    skipped: int
    """Rows for which the same codes, or newer ones, were already stored."""
    round: int


class ImportedCodes(_Counts):
    """What a file brought. It unpacks as `added, skipped, round`."""

    rows: dict[Fate, int]
    """How many rows were `new`, `changed`, `unchanged`, `older`, `repeated`, `unfinished`, `empty` or `retracted`.
    They add up to the file's rows."""
    warnings: list[str]
    """What to know of particular rows, such as why they were left out."""


def code_import(folder: Location, file: Location, *, model: bool = False) -> ImportedCodes:
    """Takes a page's file, a sheet, or a table with `coder`, `subject`, `item` and `attempt`.

    Of a coder's codes for a reply, those saved last count, in whatever order the files are imported.
    `model` declares that a model made these codes, as does `model` in a column named `kind`.
    """
    path, account = Path(file), Account()
    with at_desk(folder) as desk:
        store = desk.lab.store
        reader = CodeReader(desk, model, moment_of_file(path), account)
        given = _given_codes(read_table(path, reader.columns).rows, reader, account)
        digest = _digest(path, given)
        is_known_file = any(code.file == digest for code in store.codes())
        intake = CodeIntake(reader.rounds, digest, is_known_file, account)
        for one in given:
            with account.refusing(one.row):
                account.count(one.row, "retracted" if one.is_retracted else intake.take(one))
        account.raise_refusals()
        rows = account.fates()
        if not given and not rows["retracted"]:
            fix = "Fill in the fields, or check that it is the right file."
            raise BadInput(f"{file}: no row holds any code. It has {summary(rows)}. {fix}")
        for code in intake.to_store:
            store.add_code(code)
        round = max((one.code.round for one in given), default=desk.coding.round.id)
    done = ImportedCodes(rows["new"] + rows["changed"], rows["unchanged"] + rows["older"], round)
    done.rows, done.warnings = rows, account.warnings()
    return done


def _given_codes(rows: Iterable[Row], reader: CodeReader, account: Account) -> list[GivenCode]:
    """Gives the rows that hold a code, and accounts for the others. One reply may come twice with two dates."""
    given: dict[object, GivenCode] = {}
    for row in rows:
        with account.refusing(row):
            read = reader.read(row)
            if isinstance(read, str):
                account.count(row, read)
            elif (key := (read.whose, read.moment, read.is_retracted)) not in given:
                given[key] = read
            elif say_the_same(given[key].code, read.code):
                account.count(row, "repeated")
            else:
                raise BadInput(
                    f"{read.code.coder} has already coded this reply differently in this file. Keep one row."
                )
    return list(given.values())


def _digest(file: Path, given: Iterable[GivenCode]) -> str:
    """Tells the same file from a new save of the same codes, by which a coder goes back to an earlier answer.

    Studies hold the digests of release 0.1.0, so what goes into one must not change.
    """
    lines = [
        [code.round, code.coder, code.role, code.slot, repr(code.codes), code.note or "", _saved_as_written(row)]
        for row, code, *_ in given
    ]
    is_workbook = file.suffix.lower() in (".xlsx", ".ods")  # which holds the time when it was saved
    return digest_of([sorted(lines), hashlib.sha256(read_bytes(file)).hexdigest() if is_workbook else None])


def _saved_as_written(row: Row) -> str:
    return "" if (cell := row.cells.get("saved")) is None else str(cell)
