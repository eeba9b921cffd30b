"""Sends the newest screens to the platforms, within their rate limits."""
