"""The report's copy of the codebook, and the words for its fields and codes."""

from collections.abc import Iterator

from rasero.coding.codebook import Choice, Codebook, Derived, Field
from rasero.core.words import Voice
from rasero.document import Block, Cell, Section, Table


def codebook_section(codebook: Codebook, t: Voice, *remarks: str) -> Section:
    return Section("codebook", t("Codebook", "Libro de códigos"), [*remarks, *_blocks(codebook, t)])


def code_label(code: Choice, t: Voice) -> str:
    """Words a code. A number comes along, since means are taken of it."""
    label = code.label.say(t.language)
    return f"{label} ({code.value})" if code.value.isdecimal() and label != code.value else label


def variable_title(codebook: Codebook, name: str, t: Voice) -> str:
    """Words what a row of the agreement is about: a field, one of its codes, or a derived yes or no."""
    field = field_behind(codebook, name)
    title = field.title.say(t.language)
    for rule in codebook.derived:
        if rule.name == name:
            return f"{title}: {rule.title.say(t.language) if rule.title else codes_of(codebook, rule, t)}"
    for code in field.codes:
        if name == f"{field.name}: {code.value}":
            return f"{title}: {code_label(code, t)}"
    return title


def field_behind(codebook: Codebook, variable: str) -> Field:
    derived = {rule.name: rule.field for rule in codebook.derived}
    return codebook.field(derived.get(variable) or variable.partition(": ")[0])


def codes_of(codebook: Codebook, rule: Derived, t: Voice) -> str:
    """Lists the codes of which any one makes a derived variable a yes."""
    codes = codebook.field(rule.field).codes
    *most, last = [quoted(code_label(code, t), t) for code in codes if code.value in rule.any_of] or ["–"]
    return t(" or ", " o ").join(filter(None, [", ".join(most), last]))


def quoted(text: str, t: Voice) -> str:
    return t(f"“{text}”", f"«{text}»")


def _blocks(codebook: Codebook, t: Voice) -> Iterator[Block]:
    if codebook.instructions:
        yield t("The coders' instructions: ", "Instrucciones para codificar: ") + codebook.instructions.say(t.language)
    rows: list[list[Cell | str]] = [
        [
            Cell(field.title.say(t.language), aside=field.name),
            " ".join(_description(codebook, field, t)),
            "\n".join(f"• {_code_line(code, t)}" for code in field.codes),
        ]
        for field in codebook.fields
    ]
    yield Table(
        t(f"Fields and codes, version {codebook.version}", f"Campos y códigos, versión {codebook.version}"),
        [t("Field", "Campo"), t("Definition", "Definición"), t("Codes, with examples", "Códigos, con ejemplos")],
        rows,
        t(
            "Under each field is the name of its column in the data files.",
            "Bajo cada campo figura el nombre de su columna en los archivos de datos.",
        ),
        prose=True,
    )
    if codebook.derived:
        yield Table(
            t("What follows from the codes", "Lo que se deriva de los códigos"),
            [
                t("Variable", "Variable"),
                t("It holds with any of these codes", "Se cumple con cualquiera de estos códigos"),
            ],
            [[variable_title(codebook, rule.name, t), codes_of(codebook, rule, t)] for rule in codebook.derived],
            prose=True,
        )


def _description(codebook: Codebook, field: Field, t: Voice) -> Iterator[str]:
    if field.definition:
        yield field.definition.say(t.language)
    if field.kind == "multiple":
        yield t("It may take several codes, or none.", "Admite varios códigos, o ninguno.")
    for name, value in field.only_if.items():
        other = quoted(codebook.field(name).title.say(t.language), t)
        code = codes_of(codebook, Derived(name=name, field=name, any_of=[value]), t)
        yield t(f"Only where {other} is {code}.", f"Solo si {other} es {code}.")
    if field.optional:
        yield t("Optional.", "Opcional.")


def _code_line(code: Choice, t: Voice) -> str:
    return f"{code_label(code, t)}: {code.example.say(t.language)}" if code.example else code_label(code, t)
