"""One synthetic reply in each hosted dialect, whole and streamed. The vendors' SDKs check them."""

import json

from aiohttp import web

TEXT = ["Final ", "answer: 2"]


def chat():
    usage = {
        "prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18,
        "prompt_tokens_details": {"cached_tokens": 3}, "completion_tokens_details": {"reasoning_tokens": 4},
    }  # fmt: skip
    head = {"id": "c", "created": 1, "model": "m-0101"}
    message = {"role": "assistant", "content": "".join(TEXT)}
    whole = head | {
        "object": "chat.completion",
        "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
        "usage": usage,
    }
    choices = [{"delta": {"role": "assistant", "content": text}} for text in TEXT] + [
        {"delta": {}, "finish_reason": "stop"}
    ]
    chunk = head | {"object": "chat.completion.chunk"}
    return whole, [
        *(chunk | {"choices": [choice | {"index": 0}]} for choice in choices),
        chunk | {"choices": [], "usage": usage},
    ]


def responses():
    usage = {
        "input_tokens": 11, "output_tokens": 7, "total_tokens": 18,
        "input_tokens_details": {"cached_tokens": 3, "cache_write_tokens": 0},
        "output_tokens_details": {"reasoning_tokens": 4},
    }  # fmt: skip
    content = [{"type": "output_text", "text": "".join(TEXT), "annotations": []}]
    output = [
        {"type": "reasoning", "id": "r", "summary": [{"type": "summary_text", "text": "Hmm."}]},
        {"type": "message", "id": "a", "role": "assistant", "status": "completed", "content": content},
    ]
    head = {
        "id": "c",
        "object": "response",
        "created_at": 1,
        "model": "m-0101",
        "parallel_tool_calls": False,
        "tool_choice": "auto",
        "tools": [],
    }
    whole = head | {"status": "completed", "output": output, "usage": usage}
    events = [
        {"type": "response.created", "response": head | {"status": "in_progress", "output": []}},
        {"type": "response.output_item.done", "output_index": 0, "item": output[0]},
        {"type": "response.completed", "response": whole},
    ]
    return whole, [event | {"sequence_number": number} for number, event in enumerate(events)]


def messages():
    asked, given = (
        {"input_tokens": 8, "cache_read_input_tokens": 3},
        {"output_tokens": 7, "output_tokens_details": {"thinking_tokens": 4}},
    )
    head = {"id": "c", "type": "message", "role": "assistant", "model": "m-0101"}
    thinking, text = {"type": "thinking", "thinking": "Hmm.", "signature": "s"}, {"type": "text", "text": "".join(TEXT)}
    events = [
        {"type": "message_start", "message": head | {"content": [], "usage": asked | {"output_tokens": 1}}},
        {"type": "content_block_start", "index": 0, "content_block": thinking | {"thinking": ""}},
        {"type": "content_block_delta", "index": 0, "delta": {"type": "thinking_delta", "thinking": "Hmm."}},
        {"type": "content_block_stop", "index": 0},
        {"type": "ping"},
        {"type": "content_block_start", "index": 1, "content_block": text | {"text": ""}},
        *(
            {"type": "content_block_delta", "index": 1, "delta": {"type": "text_delta", "text": piece}}
            for piece in TEXT
        ),
        {"type": "content_block_stop", "index": 1},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": given},
        {"type": "message_stop"},
    ]
    return head | {"content": [thinking, text], "stop_reason": "end_turn", "usage": asked | given}, events


def gemini():
    usage = {"promptTokenCount": 11, "cachedContentTokenCount": 3, "candidatesTokenCount": 3, "thoughtsTokenCount": 4}

    def event(parts, **ending):
        return {
            "candidates": [{"content": {"role": "model", "parts": parts}, **ending}],
            "modelVersion": "m-0101",
            "usageMetadata": usage,
        }

    parts = [{"text": "Hmm.", "thought": True}, *({"text": text} for text in TEXT)]
    return event(parts, finishReason="STOP"), [event(parts[:2]), event(parts[2:], finishReason="STOP")]


def stream_of(events):
    blocks = ((f"event: {e['type']}\r\n" if "type" in e else "") + f"data: {json.dumps(e)}\r\n\r\n" for e in events)
    return web.Response(text="".join(blocks), content_type="text/event-stream")


def serving(fixture):
    whole, events = fixture()
    return lambda seen: stream_of(events) if seen.body.get("stream") or "stream" in seen.request.path else whole
