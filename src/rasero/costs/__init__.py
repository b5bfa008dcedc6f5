"""Money and energy. Each figure says if it was measured or estimated; the unknown is never zero."""
