"""The process that runs the model, apart so that Ctrl-C can end it at once and free its memory.

It reads a batch of requests a line, and writes a line for each reply as soon as that reply ends.
"""

import contextlib
import json
import os
import signal
import sys
import time
from typing import Any

from rasero.core.records import Json
from rasero.subjects.embedded.catalogue import MODELS

CONTEXT = 8192
_LENGTH_SPREAD = 200
_START, _END = "<|im_start|>", "<|im_end|>"


class Model:
    def __init__(self, name: str) -> None:
        from ctranslate2 import Generator
        from tokenizers import Tokenizer

        from rasero.subjects.embedded.weights import converted, vocabulary

        folder = converted(name)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._vocabulary = vocabulary(folder)
        threads = min(8, os.cpu_count() or 1)
        self._generator = Generator(str(folder), compute_type=MODELS[name].precision, intra_threads=threads)

    def answer(self, requests: list[Json], timeout: float) -> None:
        """The requests differ only in their messages."""
        settings = requests[0]
        prompts = {number: self._prompt(request["messages"]) for number, request in enumerate(requests)}
        for number, prompt in list(prompts.items()):
            if len(prompt) >= CONTEXT:
                _say({"number": number, "error": f"the prompt has {len(prompt)} tokens; {CONTEXT} fit"})
                del prompts[number]
        # What a prompt has beyond the shortest in its batch is fed a token at a time, as slowly as writing.
        while prompts:
            longest = min(map(len, prompts.values())) + min(settings["max_tokens"], _LENGTH_SPREAD)
            alike = [number for number, prompt in prompts.items() if len(prompt) <= longest]
            self._generate({number: prompts.pop(number) for number in alike}, settings, timeout)

    def _generate(self, prompts: dict[int, list[str]], settings: Json, timeout: float) -> None:
        numbers, started = list(prompts), time.perf_counter()
        written: dict[int, list[int]] = {number: [] for number in numbers}

        def on_token(step: Any) -> bool:
            number, seconds = numbers[step.batch_id], time.perf_counter() - started
            ids = written[number]
            ids.append(step.token_id)
            room = min(settings["max_tokens"], CONTEXT - len(prompts[number]))
            ending = "stop" if step.token == _END else "length" if len(ids) >= room else None
            if not ending and seconds < timeout:
                return False
            counts = {"input_tokens": len(prompts[number]), "output_tokens": len(ids), "seconds": seconds}
            text = self._tokenizer.decode(ids)
            _say({"number": number, "response": text, "finish_reason": ending or "timeout", **counts})
            return True

        temperature = settings.get("temperature", 1)
        shared = shared_start(list(prompts.values()))
        self._generator.generate_batch(
            [prompt[len(shared) :] for prompt in prompts.values()],
            static_prompt=shared,  # read once for the whole batch
            cache_static_prompt=False,  # that cache never lets go of a prompt
            include_prompt_in_result=False,
            max_length=2 * CONTEXT,
            sampling_topk=0 if temperature else 1,
            sampling_temperature=temperature or 1,
            sampling_topp=settings.get("top_p", 1),
            callback=on_token,
        )

    def _prompt(self, messages: list[Json]) -> list[str]:
        """ChatML, written here because the model's own template adds a system prompt."""
        tokens = []
        for message in messages:
            tokens += [_START, *self._tokens(f"{message['role']}\n{message['content']}"), _END, *self._tokens("\n")]
        return [*tokens, _START, *self._tokens("assistant\n")]

    def _tokens(self, text: str) -> list[str]:
        # A "<|im_end|>" in a user's text stays text.
        return [self._vocabulary[id] for id in self._tokenizer.encode(text, encode_special_tokens=True).ids]


def shared_start(prompts: list[list[str]]) -> list[str]:
    """Finds the tokens that all the prompts begin with, such as worked examples. Each keeps at least its last."""
    first, *others = prompts
    length = 0
    while length < min(map(len, prompts)) - 1 and all(prompt[length] == first[length] for prompt in others):
        length += 1
    return first[:length]


def _say(message: Json) -> None:
    print(json.dumps(message), flush=True)


def main(name: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when this ends
    try:
        model = Model(name)
    except ImportError:
        _say({"error": 'the embedded model needs the extra "local". In the clone, run: pip install ".[local]"'})
        return
    except Exception as error:
        _say({"error": f"cannot fetch or load {name} ({type(error).__name__}). Check the network and the disk."})
        return
    _say({})
    for line in sys.stdin:
        model.answer(**json.loads(line))


if __name__ == "__main__":
    with contextlib.suppress(BrokenPipeError):
        main(sys.argv[1])
    os._exit(0)  # after a callback, CTranslate2 aborts in a normal exit
