"""study.db: all that happened. Tries, errata and codes are only ever appended."""

from rasero.store.database import Store
from rasero.store.lock import exclusive

__all__ = ["Store", "exclusive"]
