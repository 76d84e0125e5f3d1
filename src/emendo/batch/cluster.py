"""The Dask cluster: the user's own, or one that only this process can reach."""

import logging
import signal
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress

import dask
import psutil
from distributed import Client, LocalCluster
from distributed.comm import CommClosedError
from distributed.system import MEMORY_LIMIT

from emendo.batch.worker import release
from emendo.cores import available_cores
from emendo.errors import EmendoError, InputError

logger = logging.getLogger(__name__)

_WORKER_MEMORY = 1_500_000_000  # bytes: the default corrector at its peak, with some to spare
_LOCAL_SETTINGS = {
    "distributed.scheduler.http.routes": [],  # these pages ask no one who they are
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
    "distributed.admin.system-monitor.interval": "1h",
    "distributed.admin.tick.interval": "500ms",
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,  # slows every large allocation
}


def affordable_workers(threads: int) -> int:
    """As many workers as this machine has cores and free memory for."""
    memory = min(psutil.virtual_memory().available, MEMORY_LIMIT)
    return max(min(available_cores() // threads, memory // _WORKER_MEMORY), 1)


@contextmanager
def local_cluster(workers: int) -> Iterator[LocalCluster]:
    """Worker processes on the loopback interface.

    Whoever reaches a scheduler can run code on it, so its connections need a key that is made for this run.
    With no `host`, or with workers as threads, Dask finds its address by opening a socket toward 8.8.8.8.
    """
    import cryptography  # noqa: F401  (so that its absence names our extra)

    opened = ExitStack()
    with dask.config.set(_LOCAL_SETTINGS):
        cluster = LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            security=True,
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            preload=__name__,
            memory_limit=0,  # Dask would pause a worker for good, since a model cannot spill to disk
            silence_logs=logging.CRITICAL + 1,
        )
        try:
            yield opened.enter_context(cluster)
        finally:
            with suppress(TimeoutError):  # a worker that is slow to die must not fail a finished run
                opened.close()


def dask_setup(worker: object) -> None:
    """Dask calls this in each local worker. Ctrl-C reaches them all, and is for the run alone to act on."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Client]:
    """A client of the scheduler at that address, or else of a local cluster of `workers`."""
    if scheduler is None:
        with local_cluster(workers) as cluster, Client(cluster, set_as_default=False) as client:
            yield client
        return
    try:
        client = Client(scheduler, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None
    with client:
        if not client.nthreads():
            logger.info("Waiting for a worker to join %s", scheduler)
        try:
            yield client
        except Exception as error:
            if isinstance(error, CancelledError | CommClosedError) or client.status != "running":
                raise EmendoError(f"lost the scheduler at {scheduler}") from error
            raise
        finally:
            with suppress(Exception):  # the cluster may be what failed
                client.run(release, on_error="ignore", callback_timeout=5)
