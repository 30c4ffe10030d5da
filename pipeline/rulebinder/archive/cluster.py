"""An executor on a Dask cluster. Jobs carry their pages, so no disk is shared."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from rulebinder.model.errors import UsageError

CONNECT_SECONDS = 30


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster's executor, and how many workers it has."""
    try:
        from distributed import Client
    except ImportError as error:
        remedy = "Install Rulebinder with its `cluster` extra."
        raise UsageError(address, "Dask is not installed", remedy) from error
    remedy = "Start `dask scheduler` and at least one `dask worker`, and check the address."
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(address, f"no scheduler answers there ({error})", remedy) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError as error:
            raise UsageError(address, "the scheduler has no workers", remedy) from error
        yield client.get_executor(pure=False), len(client.nthreads())
