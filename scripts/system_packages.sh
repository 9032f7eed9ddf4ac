# shellcheck shell=bash
# Installs Debian's packages, or on another system lists what to install.

# Group, Debian's package, and a command that shows it is there on any system ("-" if none does).
# The group "ahead" is for the backends whose kernels are compiled ahead: HIP and Level Zero.
system_packages="
build    g++                      c++
build    cmake                    cmake
build    ninja-build              ninja
build    nlohmann-json3-dev       -
build    libfmt-dev               -
build    libutfcpp-dev            -
build    libcli11-dev             -
build    libpugixml-dev           -
build    opencl-c-headers         -
build    libvulkan-dev            -
build    libvulkan-volk-dev       -
build    glslang-tools            -
build    spirv-tools              -
ahead    libze-dev                -
ahead    clang-22                 -
ahead    lld-22                   -
ahead    libze1                   -
loaders  ocl-icd-libopencl1       -
loaders  libvulkan1               -
tuner    libclblast-dev           -
tuner    ocl-icd-opencl-dev       -
quick    doctest-dev              -
quick    pocl-opencl-icd          -
quick    libopenblas0-pthread     -
quick    python3                  python3
quick    python3-venv             -
tests    libbenchmark-dev         -
tests    mesa-vulkan-drivers      -
tests    vulkan-validationlayers  -
tests    libamdhip64-dev          -
tests    llvm-22                  -
tests    intel-opencl-icd         -
tests    libopenblas-dev          -
tests    git                      git
tests    pkgconf                  pkg-config
tests    dpkg-dev                 -
tests    file                     -
tests    clang-14                 -
tests    chromium                 -
tests    fonts-dejavu-core        -
tests    openmpi-bin              -
tests    locales                  -
tests    zsh                      -
tests    groff-base               -
clang    clang                    clang++
clang    libclang-rt-14-dev       -
tests    llvm-14                  -
cross    g++-aarch64-linux-gnu    aarch64-linux-gnu-g++
mingw    g++-mingw-w64-x86-64-posix x86_64-w64-mingw32-g++-posix
wine     wine                     wine
wine     wine64                   -
emulator qemu-user                qemu-x86_64
lint     clang-format-14          clang-format-14
lint     clang-tidy-22            clang-tidy-22
lint     shellcheck               shellcheck
"

# Debian 12 has these in its security suite alone, which a bare system does not list.
security_packages=" clang-22 clang-tidy-22 lld-22 llvm-22 "

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# Prints "package command" for each package in the groups named.
packages_in() {
  local group package probe
  while read -r group package probe; do
    if [[ -n $group && " $* " == *" $group "* ]]; then
      echo "$package $probe"
    fi
  done <<<"$system_packages"
}

# A vendor's loader may stand in for Debian's, and installing that would remove it.
is_installed() {
  local installed=$1 package=$2
  [[ $package == ocl-icd-libopencl1 && $installed == *[\ ,]libopencl1[\ ,]* ]] ||
    [[ $installed == *"installed $package "* ]]
}

# Prints the packages named, less those of the security suite that apt does not know.
obtainable() {
  local package
  for package in "$@"; do
    if [[ $security_packages != *" $package "* ]] || apt-cache show "$package" &>/dev/null; then
      echo "$package"
    fi
  done
}

apt_install() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive) packages
  if ((EUID != 0)); then
    command -v sudo >/dev/null ||
      fail "there is no sudo; as root, run: apt-get install $(obtainable "$@" | xargs)"
    as_root=(sudo "${as_root[@]}")
  fi
  local install=(apt-get install --yes --quiet --no-install-recommends --no-remove
    -o DPkg::Lock::Timeout=120)
  # The package lists may be absent, which a simulation shows, or stale, which a download shows.
  if "${install[@]}" --simulate "$@" &>/dev/null && "${as_root[@]}" "${install[@]}" "$@"; then
    return
  fi
  say "updating the package lists"
  "${as_root[@]}" apt-get update --quiet || say "some package lists could not be updated"
  mapfile -t packages < <(obtainable "$@")
  "${as_root[@]}" "${install[@]}" "${packages[@]}" || fail "could not install: ${packages[*]}"
}

install_on_debian() {
  local installed package missing=()
  installed=$(dpkg-query --show --showformat='[${db:Status-Status} ${Package} ${Provides} ]\n' |
    grep '^\[installed ')
  while read -r package _; do
    is_installed "$installed" "$package" || missing+=("$package")
  done < <(packages_in "$@")
  if [[ -n $(obtainable "${missing[@]}") ]]; then
    say "missing: ${missing[*]}; installing with apt-get"
    apt_install "${missing[@]}" </dev/null
  fi
  if [[ $(obtainable "${missing[@]}" | wc -l) != "${#missing[@]}" ]]; then
    say "going on without clang 22, and so without Level Zero or HIP's ready-made kernels;" \
      "for them, add bookworm-security to apt's sources and run apt-get update"
  fi
}

list_for_another_system() {
  local package probe packages=() missing=()
  while read -r package probe; do
    packages+=("$package")
    if [[ $probe != - ]] && ! command -v "$probe" >/dev/null; then
      missing+=("$probe")
    fi
  done < <(packages_in "$@")
  say "this is not Debian 12; install your system's equivalents of: ${packages[*]}"
  if ((${#missing[@]})); then
    fail "cannot go on without: ${missing[*]}"
  fi
}

# Usage: need_system_packages GROUP...
need_system_packages() {
  if is_debian_12; then
    install_on_debian "$@"
  else
    list_for_another_system "$@"
  fi
}
