"""The ways in which any of the three rule sets can say no."""


class NotationError(ValueError):
    """The text is not an action."""


class IllegalActionError(ValueError):
    """The rules do not allow this action now. The message says why."""


class RuleBreakError(ValueError):
    """A recorded step is not what the rules give. The message names it."""
