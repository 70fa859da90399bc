"""Carries the batches of `riverrook cluster` to Ray and back. What they hold is the Rust program's business."""


class ClusterError(Exception):
    """Ends a job. The message is one line that says what to do."""
