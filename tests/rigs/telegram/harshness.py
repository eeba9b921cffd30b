"""What a real network and a newer server do to a bot: delay, disorder, odd fields and another clock."""

from random import Random

# The bot has no use for these, so a server may leave them out.
_SPARE = ("can_react_to_messages", "can_edit_tag", "can_manage_chat", "until_date", "chat_instance", "is_bot")
_SPARE += ("file_unique_id", "width")
_NEW = {
    "mood": {"type": "sunny", "since": 0},
    "entities": [{"type": "sparkle", "offset": 0}],
    "paid_star_count": "many",
    "link_preview_options": {"shape": "round"},
    "via_bot": {"id": 1},
}


class Harshness:
    def __init__(self, seed):
        self._delays, self._fields = Random(f"delays {seed}"), Random(f"fields {seed}")
        self.skew = self._fields.choice((-1, 1)) * self._fields.randrange(700, 4000)

    def delays(self, call):
        """Seconds on the way there and on the way back: 0.1 to 0.9 in all, and uploads take longest."""
        total = self._delays.uniform(0.5, 0.9) if call.uploaded else self._delays.uniform(0.1, 0.5)
        there = total * self._delays.random()
        return there, total - there

    def odd(self, value):
        """A copy of an update or a result, with fields that no library knows and without some it expects."""
        if isinstance(value, list):
            return [self.odd(item) for item in value]
        if not isinstance(value, dict):
            return value
        kept = {k: self.odd(v) for k, v in value.items() if k not in _SPARE or self._fields.random() < 0.7}
        new = self._fields.choice(list(_NEW)) if "message_id" in value else "mood"
        return kept | {new: _NEW[new]} if self._fields.random() < 0.5 else kept
