"""The package's exceptions. A failed read or write is a plain `OSError`."""


class QueensError(Exception):
    """The base of the others. "No solution" is an answer, never an error."""


class InputError(QueensError, ValueError):
    """An argument, a text or a file makes no sense."""


class TooLargeError(InputError):
    """The request is past a stated limit."""


class TimeLimitError(QueensError, TimeoutError):
    """The time limit passed before there was an answer."""


class GpuError(QueensError, RuntimeError):
    """There is no usable GPU, or it failed."""


class DisagreementError(QueensError):
    """Records of a count contradict each other."""
