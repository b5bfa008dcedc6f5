"""The two types of question that urban studies, banks and plug-ins may tag their items with."""

from rasero.analysis.accuracy import Contrast
from rasero.core.words import Voice, Words
from rasero.extension.graded import Graded
from rasero.extension.protocol import OptionsT

CLOSED, EMERGENT = "closed-form", "emergent"
_LABELS = {CLOSED: Words("Closed-form", "Forma cerrada"), EMERGENT: Words("Emergent", "Emergente")}


class QuestionProtocol(Graded[OptionsT]):
    """A protocol whose keys are values. Where items have both types, it sets closed-form against emergent."""

    item_contrast = Contrast("type", easier=CLOSED, harder=EMERGENT)

    def label(self, name: str, t: Voice) -> str:
        return _LABELS[name].say(t.language) if name in _LABELS else super().label(name, t)

    def contrast_finding(self, subjects: str, t: Voice) -> str:
        if self.item_contrast != QuestionProtocol.item_contrast:
            return super().contrast_finding(subjects, t)
        return t(
            f"Emergent items were harder than closed-form ones for {subjects}.",
            f"Los ítems emergentes resultaron más difíciles que los de forma cerrada para {subjects}.",
        )
