// The names that krrishnarraj/clpeak 2.1 gives to the rows that both tools have. Result files use
// them, so that scripts written for either tool read both.
#pragma once

#include <string>
#include <string_view>

#include "core/result.hpp"

namespace clpeak {

struct UpstreamRow {
  std::string category;
  std::string test;
  std::string metric;
  std::string unit;
  double unit_size = 1;  // in base units
};

// A row that upstream lacks gets names in the same style, distinct from every other row's.
// Where upstream has one row for what are several variants here, the test's peak stands for it.
UpstreamRow upstream_row(std::string_view backend, const RowId& row, bool is_peak = false);

std::string upstream_backend(std::string_view backend);

// The part of `upstream_row` for the native CPU. It leaves a row that upstream lacks as it is.
void name_cpu_row(const RowId& row, UpstreamRow& named);

}  // namespace clpeak
