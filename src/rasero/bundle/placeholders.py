"""Compare texts from which publishing took a key, an address or a user's name."""

import re

_STANDS_FOR = {
    "[key]": r"[ -~]{1,4096}?",
    "[hidden]": r"\S{1,255}?",
    "[host]": r"[\w.:\[\]-]{1,262}?",
    "[address]": r"[^\s\"'<>]{1,4096}?",
    "[user]": r"[^/\"]{1,4096}?",
}
_PLACEHOLDER = re.compile(f"({'|'.join(map(re.escape, _STANDS_FOR))})")


def could_be(scrubbed: object, original: object) -> bool:
    """Tells whether two JSON values are equal, but for what the placeholders in the first stand for."""
    if scrubbed == original:
        return True
    if isinstance(scrubbed, dict) and isinstance(original, dict):
        return scrubbed.keys() == original.keys() and all(could_be(scrubbed[n], original[n]) for n in scrubbed)
    if isinstance(scrubbed, list) and isinstance(original, list):
        return len(scrubbed) == len(original) and all(map(could_be, scrubbed, original))
    if not isinstance(scrubbed, str) or not isinstance(original, str):
        return False
    first, *rest = _PLACEHOLDER.split(scrubbed)
    if not rest:
        return False
    pieces = [
        f"(?:{re.escape(placeholder)}|{_STANDS_FOR[placeholder]}){re.escape(text)}"
        for placeholder, text in zip(rest[::2], rest[1::2], strict=True)
    ]
    pieces[-1] += r"\Z"
    # Atomic groups, or a text full of placeholders could take for ever.
    return re.match(re.escape(first) + "".join(f"(?>{piece})" for piece in pieces), original) is not None


def mended(body: str) -> str:
    """Makes a JSON text readable again where a placeholder took half of an escape, as in `/home/\\n…`."""
    return body.replace("/\\[user]", "/[user]")
