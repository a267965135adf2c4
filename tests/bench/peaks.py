"""The machine's bandwidth and arithmetic rate, and a job's share of them."""
import math

from jobs import ARITHMETIC, BANDWIDTH
from measure import measure

LARGEST_SIDE = 4096
TURNS = 5


class Peaks:
    """A disturbance can last seconds, so a peak is the best turn of all its measurements."""

    def __init__(self, tools):
        self.tools = tools
        self.best = {}

    def _rate(self, probe, side, avx2, threads, again):
        key = probe.name, side, avx2, threads
        if again or key not in self.best:
            program = self.tools.c(probe, avx2)[0]
            program.build()
            _, records = measure(probe, side, [program], range(1, threads + 1), TURNS)
            work = side * side * (probe.traffic(side, 0) + probe.operations(side, 0))
            rate = work / min(record["least"] for record in records)
            self.best[key] = max(rate, self.best.get(key, 0))
        return self.best[key]

    def bandwidth(self, side=LARGEST_SIDE, avx2=False, threads=1, again=False):
        return self._rate(BANDWIDTH, side, avx2, threads, again)

    def arithmetic(self, avx2=False, threads=1, again=False):
        return self._rate(ARITHMETIC, 128, avx2, threads, again)

    def shares(self, job, row, again):
        """With `again`, measures the peaks once more first."""
        side, mean, how = row["side"], row["mean"], (row["avx2"], row["threads"], again)
        pes_a_second = side * side / row["seconds"]["mpl"]
        # Bandwidth depends on the cache that holds the data, so the probe is about the job's size.
        probe_side = 2 ** round(math.log2(side * math.sqrt((job.data + job.copy) / BANDWIDTH.data)))
        return {
            "memory": job.traffic(side, mean) * pes_a_second
            / self.bandwidth(min(probe_side, LARGEST_SIDE), *how),
            "arith.": job.operations(side, mean) * pes_a_second / self.arithmetic(*how)}
