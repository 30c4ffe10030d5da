"""Scanned pages are read by worker processes, here or on a cluster, and cached."""

import ctypes
import gc
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from rulebinder import ocr
from rulebinder.archive.cache import Cache, code_version
from rulebinder.archive.cluster import connect
from rulebinder.archive.report import Progress, no_progress
from rulebinder.model.finding import Finding
from rulebinder.model.page import Page, PageInfo, ScanJob
from rulebinder.model.place import Place

PAGE_SECONDS = 900
# A page to a core is faster than threads within a page, and gives the same result every time.
_ONE_THREAD = dict.fromkeys(["OMP_THREAD_LIMIT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
# glibc would hand every large array back to the system at once, and clear a new one for the next.
_KEEP_MEMORY = dict.fromkeys(["MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"], str(2**30))
_OCR_CODE = (
    "ocr",
    "read/dictionary.py",
    "read/languages.py",
    "model/page.py",
    "model/word.py",
    "model/place.py",
    "model/finding.py",
)
_one_at_a_time = threading.Lock()


def read_scan(job: ScanJob) -> Page:
    """Runs in a worker. A cluster's workers have threads, under which PDFium crashes."""
    os.environ.update(_ONE_THREAD)
    with _one_at_a_time:
        page = ocr.read_page(job)
    _give_back_memory()
    return page


def _give_back_memory() -> None:
    """Pages differ in size, so glibc's heap would fill with holes and grow with every page."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def ocr_version() -> object:
    return code_version(*_OCR_CODE), sorted(ocr.engine_versions().items())


@dataclass
class _Pending:
    job: ScanJob
    future: Future[Page]


class Workers:
    """Starts no process until a page needs one."""

    def __init__(
        self,
        cache: Cache,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress = no_progress,
        read: Callable[[ScanJob], Page] = read_scan,
    ) -> None:
        self._cache, self._scheduler, self._progress, self._read = cache, scheduler, progress, read
        self._jobs = jobs or len(getattr(os, "sched_getaffinity", _all_cores)(0))
        self._executor: Executor | None = None
        self._connection = ExitStack()

    def __enter__(self) -> Self:
        if self._scheduler:
            self._executor, self._jobs = self._connection.enter_context(connect(self._scheduler))
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self._stop(kill=error_type is not None)
        self._connection.close()

    @cached_property
    def version(self) -> object:
        """Of the code and engines that do the reading: on a cluster, the workers' own."""
        return self._pool().submit(ocr_version).result() if self._scheduler else ocr_version()

    def read_pages(self, items: Iterable[Page | ScanJob], total: int) -> Iterator[Page]:
        """The pages in order. Only a few jobs wait at once, so that memory stays flat."""
        queue: deque[Page | _Pending] = deque()
        done = scanned = 0
        for item in items:
            queue.append(self._start(item) if isinstance(item, ScanJob) else item)
            scanned += isinstance(queue[-1], _Pending)
            while sum(isinstance(waiting, _Pending) for waiting in queue) > 3 * self._jobs:
                yield self._next(queue, done := done + 1, total, scanned)
        while queue:
            yield self._next(queue, done := done + 1, total, scanned)

    def _next(self, queue: deque[Page | _Pending], nth: int, total: int, scanned: int) -> Page:
        if scanned and nth == 1:
            self._progress("Reading pages", 0, total)
        head = queue.popleft()
        page = head if isinstance(head, Page) else self._finish(head, queue)
        if scanned:
            self._progress("Reading pages", nth, total)
        return page

    def _key(self, job: ScanJob) -> object:
        return replace(job, data=b""), self.version

    def _start(self, job: ScanJob) -> Page | _Pending:
        cached: Page | None = self._cache.get("pages", self._key(job))
        return cached or _Pending(job, self._submit(job))

    def _submit(self, job: ScanJob) -> Future[Page]:
        try:
            return self._pool().submit(self._read, job)
        except BrokenExecutor as error:
            failed: Future[Page] = Future()
            failed.set_exception(error)
            return failed

    def _finish(self, pending: _Pending, queue: deque[Page | _Pending]) -> Page:
        job = pending.job
        outcome = self._wait(pending.future)
        if isinstance(outcome, BrokenExecutor):
            # Any page in the pool may have killed it. Alone, this one shows whether it did.
            self._stop(kill=True)
            outcome = self._wait(self._submit(job))
        if isinstance(outcome, BrokenExecutor | TimeoutError):
            self._stop(kill=True)
        for other in queue:
            if isinstance(other, _Pending) and _was_lost(other.future):
                other.future = self._submit(other.job)
        if isinstance(outcome, Exception):
            return _unread(job, outcome)
        if outcome.info.read_by != "unread":
            self._cache.put("pages", self._key(job), outcome)
        return outcome

    def _wait(self, future: Future[Page]) -> Page | Exception:
        try:
            return future.result(None if self._scheduler else PAGE_SECONDS)
        except Exception as error:  # whatever an engine raises costs one page, not the book
            return error

    def _pool(self) -> Executor:
        if self._executor is None:
            # Unlike the standard pool, loky needs no main guard and can kill a hung worker.
            from loky import ProcessPoolExecutor

            variables = _ONE_THREAD | _KEEP_MEMORY
            self._executor = ProcessPoolExecutor(
                self._jobs, env=variables, initializer=_end_with, initargs=(os.getpid(),)
            )
        return self._executor

    def _stop(self, kill: bool) -> None:
        if self._executor and not self._scheduler:
            pool: Any = self._executor
            pool.shutdown(wait=True, kill_workers=kill)
            self._executor = None


def _all_cores(_process: int) -> range:
    return range(os.cpu_count() or 1)


def _was_lost(future: Future[Page]) -> bool:
    """Whether the job failed only because its pool ended."""
    if not future.done():
        return False
    error = future.exception()
    return isinstance(error, BrokenExecutor) or type(error).__name__ == "ShutdownExecutorError"


def _end_with(parent: int) -> None:
    """A worker would otherwise wait for ever after its build is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _unread(job: ScanJob, error: Exception) -> Page:
    if isinstance(error, TimeoutError):
        cause = f"OCR took more than {PAGE_SECONDS} seconds"
    elif isinstance(error, BrokenExecutor):
        cause = "the OCR engine crashed"
    else:
        cause = str(error) or type(error).__name__
    page = job.known or Page(PageInfo(file=job.file, page=job.page))
    page.info.read_by = "unread"
    page.findings.append(
        Finding(
            code="unread-page",
            message=f"Page {job.page} of {job.file} was not read: {cause}",
            remedy="Build again to retry it. If it fails again, add a new scan of the page.",
            place=Place(job.file, job.page),
        )
    )
    return page
