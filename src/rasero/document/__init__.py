"""What a report is made of, with no knowledge of any protocol. All text is plain text."""

from rasero.document.blocks import Block, Bullets, Cell, Chart, Quote, Section, Table, replies_link

__all__ = ["Block", "Bullets", "Cell", "Chart", "Quote", "Section", "Table", "replies_link"]
