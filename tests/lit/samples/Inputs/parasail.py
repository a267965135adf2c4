"""Usage: parasail.py SEARCH FOLDER

Runs the search sample and parasail's aligner on real proteins, and wants every score to be equal.
"""
import csv
import gzip
import os
import pathlib
import re
import subprocess
import sys

HMMER = pathlib.Path("/usr/share/doc/hmmer/examples")
EMBOSS = pathlib.Path("/usr/share/EMBOSS/test")


def from_swiss_prot(path: pathlib.Path) -> str:
    entries = re.findall(r"^ID   (\S+).*?^SQ [^\n]*\n(.*?)^//", path.read_text(), re.M | re.S)
    return "".join(f">{name}\n{residues.replace(' ', '')}" for name, residues in entries)


def our_scores(search: str) -> dict[tuple[int, int], int]:
    output = subprocess.run([search, "queries.fa", "database.fa", "1000000"], check=True, text=True,
                            stdout=subprocess.PIPE).stdout
    return {(query, int(number)): int(score)
            for query, report in enumerate(output.split("query: ")[1:])
            for score, number in re.findall(r"^ *\d+ +(\d+) +\d+  (\d+)", report, re.M)}


def their_scores() -> dict[tuple[int, int], int]:
    # It takes any open standard input for a third file. Its cost for opening a gap includes the
    # first residue's.
    subprocess.run("parasail_aligner -a sw_scan_32 -x -o 12 -e 1 -m blosum62 -t 1 -q queries.fa"
                   " -f database.fa -g scores.csv <&-", shell=True, check=True)
    with open("scores.csv") as file:
        return {(int(row[0]), int(row[1])): int(row[4]) for row in csv.reader(file)}


def main() -> None:
    search, folder = sys.argv[1:]
    os.makedirs(folder, exist_ok=True)
    os.chdir(folder)

    queries = (HMMER / "tutorial/HBB_HUMAN").read_text()
    queries += from_swiss_prot(HMMER / "tutorial/7LESS_DROME")
    database = "\n".join([
        (HMMER / "tutorial/globins45.fa").read_text(),
        gzip.decompress((HMMER / "easel/demotic/examples/example-single.fa.gz").read_bytes()).decode(),
        (EMBOSS / "data/hmm/globins630.fa").read_text(),
        (EMBOSS / "data/structure/swsmall.fasta").read_text(),
        (EMBOSS / "wormpep/wormpep").read_text(),
        from_swiss_prot(EMBOSS / "swiss/seq.dat"),
        queries])
    # Titles repeat, and parasail knows a sequence by its position, so each title gets that.
    records = re.split(r"^>", database, flags=re.M)[1:]
    pathlib.Path("database.fa").write_text("".join(f">{i} {r}" for i, r in enumerate(records)))
    pathlib.Path("queries.fa").write_text(queries)

    ours, theirs = our_scores(search), their_scores()
    wrong = sorted(pair for pair in ours.keys() | theirs.keys() if ours.get(pair) != theirs.get(pair))
    if wrong or len(ours) != 2 * len(records):
        sys.exit(f"of {len(ours)} scores, these (query, sequence) pairs differ: {wrong}")
    print(f"{len(ours)} scores equal")


main()
