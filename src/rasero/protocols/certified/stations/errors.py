"""The errors that only a proof about stations can have."""

from rasero.core.words import Words
from rasero.extension.proofs.errors import ErrorWords

ERRORS = {
    "CAP_EXCEEDED": ErrorWords(
        Words("Cap exceeded", "Tope superado"),
        Words(
            "A step gives weights to districts and says that no free site covers more weight than a cap, but one does.",
            "Un paso da pesos a los distritos y afirma que ningún sitio libre cubre más peso que un tope, pero uno lo "
            "supera.",
        ),
    ),
    "NOT_LEFT": ErrorWords(
        Words("District already covered", "Distrito ya cubierto"),
        Words(
            "A step counts on a district still needing a site, but a site opened in this case covers it.",
            "Un paso da por pendiente un distrito que ya cubre un sitio abierto en este caso.",
        ),
    ),
    "NOT_FREE": ErrorWords(
        Words("Site already decided", "Sitio ya decidido"),
        Words(
            "A step splits on a site that an earlier split has already opened or closed.",
            "Un paso divide en casos por un sitio que una división anterior ya abrió o cerró.",
        ),
    ),
    "REACHABLE": ErrorWords(
        Words("District within reach", "Distrito alcanzable"),
        Words(
            "A step says that no free site covers a district, but one does.",
            "Un paso afirma que ningún sitio libre cubre un distrito, pero uno lo cubre.",
        ),
    ),
}
