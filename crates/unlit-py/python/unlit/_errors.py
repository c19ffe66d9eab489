"""The exceptions. Their messages are those of the command."""


class Error(ValueError):
    """Something that was given makes no sense."""


class RulesError(Error):
    """An option has a bad value, the options do not go together, or no board can meet them."""


class InputError(Error):
    """A board or an answer cannot be read, or a board does not fit the rules."""


class LimitError(RuntimeError):
    """A limit ended `generate` or `analyze`. Solving reports a limit in the answer's status instead."""
