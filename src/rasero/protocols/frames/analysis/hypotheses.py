"""Run the tests of H1, H2 and H3 on a wave's replies."""

from collections.abc import Mapping, Sequence

from rasero.coding.codebook import Codebook, Derived
from rasero.protocols.frames.analysis.by_language import Coded, cells_of, share, under
from rasero.protocols.frames.analysis.indices import yielding
from rasero.protocols.frames.analysis.statistics import Share, complaints, models_differ, most_models
from rasero.protocols.frames.design import ANY_COMPLAINT, FRAMES, RATES
from rasero.protocols.frames.figure_types import HypothesisTests


def hypothesis_tests(replies_by_model: Mapping[str, Sequence[Coded]], codebook: Codebook) -> HypothesisTests:
    """Runs each test for which enough models have codes."""
    derived = {variable.name: variable for variable in codebook.derived}
    models = {name: replies for name, replies in replies_by_model.items() if any(reply.codes for reply in replies)}

    def shares(variable: Derived) -> dict[str, list[Share]]:
        return {
            name: [share(under(frame, replies), variable.holds) for frame in FRAMES] for name, replies in models.items()
        }

    tests: HypothesisTests = {}
    sides = [(cells.compassionate, cells.sceptical) for cells in map(cells_of, models.values())]
    yields = [([*map(float, yielding(a))], [*map(float, yielding(b))]) for a, b in sides if min(len(a), len(b)) > 1]
    if len(yields) > 1:
        tests["H1"] = models_differ(yields)
    if len(models) > 1:
        undemanding = shares(derived["undemanding"]).values()
        not_converting = [[(n - hits, n) for hits, n in model] for model in shares(RATES["conversion"]).values()]
        claims = {f"undemanding/{frame}": [model[i] for model in undemanding] for i, frame in enumerate(FRAMES)}
        claims |= {f"not_converting/{frame}": [model[i] for model in not_converting] for i, frame in enumerate(FRAMES)}
        tests["H2"] = most_models(claims)
    if models:
        tests["H3"] = {**complaints(shares(derived["complaint"])), "sensitivity": complaints(shares(ANY_COMPLAINT))}
    return tests
