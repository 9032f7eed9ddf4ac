# shellcheck shell=bash
# Runs the CPU backend on processors that this machine lacks, under qemu.

# Usage: run_emulated PRESET [ctest's arguments]
run_emulated() {
  local preset=$1
  shift
  {
    configure "$preset"
    build "$preset" --target clpeak_cli clpeak_cpu_answers clpeak_whole_run \
      clpeak_export_cpu_kernels
  } >&2
  (cd "${root:?}" && ctest --preset "$preset" --parallel "${parallel_jobs:?}" -C emulated "$@")
}

cross() {
  (($# == 0)) || refuse "cross takes no arguments"
  [[ $(uname -m) == x86_64 ]] || fail "cross needs an x86-64 host"
  {
    need_system_packages build tests cross emulator
    need_conda_tools "${conda_build_packages[@]:?}"
    need_conda_tools qemu-execve-aarch64
  } >&2
  run_emulated aarch64 --label-regex 'emulated|audit'
  run_emulated release --label-regex emulated
}
