# shellcheck shell=bash
# What ./dev says, all on standard error: standard output belongs to the program that it runs.

say() {
  echo "dev: $*" >&2
}

fail() {
  say "$@"
  exit 1
}

# For a mistake on the command line.
refuse() {
  say "$@"
  exit 2
}
