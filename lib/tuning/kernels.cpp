#include "tuning/kernels.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"
#include "tuning/clblast_kernels/copies.hpp"
#include "tuning/clblast_kernels/products.hpp"
#include "tuning/clblast_kernels/solves.hpp"
#include "tuning/clblast_kernels/vectors.hpp"
#include "tuning/selection.hpp"

namespace clpeak::tuning {

std::span<const Kernel> kernels() {
  static constexpr std::array table{
      clblast::xaxpy,          clblast::xdot,         clblast::xgemv,       clblast::xgemv_fast,
      clblast::xgemv_fast_rot, clblast::xger,         clblast::copy,        clblast::pad,
      clblast::transpose,      clblast::padtranspose, clblast::xgemm,       clblast::xgemm_direct,
      clblast::gemm_routine,   clblast::invert,       clblast::trsv_routine};
  return table;
}

bool Kernel::is_switch(std::string_view parameter) const {
  return std::ranges::count(split(switches, ' '), parameter) > 0;
}

std::vector<TunerRun> runs_of(const Kernel& kernel) {
  const TunerFiles& files = kernel.files;
  const std::vector<std::string> functions = split(files.functions, ' ');
  std::vector<TunerRun> runs;
  for (size_t run = 0; run < functions.size(); ++run) {
    runs.push_back({files.is_numbered ? formatted("{}_{}", files.family, run + 1) : files.family,
                    functions[run],
                    functions.size() > 1 ? split(kernel.parameters, ' ')[run] : ""});
  }
  return runs;
}

const Kernel* find_kernel(std::string_view name) {
  const auto found = std::ranges::find(
      kernels(), lower_case(name), [](const Kernel& kernel) { return lower_case(kernel.name); });
  return found == kernels().end() ? nullptr : &*found;
}

const Kernel& kernel_named(std::string_view name) {
  return row_named(kernels(), "kernel", name);
}

std::vector<const Kernel*> select_kernels(std::string_view list) {
  return select_from(kernels(), list, kernel_named);
}

Parameters checked_parameters(const Kernel& kernel, const NamedValues& values) {
  const std::vector<std::string> names = split(kernel.parameters, ' ');
  Parameters set;
  for (const auto& [name, value] : values) {
    if (std::ranges::count(names, name) == 0) {
      refuse_argument(formatted("{} has no parameter {}", kernel.name, in_quotes(name)));
    }
    if (value > largest_parameter) {
      refuse_argument(formatted("{} needs a whole number up to {}", name, largest_parameter));
    }
    if (!set.emplace(name, value).second) {
      refuse_argument(formatted("{} is given twice", name));
    }
  }
  for (const std::string& name : names) {
    if (!set.contains(name)) {
      refuse_argument(formatted("{}'s parameter {} is missing", kernel.name, name));
    }
  }
  return set;
}

Parameters parse_parameters(const Kernel& kernel, std::string_view text) {
  NamedValues values;
  for (const std::string& word : split(text, ' ')) {
    const std::string name = word.substr(0, word.find('='));
    const auto value = parse_unsigned(word.substr(std::min(name.size() + 1, word.size())));
    values.emplace_back(name, value.value_or(UINT64_MAX));  // which is then refused
  }
  return checked_parameters(kernel, values);
}

Parameters set_of(std::string_view names, const Design& values) {
  Parameters set;
  for (const std::string& name : split(names, ' ')) {
    set.emplace(name, values.at(set.size()));
  }
  return set;
}

}  // namespace clpeak::tuning
