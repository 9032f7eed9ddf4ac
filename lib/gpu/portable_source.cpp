#include "gpu/portable_source.hpp"

#include <set>

#include "gpu/embedded.hpp"
#include "gpu/kernel_constants.hpp"

namespace clpeak::gpu {
namespace {

std::string file(const char* name) {
  return formatted("#line 1 \"{}\"\n{}", name, embedded_file(name));
}

struct BodyWriter {
  std::string prelude(uint32_t lanes) const {
    return define("LANES", lanes) + file(language.prelude) + file("words.cl");
  }

  std::string operator()(const ArithmeticKernel& kernel) const {
    return define(formatted("TYPE_{}", name_of(type_in_registers(kernel))), 1) +
           define("ROUTE_PTX", kernel.route == Route::inline_ptx) + prelude(kernel.lanes) +
           file("arithmetic_types.cl") + file("arithmetic.cl");
  }
  std::string operator()(const MatrixKernel& kernel) const {
    return define(formatted("A_IS_{}", name_of(kernel.a)), 1) +
           define(formatted("C_IS_{}", name_of(kernel.accumulator)), 1) +
           define("SPARSE", kernel.sparse) + define("TEAM", kernel.team) + prelude(1) +
           file(language.matrix_engine) + file("matrix.cl");
  }
  std::string operator()(const CachedReadKernel& kernel) const {
    return prelude(kernel.lanes) + file("cached_read.cl");
  }
  std::string operator()(const ChaseKernel& /*kernel*/) const {
    return prelude(1) + file("chase.cl");
  }
  std::string operator()(const StreamKernel& kernel) const {
    return prelude(kernel.lanes) + file("stream.cl");
  }
  std::string operator()(const ImageKernel& /*kernel*/) const {
    return prelude(4) + file("image.cl");
  }

  const Language& language;
};

std::string without_macros_left(const std::string& source) {
  std::string text = source;
  for (const std::string& line : split(source, '\n')) {
    // Those that start with an underscore may be the compiler's own.
    if (constexpr std::string_view start = "#define ";
        line.starts_with(start) && line[start.size()] != '_') {
      text += formatted(
          "#undef {}\n",
          line.substr(start.size(), line.find_first_of(" (", start.size()) - start.size()));
    }
  }
  return text;
}

std::string_view word_before(std::string_view line, char mark) {
  const std::string_view start = line.substr(0, line.find(mark));
  return start.substr(start.rfind(' ') + 1);
}

}  // namespace

std::string portable_source(const KernelSpec& spec, const Language& language) {
  std::string text = define("KERNEL_NAME", name_of(spec)) + language.switches;
  for (const Constant& constant : constants_of(spec)) {
    // A value that an int cannot hold would otherwise be a long.
    text += define(constant.name,
                   formatted("{}{}", constant.value, constant.value > INT32_MAX ? "u" : ""));
  }
  return text + std::visit(BodyWriter{language}, spec);
}

std::string self_contained(const KernelSpec& spec, const std::string& source) {
  return without_macros_left(formatted("namespace of_{} {{\n{}}}\n", name_of(spec), source));
}

std::string self_contained_c(const KernelSpec& spec, const std::string& source) {
  std::set<std::string_view> names;
  const std::vector<std::string> lines = split(source, '\n');
  for (const std::string& line : lines) {
    if (line.starts_with("FUNCTION ")) {
      names.insert(word_before(line, '('));
    } else if ((line.starts_with("typedef ") || line.starts_with("} ")) && line.ends_with(';')) {
      names.insert(word_before(line, ';'));
    }
  }
  std::string text;
  for (const std::string_view name : names) {
    text += define(name, formatted("{}_of_{}", name, name_of(spec)));
  }
  return without_macros_left(text + source);
}

}  // namespace clpeak::gpu
