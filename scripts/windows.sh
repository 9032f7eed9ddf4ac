# shellcheck shell=bash
# Cross-builds for Windows and runs the tests under Wine.

# Usage: run_under_wine [ctest's arguments]
# In a subshell, with a prefix and so a server of its own, which leave with it.
run_under_wine() (
  cd "${root:?}" || exit
  WINEPREFIX=$(mktemp -d)
  # No display, none of the host's GPU drivers, and no offer to download anything.
  export WINEPREFIX WINEDEBUG=-all LC_ALL=C.UTF-8
  export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,opencl,vulkan-1,winevulkan='
  unset DISPLAY WAYLAND_DISPLAY
  trap 'wineserver --kill; wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
  # Started by a test, Wine's services would hold its output open.
  local log=build-windows/wineboot.log
  { wineserver --persistent && wineboot --init; } </dev/null &>"$log" ||
    fail "Wine did not start; see $log"
  ctest --preset windows "$@" </dev/null
)

# Usage: windows [ctest's arguments]
windows() {
  [[ $(uname -m) == x86_64 ]] || fail "windows needs an x86-64 host"
  {
    need_system_packages build tests mingw wine
    need_conda_tools "${conda_build_packages[@]:?}"
    configure windows
    build windows
  } >&2
  run_under_wine "$@"
}
