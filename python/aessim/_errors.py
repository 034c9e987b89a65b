"""What aessim raises, and what it warns with."""

from typing import Any


class ConfigError(ValueError):
    """A bad config, argument or input file. The message is the command line's."""


class ConfigWarning(UserWarning):
    """A warning that the command line would print."""


class TagRejected(Exception):
    """The run was completed, and the message does not match ``cipher.tag``."""

    @property
    def result(self) -> dict[str, Any]:
        """What the run would have returned."""
        return dict(self.args[1])

    def __str__(self) -> str:
        return str(self.args[0])
