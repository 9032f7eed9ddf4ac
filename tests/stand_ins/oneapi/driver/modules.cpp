// The stand-in driver's modules and kernels.
#include <atomic>
#include <cstring>

#include "driver.hpp"

struct _ze_module_handle_t : stand_in::Child {
  using Child::Child;
  ~_ze_module_handle_t() { clReleaseProgram(program); }

  cl_program program = nullptr;  // null if it calls a function that the device lacks
  uint32_t subgroup = 0;
};

struct _ze_module_build_log_handle_t {
  std::string text;
};

namespace stand_in {
namespace {

struct Needs {
  uint32_t version = 0;
  uint32_t subgroup = 0;
  bool fp64 = false;
  bool dp4a = false;
};

Needs needs_of(std::string_view spirv) {
  constexpr uint32_t execution_mode = 16;
  constexpr uint32_t capability = 17;
  constexpr uint32_t subgroup_size = 35;
  constexpr uint32_t float64 = 10;
  constexpr uint32_t dot_product = 6019;
  std::vector<uint32_t> words(spirv.size() / 4);
  std::memcpy(words.data(), spirv.data(), 4 * words.size());
  Needs needs{words.at(1)};
  for (size_t at = 5; at < words.size(); at += std::max(words[at] >> 16, 1U)) {
    const uint32_t opcode = words[at] & 0xffff;
    if (opcode == execution_mode && words.at(at + 2) == subgroup_size) {
      needs.subgroup = words.at(at + 3);
    } else if (opcode == capability) {
      needs.fp64 |= words.at(at + 1) == float64;
      needs.dp4a |= words.at(at + 1) == dot_product;
    }
  }
  return needs;
}

ze_result_t create_module(ze_context_handle_t context, ze_device_handle_t device,
                          const ze_module_desc_t* input, ze_module_handle_t* module,
                          ze_module_build_log_handle_t* log) {
  const std::string_view spirv(reinterpret_cast<const char*>(input->pInputModule),
                               input->inputSize);
  const auto calls = [&](const char* name) { return spirv.find(name) != std::string_view::npos; };
  const Model& model = device->model;
  const Needs needs = needs_of(spirv);
  require(input->format == ZE_MODULE_FORMAT_IL_SPIRV && needs.version <= 0x10200,
          "a module is not SPIR-V 1.2");
  require((model.fp64 || !needs.fp64) && (model.dp4a || !needs.dp4a),
          "a module needs what the device does not report");
  require(!calls("_matrix_mad_") || (model.dpas && needs.subgroup == model.narrowest_subgroup),
          "a matrix function is called without XMX, or at another sub-group size");
  const bool links = model.tf32 || !calls("_tf32_matrix_mad_");
  static std::atomic<int> building = 0;
  require(++building == 1 || variable("ZE_ENABLE_HANDLE_LIFETIME").empty(),
          "modules are built side by side under a layer that tracks handles without a lock");
  cl_program program = links ? compile(spirv) : nullptr;
  --building;
  const bool fails = links && program == nullptr;
  if (log != nullptr) {
    *log = new _ze_module_build_log_handle_t{fails ? "the runtime refuses the SPIR-V" : ""};
  }
  if (fails) {
    return ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;
  }
  *module = new _ze_module_handle_t(context);
  (*module)->program = program;
  (*module)->subgroup = needs.subgroup;
  return ZE_RESULT_SUCCESS;
}

ze_result_t create_kernel(ze_module_handle_t module, const ze_kernel_desc_t* wanted,
                          ze_kernel_handle_t* kernel) {
  if (module->program == nullptr) {
    return ZE_RESULT_ERROR_INVALID_MODULE_UNLINKED;
  }
  cl_kernel made = clCreateKernel(module->program, wanted->pKernelName, nullptr);
  if (made == nullptr) {
    return ZE_RESULT_ERROR_INVALID_KERNEL_NAME;
  }
  cl_uint arguments = 0;
  clGetKernelInfo(made, CL_KERNEL_NUM_ARGS, sizeof arguments, &arguments, nullptr);
  *kernel = new _ze_kernel_handle_t(module->context);
  (*kernel)->kernel = made;
  (*kernel)->name = wanted->pKernelName;
  (*kernel)->subgroup = module->subgroup;
  (*kernel)->arguments.resize(arguments);
  return ZE_RESULT_SUCCESS;
}

// The library's scalars all have four bytes, so the rest are addresses or images.
ze_result_t set_argument(ze_kernel_handle_t kernel, uint32_t index, size_t size,
                         const void* value) {
  if (index >= kernel->arguments.size()) {
    return ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX;
  }
  if (size == sizeof(uint32_t)) {
    kernel->arguments[index] = [=, word = *static_cast<const uint32_t*>(value)] {
      return clSetKernelArg(kernel->kernel, index, size, &word);
    };
    return ZE_RESULT_SUCCESS;
  }
  require(size == sizeof(void*), "an argument has the wrong size");
  kernel->arguments[index] = [=, address = *static_cast<void* const*>(value)] {
    return is_allocated(kernel->context, address, 1)
               ? clSetKernelArgSVMPointer(kernel->kernel, index, address)
               : clSetKernelArg(kernel->kernel, index, sizeof(cl_mem),
                                &static_cast<ze_image_handle_t>(address)->memory);
  };
  return ZE_RESULT_SUCCESS;
}

// As with many registers, matrix kernels take a smaller group than the device does.
uint32_t group_limit(ze_kernel_handle_t kernel) {
  return kernel->subgroup != 0 ? 64 : 1024;
}

}  // namespace

void fill(ze_module_dditable_t& table) {
  table.pfnCreate = create_module;
  table.pfnDestroy = destroy;
}

void fill(ze_module_build_log_dditable_t& table) {
  table.pfnDestroy = destroy;
  table.pfnGetString = [](ze_module_build_log_handle_t log, size_t* size, char* text) {
    if (text != nullptr) {
      std::snprintf(text, *size, "%s", log->text.c_str());
    }
    *size = log->text.size() + 1;
    return ZE_RESULT_SUCCESS;
  };
}

void fill(ze_kernel_dditable_t& table) {
  table.pfnCreate = create_kernel;
  table.pfnDestroy = destroy;
  table.pfnSetArgumentValue = set_argument;
  table.pfnGetProperties = [](ze_kernel_handle_t kernel, ze_kernel_properties_t* asked) {
    asked->requiredSubgroupSize = kernel->subgroup;
    asked->maxSubgroupSize = kernel->subgroup != 0 ? kernel->subgroup : 32;
    asked->maxNumSubgroups = group_limit(kernel) / asked->maxSubgroupSize;
    return ZE_RESULT_SUCCESS;
  };
  table.pfnSetGroupSize = [](ze_kernel_handle_t kernel, uint32_t x, uint32_t y, uint32_t z) {
    kernel->group_size = x;
    return x > 0 && x <= group_limit(kernel) && y == 1 && z == 1
               ? ZE_RESULT_SUCCESS
               : ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION;
  };
}

}  // namespace stand_in
