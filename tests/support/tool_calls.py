"""A synthetic turn with tool calls in each dialect, whole and streamed. The vendors' SDKs check them.

Each builder takes calls as (name, arguments) pairs, and gives (whole, events), as those of wire.py do.
"""

import json

from support import wire

SAID, THOUGHT, SIGNATURE = "Let me compute.", "Hmm, ¿cuánto?", "c2lnbmVkIHJlYXNvbmluZw=="


def python(code):
    return "python", json.dumps({"code": code})


def tool_call(*calls, text=None):
    """Give a whole Chat Completions body for the mock. A call is Python code, or a (name, arguments) pair."""
    whole, _ = chat(*(python(call) if isinstance(call, str) else call for call in calls))
    message = whole["choices"][0]["message"]
    whole["choices"][0]["message"] = {"role": "assistant", "content": text, "tool_calls": message["tool_calls"]}
    return whole | {"model": "m", "usage": {"prompt_tokens": 20, "completion_tokens": 5, "total_tokens": 25}}


def fragments(text):
    return [text[start : start + 5] for start in range(0, len(text), 5)]


def chat(*calls):
    whole, [first, *_, usage] = wire.chat()
    entries = [
        {"id": f"call-{number}", "type": "function", "function": {"name": name, "arguments": arguments}}
        for number, (name, arguments) in enumerate(calls)
    ]
    message = {"role": "assistant", "content": SAID, "reasoning_content": THOUGHT, "tool_calls": entries}
    whole["choices"] = [{"index": 0, "message": message, "finish_reason": "tool_calls"}]
    deltas = [{"role": "assistant", "content": None}]
    deltas += [{"reasoning_content": piece} for piece in fragments(THOUGHT)]
    deltas += [{"content": piece} for piece in fragments(SAID)]
    for index, (entry, (name, arguments)) in enumerate(zip(entries, calls, strict=True)):
        deltas.append({"tool_calls": [entry | {"index": index, "function": {"name": name, "arguments": ""}}]})
        deltas += [{"tool_calls": [{"index": index, "function": {"arguments": p}}]} for p in fragments(arguments)]
    choices = [*({"delta": delta} for delta in deltas), {"delta": {}, "finish_reason": "tool_calls"}]
    return whole, [*(first | {"choices": [choice | {"index": 0}]} for choice in choices), usage]


def responses(*calls):
    whole, [created, *_] = wire.responses()
    reasoning, message = whole["output"]
    said = [{"type": "output_text", "text": SAID, "annotations": []}]
    whole["output"] = [reasoning | {"encrypted_content": SIGNATURE}, message | {"content": said, "phase": "commentary"}]
    whole["output"] += [
        {"type": "function_call", "id": f"fc-{n}", "call_id": f"call-{n}", "name": name, "arguments": arguments}
        for n, (name, arguments) in enumerate(calls)
    ]
    events = [created]
    for index, item in enumerate(whole["output"]):
        begun = item | {name: "" for name in ("arguments", "encrypted_content") if name in item}
        events.append({"type": "response.output_item.added", "output_index": index, "item": begun})
        events.append({"type": "response.output_item.done", "output_index": index, "item": item})
    events.append({"type": "response.completed", "response": whole})
    return whole, [event | {"sequence_number": number} for number, event in enumerate(events)]


def messages(*calls):
    whole, [start, *_, end, stop] = wire.messages()
    whole |= {"stop_reason": "tool_use", "content": []}
    events = [start]

    def add(block, blank, *deltas):
        place = {"index": len(whole["content"])}
        whole["content"].append(block)
        events.append({"type": "content_block_start", "content_block": block | blank} | place)
        events.extend({"type": "content_block_delta", "delta": delta} | place for delta in deltas)
        events.append({"type": "content_block_stop"} | place)

    add(
        {"type": "thinking", "thinking": THOUGHT, "signature": SIGNATURE},
        {"thinking": "", "signature": ""},
        *({"type": "thinking_delta", "thinking": piece} for piece in fragments(THOUGHT)),
        {"type": "signature_delta", "signature": SIGNATURE},
    )
    add({"type": "redacted_thinking", "data": SIGNATURE[::-1]}, {})
    add({"type": "text", "text": SAID}, {"text": ""}, *({"type": "text_delta", "text": p} for p in fragments(SAID)))
    for number, (name, arguments) in enumerate(calls):
        add(
            {"type": "tool_use", "id": f"call-{number}", "name": name, "input": _parsed(arguments)},
            {"input": {}},
            *({"type": "input_json_delta", "partial_json": piece} for piece in ["", *fragments(arguments)]),
        )
    return whole, [*events, end | {"delta": {"stop_reason": "tool_use"}}, stop]


def gemini(*calls):
    whole, _ = wire.gemini()
    asked = [{"functionCall": {"name": name, "args": _parsed(arguments)}} for name, arguments in calls]
    asked[0]["thoughtSignature"] = SIGNATURE
    asked[-1]["functionCall"]["id"] = "call-last"
    parts = [{"text": THOUGHT, "thought": True}, {"text": SAID}, *asked]

    def event(parts, **ending):
        return whole | {"candidates": [{"content": {"role": "model", "parts": parts}, **ending}]}

    return event(parts, finishReason="STOP"), [*(event([p]) for p in parts), event([{"text": ""}], finishReason="STOP")]


def ollama(*calls):
    entries = [{"function": {"name": name, "arguments": _parsed(arguments)}} for name, arguments in calls]
    end = {"done": True, "done_reason": "stop", "prompt_eval_count": 11, "eval_count": 7}

    def event(**message):
        return {"model": "m", "message": {"role": "assistant", "content": ""} | message, "done": False}

    events = [event(thinking=piece) for piece in fragments(THOUGHT)] + [event(content=p) for p in fragments(SAID)]
    events += [event(tool_calls=[entry]) for entry in entries]
    return event(content=SAID, thinking=THOUGHT, tool_calls=entries) | end, [*events, event() | end]


def _parsed(arguments):
    """Where arguments travel as an object, a server cannot send broken ones whole."""
    try:
        return json.loads(arguments)
    except ValueError:
        return {}
