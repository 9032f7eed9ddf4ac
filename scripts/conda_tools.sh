# shellcheck shell=bash
# Fills .tools/ from conda-forge. Everything in it is optional, so a failure is only reported.

tools=${root:?}/.tools
conda_build_packages=(glslang spirv-tools libvulkan-headers)

find_conda_client() {
  local client
  if [[ -n ${CLPEAK_CONDA:-} ]]; then
    [[ $CLPEAK_CONDA != none ]] && command -v "$CLPEAK_CONDA"
    return
  fi
  # An initialised shell has the client as a function, which only these variables lead to.
  for client in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    command -v "$client" && return
  done
}

# Usage: need_conda_tools PACKAGE...
need_conda_tools() {
  local package client action=create missing=()
  for package in "$@"; do
    compgen -G "$tools/conda-meta/$package-[0-9]*.json" >/dev/null || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ! client=$(find_conda_client); then
    say "no conda client, so going on with the system's tools, without newer: ${missing[*]}"
    return
  fi
  if [[ -f $tools/conda-meta/history ]]; then
    action=install
  fi
  say "missing from .tools/: ${missing[*]}; installing from conda-forge"
  "$client" "$action" --yes --quiet --prefix "$tools" --override-channels --channel conda-forge \
    "${missing[@]}" </dev/null ||
    say "${client##*/} failed, so going on with the system's tools (CLPEAK_CONDA=none skips it)"
}

has_cuda_toolkit() {
  local ptxas
  ptxas=$(PATH=/usr/local/cuda/bin:$PATH command -v ptxas) || return
  [[ -f $(dirname "$(readlink -f "$ptxas")")/../include/cuda.h ]]
}

need_conda_cuda_tools() {
  local packages=(cuda-nvdisasm cuda-driver-dev cuda-nvml-dev)
  if ! has_cuda_toolkit; then
    packages+=(cuda-nvcc-tools cuda-cudart-dev) # ptxas and cuda.h
  fi
  need_conda_tools "${packages[@]}"
}

# In prefixes of their own, as each brings a C++ library that would hide the system's.
need_conda_vendor_tools() {
  tools=$tools/intel need_conda_tools intel-opencl-rt level-zero
  tools=$tools/rocm need_conda_tools hip-runtime-amd
}

# In several steps, so that a package absent for this platform costs only its own group.
need_conda_test_tools() {
  need_conda_tools "${conda_build_packages[@]}"
  need_conda_tools mesa-lavapipe vulkan-validation-layers
  need_conda_cuda_tools
  need_conda_vendor_tools
}
