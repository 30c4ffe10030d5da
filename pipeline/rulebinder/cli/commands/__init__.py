"""One module a command. Each imports its stages inside `command`, to keep --help quick."""
