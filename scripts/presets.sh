# shellcheck shell=bash
# Configures and builds through CMakePresets.json.

# CMake refuses a cache made by another generator or for another folder.
drop_foreign_cache() {
  local folder=$1 source_folder=$2
  local cache=$folder/CMakeCache.txt
  [[ -f $cache ]] || return 0
  if ! grep -qxF 'CMAKE_GENERATOR:INTERNAL=Ninja' "$cache" ||
    [[ ! $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$cache") -ef $source_folder ]]; then
    say "${folder##*/}/ was made by another generator or elsewhere; configuring it afresh"
    rm -rf "$cache" "$folder/CMakeFiles" "$folder/Makefile"
  fi
}

# Always run: it is quick, and finds what was installed since the last time.
configure() {
  local preset=$1 folder=${root:?}/build launchers=()
  if [[ $preset != release ]]; then
    folder+=-$preset
  fi
  if command -v ccache >/dev/null; then
    launchers=("CMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER-ccache}"
      "CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}")
  fi
  drop_foreign_cache "$folder" "$root"
  env "${launchers[@]}" cmake -S "$root" --preset "$preset"
}

# Usage: build PRESET [arguments of cmake --build]
build() {
  # Without these, ccache passes over whatever uses a precompiled header.
  local -x CCACHE_SLOPPINESS=${CCACHE_SLOPPINESS-pch_defines,time_macros}
  (cd "$root" && cmake --build --parallel "${parallel_jobs:?}" --preset "$@")
}
