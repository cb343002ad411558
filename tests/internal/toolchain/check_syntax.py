"""Exits with an error if the file sys.argv[1] has a syntax or encoding error."""

import sys


def check_encoding(code: bytes) -> None:
    """Exits unless code is UTF-8 or declares an encoding. Python checks comments too, but compile() does not."""
    try:
        code.decode("utf-8")
    except UnicodeDecodeError as error:
        import re

        first_lines = b"\n".join(code.splitlines()[:2])
        if not re.search(rb"(?m)^\s*#.*coding[:=]", first_lines):
            line = code.count(b"\n", 0, error.start) + 1
            sys.exit(f"SyntaxError: line {line} is not UTF-8 text")


sys.tracebacklimit = 0
with open(sys.argv[1], "rb") as file:
    source = file.read()
check_encoding(source)
compile(source, sys.argv[1], "exec")
