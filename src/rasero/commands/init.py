"""`init`: a commented study.toml, and whatever files its protocol starts with."""

from pathlib import Path

from rasero.core.errors import BadInput
from rasero.core.words import Language, checked_language
from rasero.extension.registry import protocol_class
from rasero.files.atomic import write_text
from rasero.lab.opening import Location

_HEAD = """\
protocol = "{protocol}"
language = "{language}"        # of prompts and report: "en" or "es"
# title = "My study"
# attempts = 2         # replies per subject and item; raising it later collects only the new ones
# seed = 7             # left out: a secret one is drawn, and revealed only by `rasero publish`

"""

_SUBJECTS = """
# Who sits the study. Remove the # from a block, and write your model's name.

# [[subjects]]
# name = "qwen3-14b"
# model = "ollama:qwen3:14b"   # provider:model
# temperature = {temperature}
# max_tokens = {max_tokens}
# timeout = 300                # seconds a call; a timeout counts as a miss
# time_limit = 2400            # seconds a run, for this subject
# exploratory = false          # true shows it apart from the main figures

# [[subjects]]
# name = "my-server"
# model = "openai-compatible:some-model"
# base_url = "http://127.0.0.1:8000/v1"
# concurrency = 16

# [[subjects]]
# name = "smol-360m"           # runs on this CPU with no set-up, and gets little right
# model = "embedded:HuggingFaceTB/SmolLM2-360M-Instruct"
# max_tokens = 200

# Does something help? Every subject sits each condition, and the report gives its effect against the first.

# [[conditions]]
# name = "alone"

# [[conditions]]
# name = "python"
# tools = ["python"]           # or system, examples, effort, temperature…
"""


def init(folder: Location, protocol: str, *, lang: Language = "en") -> Path:
    """Starts a study and returns the path of its study.toml. No file is overwritten."""
    kind, path = protocol_class(protocol), Path(folder) / "study.toml"
    if path.exists():
        raise BadInput(f"{path} already exists. Edit it, or choose another folder.")
    files = kind.starter(checked_language(lang))
    protocol_table = files.pop("study.toml", "")
    subjects = "" if "[[subjects]]" in protocol_table else _SUBJECTS.format(**kind.defaults)
    for name, text in files.items():
        if not (path.parent / name).exists():
            write_text(path.parent / name, text)
    write_text(path, _HEAD.format(protocol=protocol, language=lang) + protocol_table + subjects)
    return path
