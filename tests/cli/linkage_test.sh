#!/bin/sh
# No binary needs a GPU driver or loader to start.
# Usage: linkage_test.sh BINARY...
set -eu

needed=$(ldd "$@")
if echo "$needed" | grep -i -E '^\s+lib(cuda|nvidia|cublas|opencl|vulkan|amdhip|ze_)'; then
  echo "FAILED: a GPU library is linked"
  exit 1
fi
