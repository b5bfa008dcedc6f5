"""The sentences, tables and charts of a wave. Nothing here computes a figure."""
