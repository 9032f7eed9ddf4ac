// Takes the OpenCL loader's place, and makes Intel's runtime for the CPU pose as an Intel GPU. All
// other functions are found in that runtime, which this library links.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <dlfcn.h>

#include <cstring>

#include "models.hpp"

namespace {

template <class Function>
Function* real(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

cl_int give(const void* known, size_t bytes, size_t room, void* value, size_t* size) {
  if (size != nullptr) {
    *size = bytes;
  }
  if (value != nullptr && room >= bytes) {
    std::memcpy(value, known, bytes);
  }
  return value == nullptr || room >= bytes ? CL_SUCCESS : CL_INVALID_VALUE;
}

// Every model lists the matrix extension, as a driver that emulates it may.
std::string extensions_of(const stand_in::Model& model) {
  return std::string(
             "cl_khr_fp16 cl_khr_integer_dot_product cl_intel_required_subgroup_size "
             "cl_intel_device_attribute_query cl_intel_subgroup_matrix_multiply_accumulate") +
         (model.tf32 ? " cl_intel_subgroup_matrix_multiply_accumulate_tf32" : "");
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size) {
  const stand_in::Model model = stand_in::chosen_models().at(0);
  const auto answer = [&](const auto& known) {
    return give(&known, sizeof known, room, value, size);
  };
  switch (what) {
    case CL_DEVICE_TYPE:
      return answer(cl_device_type{CL_DEVICE_TYPE_GPU});
    case CL_DEVICE_VENDOR_ID:
      return answer(cl_uint{0x8086});
    case CL_DEVICE_MAX_COMPUTE_UNITS:
      return answer(cl_uint{2});
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
      return answer(size_t{64});
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
      return answer(cl_uint{1});
    case CL_DEVICE_SUB_GROUP_SIZES_INTEL:
      return answer(std::array<size_t, 2>{32, model.narrowest_subgroup});
    case CL_DEVICE_FEATURE_CAPABILITIES_INTEL:
      return answer(cl_bitfield((model.dp4a ? CL_DEVICE_FEATURE_FLAG_DP4A_INTEL : 0) |
                                (model.dpas ? CL_DEVICE_FEATURE_FLAG_DPAS_INTEL : 0)));
    case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR:
      return answer(cl_device_integer_dot_product_acceleration_properties_khr{model.dp4a});
    case CL_DEVICE_EXTENSIONS: {
      const std::string names = extensions_of(model);
      return give(names.c_str(), names.size() + 1, room, value, size);
    }
    default:
      return real(clGetDeviceInfo, __func__)(device, what, room, value, size);
  }
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** sources,
                                     const size_t* lengths, cl_int* status) {
  stand_in::require(count == 1 && lengths == nullptr, "a program is not one string");
  std::string source = sources[0];
  if (source.find("_matrix_mad_") != std::string::npos) {
    const stand_in::Model model = stand_in::chosen_models().at(0);
    const std::string team = "#define TEAM " + std::to_string(model.narrowest_subgroup) + '\n';
    stand_in::require(model.dpas && source.find(team) != std::string::npos,
                      "a matrix function is called without XMX, or at another sub-group size");
    source.insert(0, stand_in::contents(CLPEAK_XMX_EMULATION));
  }
  const char* text = source.c_str();
  return real(clCreateProgramWithSource, __func__)(context, 1, &text, nullptr, status);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
