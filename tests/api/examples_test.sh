#!/bin/sh
# Runs the examples on small sizes, and checks what they print. No speed is asserted.
# Usage: examples_test.sh FOLDER_OF_EXAMPLES HAS_OPENBLAS
set -eu
examples=$1
has_openblas=$2

XDG_CACHE_HOME=$(mktemp -d)
export XDG_CACHE_HOME
trap 'rm -rf "$XDG_CACHE_HOME"' EXIT

fail() {
  printf 'FAILED: %s\n%s\n' "$1" "$output"
  exit 1
}

# Usage: run STATUS EXAMPLE [ARGUMENT...]
run() {
  expected=$1
  example=$2
  shift 2
  status=0
  output=$("$examples/$example" "$@" 2>&1) || status=$?
  [ "$status" = "$expected" ] || fail "$example $* ended with $status, not $expected"
}

printed() {
  echo "$output" | grep -qE "$1" || fail "$example printed nothing like: $1"
}

run 0 list_devices cpu
printed '^cpu[:0 ].* [1-9][0-9]* compute units'
run 1 list_devices abacus
printed abacus

run 0 one_test cpu
printed ': [0-9.]*[1-9][0-9.]* GFLOPS'
run 1 one_test abacus
printed abacus

run 2 start_up 0.01 none
printed '^Usage'
run 0 start_up 0.001 256
batch='on the CPU: a batch of [1-9][0-9]*, predicted [0-9.]+ s, actual [0-9.]+ s'
printed '^vector update: best on [a-z]+'
printed "^vector update $batch"
if [ "$has_openblas" = 1 ]; then
  printed '^SGEMM: best on [a-z]+'
  printed "^SGEMM $batch"
fi
[ -d "$XDG_CACHE_HOME/clpeak" ] || fail "start_up cached no profile"
