"""Worker processes: they read scanned pages, here or on a cluster, and build whole works."""

import ctypes
import gc
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, as_completed
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from rulebinder import ocr
from rulebinder.archive.cache import Cache
from rulebinder.archive.report import Progress, no_progress
from rulebinder.archive.versions import version_of
from rulebinder.archive.workers.cluster import Cluster, connect
from rulebinder.archive.workers.processes import start_pool, stop_pool, usable_cores
from rulebinder.model.errors import SourceError, UsageError
from rulebinder.model.finding import Finding
from rulebinder.model.page import Page, PageInfo, ScanJob
from rulebinder.model.place import Place

PAGE_SECONDS = 900  # far more than any page needs, so only an engine that hangs is stopped
_OBJECTS_BETWEEN_COLLECTIONS = 2_000_000  # about two books
_WAITING_PER_JOB = 3  # pages; keeps each worker busy while memory stays flat
# The modules that make a scan's job and read it. OCR is too slow to redo for every change to the
# program, so a page is keyed by these and by what they import.
OCR_MODULES = ("rulebinder.ocr", "rulebinder.read.pdf", "rulebinder.read.image")


def read_scan(job: ScanJob) -> Page:
    """Runs in a worker."""
    page = ocr.read_page(job)
    _give_back_memory()
    return page


def _give_back_memory() -> None:
    """Pages differ in size, so glibc's heap would fill with holes and grow with every page."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


@contextmanager
def rare_collections() -> Iterator[None]:
    """Collects garbage less often, since each collection visits the million objects of a book."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def ocr_version() -> object:
    return version_of(*OCR_MODULES), sorted(ocr.engine_versions().items())


@dataclass
class _Pending:
    job: ScanJob
    future: Future[Page]


class Workers:
    """Starts no process until a job needs one."""

    def __init__(
        self,
        cache: Cache,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress = no_progress,
        read: Callable[[ScanJob], Page] = read_scan,
    ) -> None:
        self._cache, self._scheduler, self._progress, self._read = cache, scheduler, progress, read
        self._jobs = jobs or usable_cores()
        self._executor: Executor | None = None
        self._cluster: Cluster | None = None
        self._connection = ExitStack()

    def __enter__(self) -> Self:
        if self._scheduler:
            self._cluster = self._connection.enter_context(connect(self._scheduler))
            self._jobs = self._cluster.size
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self._stop(kill=error_type is not None)
        self._connection.close()

    @cached_property
    def version(self) -> object:
        """The version of the code and engines that read scans. On a cluster, it is the workers'."""
        if self._cluster:
            return self._cluster.result(self._cluster.submit(PAGE_SECONDS, ocr_version))
        return ocr_version()

    def run_all(self, step: str, jobs: Sequence[Callable[[], None]]) -> None:
        """Runs jobs that only fill the cache, so one that fails costs nothing but time."""
        if self._cluster or self._jobs == 1:
            return
        self._progress(step, 0, len(jobs))
        try:
            self._executor = self._executor or start_pool(self._jobs)
            futures = [self._executor.submit(job) for job in jobs]
            for done, _ in enumerate(as_completed(futures), 1):
                self._progress(step, done, len(jobs))
        except BrokenExecutor:
            self._stop(kill=True)
        else:
            if any(map(_was_lost, futures)):
                self._stop(kill=True)

    def read_pages(self, items: Iterable[Page | ScanJob], total: int) -> Iterator[Page]:
        """The pages in order. Only a few jobs wait at once, so that memory stays flat."""
        queue: deque[Page | _Pending] = deque()
        done = scanned = 0
        for item in items:
            queue.append(self._start(item) if isinstance(item, ScanJob) else item)
            scanned += isinstance(queue[-1], _Pending)
            while (
                sum(isinstance(waiting, _Pending) for waiting in queue)
                > _WAITING_PER_JOB * self._jobs
            ):
                yield self._next(queue, done := done + 1, total, scanned)
        while queue:
            yield self._next(queue, done := done + 1, total, scanned)

    def _next(self, queue: deque[Page | _Pending], nth: int, total: int, scanned: int) -> Page:
        if scanned and nth == 1:
            self._progress("Reading pages", 0, total)
        head = queue.popleft()
        page = head if isinstance(head, Page) else self._finish(head, queue)
        gc.collect(0)  # a page's garbage is large, and must not wait for `rare_collections`
        if scanned:
            self._progress("Reading pages", nth, total)
        return page

    def _key(self, job: ScanJob) -> object:
        return replace(job, data=b""), version_of(*OCR_MODULES), self.version

    def _start(self, job: ScanJob) -> Page | _Pending:
        cached: Page | None = self._cache.get("pages", self._key(job))
        return cached or _Pending(job, self._submit(job))

    def _submit(self, job: ScanJob) -> Future[Page]:
        if self._cluster:
            return self._cluster.submit(PAGE_SECONDS, self._read, job)
        try:
            self._executor = self._executor or start_pool(self._jobs)
            return self._executor.submit(self._read, job)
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
            return self._cluster.result(future) if self._cluster else future.result(PAGE_SECONDS)
        except UsageError:
            raise  # the cluster is gone
        except Exception as error:  # whatever an engine raises costs one page, not the book
            return error

    def _stop(self, kill: bool) -> None:
        if self._executor:
            stop_pool(self._executor, kill=kill)
            self._executor = None


class NeedsOcrError(SourceError):
    def __init__(self, file: str) -> None:
        super().__init__(file, "it needs OCR", "Run `rulebinder build`.")


class CachedPages(Workers):
    """Takes scanned pages from the cache only. The build reads the others, on all its workers."""

    def __init__(self, cache: Cache, version: object) -> None:
        super().__init__(cache, jobs=1)
        self.version = version

    def _submit(self, job: ScanJob) -> Future[Page]:
        raise NeedsOcrError(job.file)


def _was_lost(future: Future[Any]) -> bool:
    """Whether the job failed only because its pool ended."""
    if future.cancelled() or not future.done():
        return False
    error = future.exception()
    return isinstance(error, BrokenExecutor) or type(error).__name__ == "ShutdownExecutorError"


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
