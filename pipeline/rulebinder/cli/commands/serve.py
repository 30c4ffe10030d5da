import contextlib
from typing import Annotated

import typer

import rulebinder
from rulebinder.cli.terminal import say


def command(
    context: typer.Context,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="Default: 8000, or any free port."),
    ] = None,
    browse: Annotated[bool, typer.Option("--open", help="Open the site in a browser.")] = False,
) -> None:
    """Serve the built site to this machine."""
    with rulebinder.Archive(context.obj).serve(port) as server:
        address = f"http://{server.server_address[0]!s}:{server.server_port}/"
        say(f"Serving {address} (Ctrl+C stops it)")
        if browse:
            typer.launch(address)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
