"""The offline page on which a volunteer pastes replies from a chat."""
