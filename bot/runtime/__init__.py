"""The clock, background tasks and worker processes."""
