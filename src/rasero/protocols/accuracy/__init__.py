"""The analysis shared by every protocol whose replies are right or wrong."""

from rasero.protocols.accuracy.protocol import Scored

__all__ = ["Scored"]
