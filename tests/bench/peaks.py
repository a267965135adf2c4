"""The machine's bandwidth and arithmetic rate, and a job's share of them."""
import math

from jobs import ARITHMETIC, BANDWIDTH, job_called
from measure import measure

LARGEST_SIDE = 4096
ARITHMETIC_SIDE = 128
TURNS = 5


def probes_for(row):
    """Returns the arguments of `Peaks.sample` for the bandwidth, and for the arithmetic."""
    job, how = job_called(row["job"]), (row["avx2"], row["threads"])
    # Bandwidth depends on the cache that holds the data, so the probe is about the job's size.
    side = 2 ** round(math.log2(row["side"] * math.sqrt((job.data + job.copy) / BANDWIDTH.data)))
    return (BANDWIDTH, min(side, LARGEST_SIDE), *how), (ARITHMETIC, ARITHMETIC_SIDE, *how)


class Peaks:
    """A disturbance can last seconds, so a peak is the best turn of all its measurements."""

    def __init__(self, tools):
        self.tools = tools
        self.best = {}

    def sample(self, probe, side, avx2, threads):
        """Measures once more, and returns the peak."""
        program = self.tools.c(probe, avx2)[0]
        program.build()
        _, records = measure(probe, side, [program], range(1, threads + 1), TURNS)
        work = side * side * (probe.traffic(side, 0) + probe.operations(side, 0))
        rate = work / min(record["least"] for record in records)
        key = probe, side, avx2, threads
        self.best[key] = max(rate, self.best.get(key, 0))
        return self.best[key]

    def sample_for(self, row):
        for arguments in probes_for(row):
            self.sample(*arguments)

    def of_one_core(self):
        """The bandwidth to memory, and the arithmetic rate."""
        keys = (BANDWIDTH, LARGEST_SIDE, False, 1), (ARITHMETIC, ARITHMETIC_SIDE, False, 1)
        return [self.best.get(key) or self.sample(*key) for key in keys]

    def shares(self, row):
        job, side, mean = job_called(row["job"]), row["side"], row["mean"]
        bandwidth, arithmetic = (self.best[key] for key in probes_for(row))
        pes_a_second = side * side / row["seconds"]["mpl"]
        return {"memory": job.traffic(side, mean) * pes_a_second / bandwidth,
                "arith.": job.operations(side, mean) * pes_a_second / arithmetic}
