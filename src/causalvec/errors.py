"""The one exception that users see without a traceback."""


class UserError(Exception):
    """A problem with the user's input or settings. The message gives the value, the cause and what to do."""
