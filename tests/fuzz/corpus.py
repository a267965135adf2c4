"""Usage: corpus.py MPLC FOLDER

Gives libFuzzer its start: FOLDER/corpus, cut from the project's own MPL, and FOLDER/dictionary.
"""

import hashlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LONGEST = 1500  # bytes: short inputs run faster


def own_text(mplc: str, path: Path) -> str:
    """The preprocessed file, without what its headers add."""
    command = [mplc, "-E", f"-I{ROOT}/tests/lit/include", str(path)]
    text = subprocess.run(command, capture_output=True, text=True, errors="replace").stdout
    parts = re.split(r'^# \d+ "(.*)".*\n', text, flags=re.MULTILINE)
    own = "".join(part for name, part in zip(parts[1::2], parts[2::2]) if name == str(path))
    return re.sub(r"\n\s*\n", "\n", own)


def programs(text: str) -> Iterator[str]:
    """Each function by itself, after the declarations that it names."""
    function = re.compile(r"^\w[^\n]*\)\n\{\n.*?^\}\n", re.MULTILINE | re.DOTALL)
    declarations = re.findall(r".*?;\n(?=\S|\Z)", function.sub("", text), re.DOTALL)
    for body in function.findall(text):
        names = set(re.findall(r"\w{3,}", body)) - {"int", "plural", "static", "struct", "char"}
        needed = [it for it in declarations if names & set(re.findall(r"\w+", it))]
        yield "".join([*needed, body])
    for first in range(0, len(declarations), 6):
        yield "".join(declarations[first : first + 6])


def words() -> set[str]:
    """The keywords, operators, attributes and builtins, as the compiler's tables spell them."""
    tables = ["syntax/keywords.c", "syntax/ast.h", "syntax/lexer.l", "sema/declare/attribute.c"]
    found = {"xnetE[1].", "xnetcS[nproc].", "router[iproc].", "proc[0].", "\\x0a#pragma pack(2)\\x0a"}
    for table in tables:
        found |= set(re.findall(r'"([^"\\\s]+)"', (ROOT / "compiler" / table).read_text()))
    builtins = re.findall(r'[A-Z]\("(\w+)", build', (ROOT / "compiler/sema/expr/builtin.c").read_text())
    builtins += ["add_overflow", "umul_overflow"]
    return found | {f"__builtin_{name}" for name in builtins}


def main(mplc: str, folder: Path) -> None:
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    texts = []
    for chapter in ROOT.glob("lang-spec/*.md"):
        texts += re.findall(r"```mpl\n(?:#.*?\n)*(.*?)```", chapter.read_text(), re.DOTALL)
    for place in ["samples", "tests/lit/conformance", "tests/lit/diagnostics", "tests/lit/syntax"]:
        for path in (ROOT / place).glob("*.m"):
            texts += programs(own_text(mplc, path))
    for text in texts:
        data = re.sub(r"\n +", "\n", text).encode()
        if len(data) <= LONGEST:
            (corpus / hashlib.sha1(data).hexdigest()).write_bytes(data)
    (folder / "dictionary").write_text("".join(f'" {word} "\n' for word in sorted(words())))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
