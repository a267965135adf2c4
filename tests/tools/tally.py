"""Usage: tally.py COMMAND...

Runs each command as a test suite and ends with the line "N passed, N failed" for them all.
A suite reports its counts in that form or in lit's; one that does neither is a single test.
"""
import re
import shlex
import subprocess
import sys

OWN_COUNTS = re.compile(r"(\d+) passed, (\d+) failed")
LIT_COUNT = re.compile(r"  (Passed|Failed|Unresolved|Timed Out|Unexpectedly Passed) *: +(\d+) .*")


def run_suite(command):
    passed = failed = 0
    # make's job server lives in inherited descriptors.
    with subprocess.Popen(shlex.split(command), stdout=subprocess.PIPE, text=True,
                          errors="replace", close_fds=False) as suite:
        for line in map(str.rstrip, suite.stdout):
            if counts := OWN_COUNTS.fullmatch(line):
                passed, failed = passed + int(counts[1]), failed + int(counts[2])
                line = f"{command}: passed {counts[1]}, failed {counts[2]}"
            elif count := LIT_COUNT.fullmatch(line):
                if count[1] == "Passed":
                    passed += int(count[2])
                else:
                    failed += int(count[2])
            print(line, flush=True)
    if suite.returncode != 0:
        return passed, max(failed, 1)
    return (passed, failed) if passed or failed else (1, 0)


def main():
    results = [run_suite(command) for command in sys.argv[1:]]
    failed = sum(failed for _, failed in results)
    print(f"{sum(passed for passed, _ in results)} passed, {failed} failed")
    return failed != 0


sys.exit(main())
