"""Keep compiled templates where Python keeps compiled modules."""

import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

from jinja2.bccache import Bucket, FileSystemBytecodeCache

from rasero.core.version import __version__


class CompiledTemplates(FileSystemBytecodeCache):
    """A package's templates. As with modules, a cache that cannot be read or written only costs time."""

    def __init__(self, package: str) -> None:
        compiled = Path(cache_from_source(str(import_module(package).__file__)))
        super().__init__(str(compiled.parent), f"template-%s.{__version__}.{sys.implementation.cache_tag}.cache")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                super().dump_bytecode(bucket)
