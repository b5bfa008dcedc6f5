"""A file in a one-byte code page is read right, or refused."""

from contextlib import suppress

import pytest

from rasero import BadInput
from rasero.files.text import decoded

CODECS = ["cp1252", "mac_roman", "cp850", "cp437"]
WORDS = (
    "Bogotá Medellín Perú México León Córdoba año España país París día sí qué está región pingüino número Ávila "
    "Álvaro África Ñuñoa Panamá José maní ±1 20° 5£ ¿Cuál? ¡Hola! último índice ácido él café"
)


@pytest.mark.parametrize("codec", CODECS)
def test_a_spanish_bank_is_read_right(codec):
    text = "id,question,answer,tolerance\n1,¿Cuál es la capital del país?,Bogotá,\n2,¿En qué año nació?,1810,±1\n"
    assert decoded(text.encode(codec), "a") == text


@pytest.mark.parametrize("codec", CODECS)
@pytest.mark.parametrize("question", ["What is the capital?", "La capital de"])
def test_a_single_word_is_never_misread(codec, question):
    texts = [
        f"id,question,answer\n1,{question},{word}\n"
        for word in WORDS.split()
        if word.encode(codec, "ignore").decode(codec) == word
    ]
    read = {}
    for text in texts:
        with suppress(BadInput):
            read[text] = decoded(text.encode(codec), "a")
    assert [(text, got) for text, got in read.items() if text != got] == []
    assert len(read) == len(texts) if codec == "cp1252" else len(read) > len(texts) / 2


@pytest.mark.parametrize(
    "text",
    [
        "What is Janet’s age—and the boys’ ages?",
        "“Sí” —dijo— 3–5 €…",
        "São João, coração",
        "Où est l’élève?",
        "Größe: 5\xa0m²",
    ],
)
def test_windows_text_stays_as_it_is(text):
    assert decoded(text.encode("cp1252"), "a") == text


def test_a_doubt_shows_both_readings():
    with pytest.raises(BadInput, match=r"a, line 2: cannot tell the encoding.*León.*Mac Roman.*Le—n.*UTF-8"):
        decoded("answer\rLeón".encode("mac_roman"), "a")
