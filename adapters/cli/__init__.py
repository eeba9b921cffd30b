"""The `tute` command: the one place that wires the parts together."""
