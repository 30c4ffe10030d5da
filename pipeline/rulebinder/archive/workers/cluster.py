"""Reading pages on a Dask cluster. Jobs carry their pages, so no disk is shared."""

import multiprocessing
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar

from rulebinder.archive.workers.processes import start_pool, stop_pool
from rulebinder.model.errors import UsageError

T = TypeVar("T")
CONNECT_SECONDS = 30  # time for a worker to start; also how long a cluster may be without one
_POLL_SECONDS = 2  # between checks that the cluster has workers, each a request to its scheduler
_START = "Start `dask scheduler` and at least one `dask worker`, and check the address."
_RESUME = "Start it again and build again. The pages that were read are kept."
_own = threading.local()
_starting = threading.Lock()


class Cluster:
    def __init__(self, address: str, client: Any) -> None:
        self._address, self._client = address, client
        self._executor: Executor = client.get_executor(pure=False)
        self.size = len(client.nthreads())

    def submit(self, seconds: float, function: Callable[..., T], *arguments: object) -> Future[T]:
        """The limit counts from when a worker starts on the job, however long it waited."""
        try:
            return self._executor.submit(_run_apart, seconds, function, *arguments)
        except Exception:
            self._has_workers()
            raise

    def result(self, future: Future[T]) -> T:
        """Raises when no worker is left, where Dask would wait for ever."""
        last_seen = time.monotonic()
        while not wait([future], _POLL_SECONDS).done:
            if self._has_workers():
                last_seen = time.monotonic()
            elif time.monotonic() - last_seen > CONNECT_SECONDS:
                raise UsageError(self._address, "the scheduler has lost its last worker", _RESUME)
        if future.cancelled() or future.exception():
            self._has_workers()
        return future.result()

    def _has_workers(self) -> bool:
        try:
            if self._client.status == "running":
                return bool(self._client.nthreads(callback_timeout=CONNECT_SECONDS))
        except (OSError, RuntimeError):
            pass
        raise UsageError(self._address, "the scheduler has stopped answering", _RESUME)


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError as error:
        remedy = "Install Rulebinder with its `cluster` extra."
        raise UsageError(address, "Dask is not installed", remedy) from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(address, f"no scheduler answers there ({error})", _START) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError as error:
            raise UsageError(address, "the scheduler has no workers", _START) from error
        yield Cluster(address, client)


def _run_apart(seconds: float, function: Callable[..., T], *arguments: object) -> T:
    """Runs on a Dask worker. Dask cannot stop a thread that hangs, so each has its own process."""
    pool = _own.pool = getattr(_own, "pool", None) or start_pool(1)
    try:
        with _allowing_children():
            future = pool.submit(function, *arguments)
        return future.result(seconds)
    except (BrokenExecutor, TimeoutError):
        _own.pool = None
        stop_pool(pool, kill=True)
        raise


@contextmanager
def _allowing_children() -> Iterator[None]:
    """Lets a daemon process start children. That is safe, as ours end with their parent."""
    process = multiprocessing.current_process()
    with _starting:
        was_daemon, process.daemon = process.daemon, False
        try:
            yield
        finally:
            process.daemon = was_daemon
