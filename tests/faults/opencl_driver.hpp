// An OpenCL driver for tests. It hands out PoCL's own objects, after putting its functions into the
// table that all of them dispatch through.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>

#include <cstring>
#include <string>

#include "faults/fault.hpp"

namespace clpeak::fault {

// The table as it was.
extern cl_icd_dispatch pocl;

void falsify_queries(cl_icd_dispatch& table);
void falsify_work(cl_icd_dispatch& table);

// What the device says and then insists on; 0 for PoCL's own.

size_t group_limit(cl_kernel kernel);

std::string name_of(cl_kernel kernel);

// The last three arguments of every query.
struct Reply {
  size_t room;
  void* value;
  size_t* size;

  cl_int bytes(const void* from, size_t count) const {
    if (size != nullptr) {
      *size = count;
    }
    if (value != nullptr && room >= count) {
      std::memcpy(value, from, count);
    }
    return value == nullptr || room >= count ? CL_SUCCESS : CL_INVALID_VALUE;
  }
  cl_int text(const std::string& text) const { return bytes(text.c_str(), text.size() + 1); }
  template <class Value>
  cl_int with(const Value& given) const {
    return bytes(&given, sizeof given);
  }
};

}  // namespace clpeak::fault
