// Sets of the quantities that a profile can hold.
#pragma once

#include <string>

#include "error.hpp"

namespace clpeak {
inline namespace cpp_v1 {

enum class Fields : clpeak_fields {
  none = 0,
  fp32 = CLPEAK_FIELD_FP32,
  memory = CLPEAK_FIELD_MEMORY,
  launch = CLPEAK_FIELD_LAUNCH,
  upload = CLPEAK_FIELD_UPLOAD,
  download = CLPEAK_FIELD_DOWNLOAD,
  fp64 = CLPEAK_FIELD_FP64,
  fp16 = CLPEAK_FIELD_FP16,
  bf16 = CLPEAK_FIELD_BF16,
  int32 = CLPEAK_FIELD_INT32,
  int8_dot = CLPEAK_FIELD_INT8_DOT,
  matrix_fp16 = CLPEAK_FIELD_MATRIX_FP16,
  matrix_bf16 = CLPEAK_FIELD_MATRIX_BF16,
  matrix_int8 = CLPEAK_FIELD_MATRIX_INT8,
  defaults = CLPEAK_FIELDS_DEFAULT,
  offload = CLPEAK_FIELDS_OFFLOAD,
  tuning = CLPEAK_FIELDS_TUNING
};

constexpr Fields operator|(Fields left, Fields right) {
  return static_cast<Fields>(static_cast<clpeak_fields>(left) | static_cast<clpeak_fields>(right));
}

constexpr Fields operator&(Fields left, Fields right) {
  return static_cast<Fields>(static_cast<clpeak_fields>(left) & static_cast<clpeak_fields>(right));
}

// From a list with commas, such as "fp32,memory".
inline Fields parse_fields(const std::string& names) {
  clpeak_fields fields = 0;
  detail::check(clpeak_fields_parse(nullptr, detail::c_string(names), &fields));
  return static_cast<Fields>(fields);
}

}  // namespace cpp_v1
}  // namespace clpeak
