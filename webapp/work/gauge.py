"""A few numbers in shared memory, through which a job reports progress and is told how far to go."""

from ctypes import Structure, c_int64

TO_THE_END = 2**62


class Gauge(Structure):
    step: int
    nodes: int
    until: int  # the step at which to stop; the server may move it while the job runs

    _fields_ = (("step", c_int64), ("nodes", c_int64), ("until", c_int64))
