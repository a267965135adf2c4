"""Usage: proteins.py QUERY DATABASE

Writes a random query, and a database of strangers and of relatives with gaps, in all 24 letters.
"""
import pathlib
import random
import sys

random.seed(1)


def stranger(length: int) -> str:
    return "".join(random.choices("ARNDCQEGHILKMFPSTWYVBZX*", k=length))


def relative(sequence: str) -> str:
    for _ in range(random.randrange(12)):
        cut = random.randrange(len(sequence) + 1)
        sequence = sequence[:cut] + stranger(random.randrange(9)) + sequence[cut + random.randrange(9):]
    return stranger(random.randrange(70)) + sequence


# None ends in "*", which there would only mark the end.
query = stranger(120) + "W"
database = [stranger(length) + "W" for length in [*range(100), 3000]]
database += [relative(query) + "A" for _ in range(300)]
random.shuffle(database)
pathlib.Path(sys.argv[1]).write_text(f">query\n{query}\n")
pathlib.Path(sys.argv[2]).write_text("".join(f">s{i}\n{s}\n" for i, s in enumerate(database)))
