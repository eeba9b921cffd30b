"""Two stand-ins for Discord: `stage` (simcord, in this process) and `loopback` (real HTTP and WebSocket)."""
