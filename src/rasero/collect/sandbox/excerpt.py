"""Keeps the start and the end of a stream of text, in bounded memory."""


class Excerpt:
    """At most `limit` characters of what was added: half from its start and half from its end."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.length = 0
        self.start = ""
        self.end = ""

    def add(self, text: str) -> None:
        self.length += len(text)
        room = self.limit // 2 - len(self.start)
        self.start += text[:room]
        self.end = (self.end + text[room:])[self.limit // 2 - self.limit :]

    def __str__(self) -> str:
        if self.length <= self.limit:
            return self.start + self.end
        left_out = self.length - self.limit
        notice = f"[{left_out} characters are left out here: the output limit is {self.limit} characters.]"
        return f"{self.start}\n{notice}\n{self.end}"
