from hypothesis import given
from hypothesis import strategies as st

from rasero.collect.sandbox.excerpt import Excerpt


@given(st.lists(st.text("abñ🙂", max_size=12)), st.integers(1, 30))
def test_an_excerpt_is_the_start_and_the_end_however_the_text_arrives(pieces, limit):
    excerpt, whole = Excerpt(limit), "".join(pieces)
    for piece in pieces:
        excerpt.add(piece)
    if len(whole) <= limit:
        assert str(excerpt) == whole
    else:
        start, notice, end = str(excerpt).split("\n")
        assert whole.startswith(start) and whole.endswith(end) and len(start + end) == limit
        assert notice.startswith(f"[{len(whole) - limit} characters are left out")
