"""What a protocol supplies. Built-in ones register as a third party's does, through an entry point."""

from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from rasero.core.words import Words
from rasero.extension.roles.analysis import AnalysisRole
from rasero.extension.roles.coding import CodingRole
from rasero.extension.roles.items import ItemsRole
from rasero.extension.roles.judging import JudgingRole
from rasero.extension.roles.view import FiguresT, SubjectNote, ViewRole
from rasero.files.settings import Settings
from rasero.study.config import Study

__all__ = ["FiguresT", "OptionsT", "Protocol", "SubjectNote"]

OptionsT = TypeVar("OptionsT", bound=Settings)


class Protocol(ItemsRole, JudgingRole, CodingRole, AnalysisRole, ViewRole[FiguresT], Generic[OptionsT, FiguresT]):
    """A kind of study. It joins five roles: items, judging, coding, analysis and view.

    A subclass sets `title` and `Options`, and writes `items`, `judge`, `analyse` and `summary`. The rest is optional.
    Subclass `Protocol[MyOptions]`, or `Protocol[MyOptions, MyFigures]` to give the figures a type.
    """

    title: ClassVar[Words]
    """What the report calls this kind of study."""
    Options: type[OptionsT]
    """Validates the protocol's table in study.toml."""

    def __init__(self, options: OptionsT, study: Study, folder: Path) -> None:
        """Keeps the checked options, the study's settings and its folder, as attributes of the same names."""
        self.options = options
        self.study = study
        self.folder = folder
