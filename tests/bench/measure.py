"""Times the versions of a job in turns, and checks that their results agree."""
import math
import os
import signal
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack

TURN_SECONDS = 0.01  # a turn repeats the job until it lasts about this long
LONG_TURN_SECONDS = 0.05  # longer turns are steadier, and get MIN_ROUNDS
MIN_ROUNDS = 3
HOPELESS = 1.3  # a peer this much slower than the best of its family stops after two rounds
WHOLE_SECONDS = 0.3  # a whole program that has had this long gets no more turns


def environment(side, threads):
    return os.environ | {"MPL_SHAPE": f"{side}x{side}", "MPL_THREADS": str(threads),
                         "OMP_NUM_THREADS": str(threads)}


class Runner:
    """One version on one thread count, as a process that is frozen between its turns, so that no
    spinning worker of its own disturbs another's."""

    def __init__(self, program, side, threads):
        self.program, self.threads = program, threads
        self.times = []
        self.repeats = 1
        self.process = subprocess.Popen([program.path, str(side), str(side)], text=True,
                                        env=environment(side, threads), stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def ask(self, *commands):
        """Returns the words of the answer to the last command."""
        self.process.send_signal(signal.SIGCONT)
        print(*commands, sep="\n", file=self.process.stdin, flush=True)
        answers = [self.process.stdout.readline() for _ in commands]
        if not answers[-1]:
            sys.exit(f"{self.program.path} ended with status {self.process.wait()}")
        self.process.send_signal(signal.SIGSTOP)
        return answers[-1].split()

    def take_turn(self):
        # A short job first brings its data back into the cache and its threads back to life.
        warm_up = self.repeats // 4 + (self.repeats > 1)
        seconds = float(self.ask(f"run {warm_up}", f"run {self.repeats}")[0]) / self.repeats
        self.repeats = math.ceil(TURN_SECONDS / seconds)
        return seconds

    def median(self):
        return statistics.median(self.times)


def agree(job, digest, expected):
    if not job.tolerance:
        return digest == expected
    return all(abs(float(a) - float(b)) <= job.tolerance for a, b in zip(digest[1:], expected[1:]))


def is_hopeless(runner, runners):
    if runner.program.family.startswith("mpl"):
        return False
    best = min(min(other.times) for other in runners
               if (other.program.family, other.threads) == (runner.program.family, runner.threads))
    return min(runner.times) > HOPELESS * best


def time_in_turns(runners, rounds):
    for runner in runners:
        if runner.repeats > 1:
            runner.take_turn()  # the cold first run gave too few repeats
    for number in range(rounds):
        if number == 2:
            runners = [runner for runner in runners if not is_hopeless(runner, runners)]
        for runner in runners:
            if number < MIN_ROUNDS or runner.median() < LONG_TURN_SECONDS:
                runner.times.append(runner.take_turn())


def start(stack, job, side, versions):
    """Returns a runner for each (program, threads), and the mean result, on which all must agree."""
    runners, expected = [], None
    for program, threads in versions:
        runner = stack.enter_context(Runner(program, side, threads))
        runner.take_turn()  # exactly one run, so all versions are in the same state
        digest = runner.ask("digest")
        expected = expected or digest
        if not agree(job, digest, expected):
            sys.exit(f"{job.name} at {side}x{side}: '{program.label}' on {threads} threads "
                     f"disagrees with '{versions[0][0].label}':\n"
                     f"  {' '.join(digest[:10])}\n  {' '.join(expected[:10])}")
        runners.append(runner)
    return runners, float(expected[1])


def measure(job, side, programs, thread_counts, rounds):
    """Returns the mean result, and a record for each version and thread count."""
    versions = [(program, threads) for program in programs
                for threads in ([1] if program.family == "scalar" else thread_counts)]
    with ExitStack() as stack:
        runners, mean = start(stack, job, side, versions)
        if not rounds:
            return mean, []
        time_in_turns(runners, rounds)
        return mean, [
            {"family": runner.program.family, "label": runner.program.label,
             "threads": runner.threads, "seconds": runner.median(), "least": min(runner.times),
             "memory": int(runner.ask("memory")[0]) * 1024} for runner in runners]


def run_whole(program, case, threads):
    """Returns the seconds from the process's start to its end, and what it has printed."""
    before = time.perf_counter()
    result = subprocess.run([program.path, *case.arguments.split()], text=True,
                            env=environment(case.side or 64, threads), stdout=subprocess.PIPE)
    if result.returncode != 0 or not result.stdout:
        sys.exit(f"{program.path} {case.arguments} ended with status {result.returncode}")
    return time.perf_counter() - before, result.stdout


def measure_whole(job, case, programs, thread_counts, rounds):
    """Runs each version of a whole program at least once, and returns a record for each."""
    times = {(program, threads): [] for program in programs for threads in thread_counts}
    expected = None
    for _ in range(max(rounds, 1)):
        for (program, threads), own in times.items():
            if sum(own) < WHOLE_SECONDS:
                seconds, output = run_whole(program, case, threads)
                own.append(seconds)
                expected = expected or output
                if output != expected:
                    sys.exit(f"{job.name} at {case.array}: '{program.label}' on {threads} threads "
                             f"disagrees with '{programs[0].label}':\n  {output}  {expected}")
    return [{"family": program.family, "label": program.label, "threads": threads,
             "seconds": statistics.median(own)} for (program, threads), own in times.items()]
