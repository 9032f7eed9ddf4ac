#!/bin/sh
# The C++ wrapper names the whole C API, and can share no symbol with the static library.
# Usage: wrapper_names_test.sh INCLUDE_FOLDER STATIC_LIBRARY
set -eu
export LC_ALL=C
headers=$1/clpeak
library=$2

fail() {
  echo "FAILED: $*"
  exit 1
}

# The two headers of inline functions serve C++ as they are.
names=$(grep -ohE --exclude=half.h --exclude=clblast.h 'CLPEAK_[A-Z0-9_]+ = |clpeak_[a-z0-9_]+\(' \
  "$headers"/*.h | tr -d ' =(')
[ -n "$names" ] || fail "the C headers declare nothing"
wrapped=$(sed 's://.*::' "$headers"/cpp/*.hpp | grep -oiE 'clpeak_[a-z0-9_]+')
# A list is read up to its first null, so the wrapper has no use for its size.
missing=$(echo "$names" | grep -vxF "$wrapped" |
  grep -vE '_(list|report|comparison)_size$|_(backend|group|outlier)_count$') || true
[ -z "$missing" ] || fail "the wrapper lacks: $missing"

for header in "$headers"/cpp/*.hpp; do
  outside=$(sed '/^inline namespace cpp_v1 {$/,/^}  .. namespace cpp_v1$/d' "$header" |
    grep -vE '^(//|#|$|namespace clpeak \{$|\}  // namespace clpeak$)') || true
  [ -z "$outside" ] || fail "$header has this outside clpeak::cpp_v1: $outside"
done

symbols=$(nm "$library" 2>/dev/null | grep -E 'cpp_v1|clpeak_context_create') || true
case $symbols in
  *cpp_v1*) fail "the library uses the wrapper's namespace" ;;
  *clpeak_context_create*) ;;
  *) fail "no symbols were read from $library" ;;
esac
