"""Recognise a safety block that came as an error. It is the reply: asking until a prompt passes biases a study."""

from typing import Any

from rasero.subjects.dialects.base import dig
from rasero.subjects.framing import events_in

# These hold for every provider, since gateways pass them on.
_CODES = (
    "invalid_prompt",  # OpenAI
    "bio_policy",
    "misalignment_policy_violation",
    "content_policy_violation",
    "image_content_policy_violation",
    "content_filter",  # Kimi, Azure
    "data_inspection_failed",  # Qwen
    "DataInspectionFailed",
)
_PHRASES = (
    "blocked by content filtering policy",  # Anthropic
    "content exists risk",  # DeepSeek
    "content violates usage guidelines",  # xAI
)


def is_block(error: Any) -> bool:
    """Whether an error is a block. Only its code and message count, since the rest may echo the prompt."""
    if isinstance(error, str):
        return any(phrase in error.lower() for phrase in _PHRASES)
    if not isinstance(error, dict):
        return False
    if error.get("code") in _CODES or error.get("type") in _CODES:
        return True
    relayed = dig(error, "metadata", "raw")  # OpenRouter quotes its host's error
    inner = events_in(relayed) if isinstance(relayed, str) else []
    return any(map(is_block, (error.get("error"), error.get("message"), relayed, *inner)))
