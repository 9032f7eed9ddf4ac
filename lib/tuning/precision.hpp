#pragma once

#include <clpeak/clpeak.h>

#include <span>
#include <string_view>
#include <vector>

namespace clpeak::tuning {

struct Precision {
  clpeak_precision code;
  const char* letter;
  const char* name;       // as in CLBlast's source
  clpeak_data_type type;  // of each part
  uint32_t bytes;
  bool is_complex;
};

std::span<const Precision> precisions();

// These throw a CallError that lists the choices.
const Precision& precision_of(clpeak_precision code);
// A letter or CLBlast's number.
const Precision& precision_named(std::string_view word);
// A list with commas; an empty one, or "all", selects all.
std::vector<const Precision*> select_precisions(std::string_view list);

}  // namespace clpeak::tuning
