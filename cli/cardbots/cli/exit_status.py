"""The statuses with which any command may end."""

BAD_INPUT = 2
INTERRUPTED = 130
