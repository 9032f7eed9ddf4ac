#!/bin/sh
# Runs a link command of MinGW-w64's GCC with LLVM's linker, which takes a fifth of a second over
# our unoptimised objects where GNU's takes half a minute. Debian's GCC ignores -fuse-ld, so clang
# drives the linker, with GCC's own libraries.
libraries=$(dirname "$("$1" -print-libgcc-file-name)")
shift
exec clang++-22 --target=x86_64-w64-mingw32 -fuse-ld=lld -pthread -L"$libraries" \
  -Wno-unused-command-line-argument "$@"
