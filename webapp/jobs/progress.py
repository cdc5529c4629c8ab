"""A few numbers in shared memory, through which a job reports progress and is told how far to go."""

from ctypes import Structure, c_int64

from search.progress import Meter, Stage

TO_THE_END = 2**62
ABANDONED = -1


class Gauge(Structure):
    until: int  # the step at which to stop, or ABANDONED; the server may change it while the job runs
    step: int
    nodes: int
    percent: int
    stage: int
    bound: int

    _fields_ = tuple((name, c_int64) for name in ("until", "step", "nodes", "percent", "stage", "bound"))


class GaugeMeter(Meter):
    def __init__(self, gauge: Gauge, seconds: float) -> None:
        super().__init__(seconds)
        self.gauge = gauge

    def report(self, share: float, stage: Stage = Stage.WORKING, bound: int = 0) -> None:
        self.gauge.percent, self.gauge.stage, self.gauge.bound = int(100 * share), stage, bound

    @property
    def expired(self) -> bool:
        return self.gauge.until == ABANDONED or super().expired
