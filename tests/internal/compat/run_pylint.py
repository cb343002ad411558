"""Prints the errors that pylint finds in the file sys.argv[1], each as LINE CODE MESSAGE.

The first line is "pylint". Prints nothing unless pylint 2.5 to 2.8, the versions that OpenJudge may use, is installed.
"""

import importlib
import os
import sys

try:
    version = importlib.import_module("pylint").__version__
except ImportError:
    version = ""

if version.startswith(("2.5.", "2.6.", "2.7.", "2.8.")):
    print("pylint")
    # Ignore the user's pylintrc, which OpenJudge does not have.
    options = ["--rcfile=" + os.devnull, "--persistent=n", "--errors-only", "--msg-template={line} {msg_id} {msg}"]
    importlib.import_module("pylint.lint").Run([*options, "--exit-zero", sys.argv[1]])
