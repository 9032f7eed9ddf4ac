#!/bin/sh
# No binary needs a GPU driver or loader to start, and the library exports its header's functions
# and nothing else.
# Usage: linkage_test.sh HEADER LIBRARY PROGRAM...
set -eu

header=$1
shift

needed=$(ldd "$@")
if echo "$needed" | grep -i -E '^\s+lib(cuda|nvidia|cublas|opencl|vulkan|amdhip|ze_)'; then
  echo "FAILED: a GPU library is linked"
  exit 1
fi

declared=$(sed -n 's/^CLPEAK_API .*\(clpeak_[a-z0-9_]*\)(.*/\1/p' "$header" | sort)
exported=$(nm --dynamic --defined-only "$1" | awk '{ print $3 }' | sort)
if [ -z "$declared" ] || [ "$declared" != "$exported" ]; then
  echo "FAILED: declared or exported, but not both:"
  printf '%s\n' "$declared" "$exported" | sort | uniq -u
  exit 1
fi
