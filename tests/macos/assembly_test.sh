#!/bin/sh
# Apple's assembler has a dialect of its own for macros and comments. Each arithmetic loop must
# still come out with the instructions that it has on Linux.
# Usage: assembly_test.sh CLANG OBJDUMP ROOT
set -eu

clang=$1
objdump=$2
root=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Usage: count_instructions TARGET SOURCE FLAGS
# For each loop, less those that save registers or pad.
count_instructions() {
  # shellcheck disable=SC2086 # several flags
  "$clang" --target="$1" $3 -std=c++20 -O1 -fomit-frame-pointer -ffreestanding -nostdlibinc \
    -I"$root/tests/macos/freestanding" -I"$root/kernels" -I"$root/lib" -c "$2" -o "$work/kernels.o"
  # By address, as Mach-O gives the first function a second name.
  "$objdump" --syms --disassemble --no-show-raw-insn "$work/kernels.o" | awk '
    /^[0-9a-f]+ l .*_loopE/ { gsub(/^_+|_loopE.*/, "", $NF); loops[$1] = $NF; next }
    />:$/ { loop = loops[$1]; next }
    loop != "" && NF > 1 && $2 !~ /^(push|pop|nop|stp|ldp)/ {
      sub(/\..*/, "", $2)
      print loop, $2
    }' | sort | uniq -c
}

# Usage: compare ARCHITECTURE FLAGS
compare() {
  for source in "$root/kernels/cpu/$1"/*.cpp; do
    count_instructions "$1-linux-gnu" "$source" "$2" >"$work/linux"
    count_instructions "$1-apple-macos" "$source" "$2" >"$work/macos"
    echo "$source: $(wc -l <"$work/macos") counts"
    [ -s "$work/macos" ]
    diff "$work/linux" "$work/macos"
  done
}

compare aarch64 -march=armv8.6-a+sve+fp16+fp16fml
compare x86_64 "-mavx512f -mfma"
