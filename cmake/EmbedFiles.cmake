# Script: writes OUTPUT, a source file that defines gpu::FUNCTION for the files that LIST names, one
# a line.

file(STRINGS ${LIST} paths)
set(arrays "")
set(lookups "")
set(index 0)
foreach(path IN LISTS paths)
  get_filename_component(name "${path}" NAME)
  file(SIZE "${path}" size)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND arrays "alignas(4) constexpr char file_${index}[] = \"${bytes}\";\n")
  string(APPEND lookups "  if (name == \"${name}\") return {file_${index}, ${size}};\n")
  math(EXPR index "${index} + 1")
endforeach()

file(WRITE ${OUTPUT} "#include \"gpu/embedded.hpp\"
namespace clpeak::gpu {
${arrays}
std::string_view ${FUNCTION}([[maybe_unused]] std::string_view name) {
${lookups}  return {};
}
}  // namespace clpeak::gpu
")
