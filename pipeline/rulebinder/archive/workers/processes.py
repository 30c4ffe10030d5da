"""Worker processes that can be killed, and that end when their parent does."""

import os
import threading
import time
import warnings
from concurrent.futures import Executor
from contextlib import suppress

# A page to a core is faster than threads within a page, and gives the same result every time.
_ONE_THREAD = dict.fromkeys(["OMP_THREAD_LIMIT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
# glibc would hand every large array back to the system at once, and clear a new one for the next.
_KEEP_MEMORY = dict.fromkeys(["MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"], str(2**30))
_MOST_ON_WINDOWS = 60  # processes; Windows cannot wait for more at once


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_pool(size: int) -> Executor:
    # Unlike the standard pool, loky needs no main guard and can kill a hung worker.
    from loky import ProcessPoolExecutor

    # It replaces a worker that has grown, which loses nothing and is no news to a user.
    warnings.filterwarnings("ignore", "A worker (was restarted|stopped) while", module="loky")
    pool: Executor = ProcessPoolExecutor(
        min(size, _MOST_ON_WINDOWS) if os.name == "nt" else size,
        env=_ONE_THREAD | _KEEP_MEMORY,
        initializer=_end_with,
        initargs=(os.getpid(),),
    )
    return pool


def stop_pool(pool: Executor, *, kill: bool) -> None:
    pool.shutdown(wait=True, kill_workers=kill)  # type: ignore[call-arg]


def _end_with(parent_id: int) -> None:
    """A worker would otherwise wait for ever after its build is killed."""
    import psutil

    def watch() -> None:
        # On Windows, os.getppid() goes on naming a parent that has ended.
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
