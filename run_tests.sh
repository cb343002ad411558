#!/usr/bin/env bash
# Runs the tests and the local judge, from any directory. See run_tests.sh -h.
set -euo pipefail

BFS_ROOT=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
export BFS_ROOT

if ! command -v go >/dev/null; then
	echo 'run_tests.sh: cannot find go; install Go 1.23 or later' >&2
	exit 2
fi

if (($# == 0)); then
	# Without a package's name, go test shows the line that TestCases prints for each solution.
	exec go test -C "$BFS_ROOT/tests"
fi

# The judge is built and then run, because go run would turn its exit statuses
# into 1. GOARCH is meant for the solution, not for the judge.
judge=$BFS_ROOT/.cache/judge.exe
mkdir -p "$BFS_ROOT/.cache" || exit 2
GOOS='' GOARCH='' GOTMPDIR=$BFS_ROOT/.cache go build -C "$BFS_ROOT" -buildvcs=false -o "$judge" ./tests/judge || exit 2
exec "$judge" "$@"
