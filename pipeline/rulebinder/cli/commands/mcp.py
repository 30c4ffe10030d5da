from importlib.util import find_spec

import typer

from rulebinder.model.errors import UsageError


def command(context: typer.Context) -> None:
    """Answer a Model Context Protocol client on standard input and output."""
    if not find_spec("mcp"):
        remedy = "Install Rulebinder with its `mcp` extra: rulebinder[mcp]."
        raise UsageError("mcp", "the protocol's library is not installed", remedy)
    from rulebinder.mcp import server

    server(context.obj).run("stdio")
