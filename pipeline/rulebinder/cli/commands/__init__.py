"""One module a command. Each uses the API only when it runs, to keep --help quick."""
