from contextlib import suppress
from typing import Annotated

import typer

import rulebinder
from rulebinder.cli.terminal import By, say, say_progress


def command(
    context: typer.Context,
    work: Annotated[str | None, typer.Argument(help="The work to start with.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="Default: any free one.")] = 0,
    by: By = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Add, proofread, build and export works on a local page."""
    import threading
    import webbrowser

    from rulebinder.review.server import ReviewServer
    from rulebinder.review.session import Session

    session = Session(rulebinder.Archive(context.obj), by, work, say_progress)
    with ReviewServer(session, port) as server:
        say(f"Review at {server.url} (Ctrl+C stops it)")
        if not no_browser:
            address = server.single_use_url()
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()
