#include "runtime.hpp"

#include <unistd.h>

#include <filesystem>

#include "models.hpp"

namespace stand_in {
namespace {

Runtime start() {
  Runtime started;
  cl_platform_id platform = nullptr;
  require(
      clGetPlatformIDs(1, &platform, nullptr) == CL_SUCCESS &&
          clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &started.device, nullptr) == CL_SUCCESS,
      "Intel's OpenCL runtime lists no CPU");
  started.context = clCreateContext(nullptr, 1, &started.device, nullptr, nullptr, nullptr);
  started.queue =
      clCreateCommandQueueWithProperties(started.context, started.device, nullptr, nullptr);
  require(started.queue != nullptr, "Intel's OpenCL runtime does not start");
  return started;
}

bool compiles(cl_program program, const char* options) {
  return clCompileProgram(program, 0, nullptr, options, 0, nullptr, nullptr, nullptr, nullptr) ==
         CL_SUCCESS;
}

cl_program built_or_null(cl_program program) {
  if (program != nullptr &&
      clBuildProgram(program, 0, nullptr, "", nullptr, nullptr) != CL_SUCCESS) {
    clReleaseProgram(program);
    return nullptr;
  }
  return program;
}

cl_program linked_with(cl_program program, const std::string& emulation) {
  static cl_program functions = [&] {
    const char* text = emulation.c_str();
    cl_program made = clCreateProgramWithSource(runtime().context, 1, &text, nullptr, nullptr);
    require(compiles(made, "-cl-std=CL3.0"), "xmx.cl does not compile");
    return made;
  }();
  const std::array parts{program, functions};
  cl_int status = CL_COMPILE_PROGRAM_FAILURE;
  cl_program linked = compiles(program, "") ? clLinkProgram(runtime().context, 0, nullptr, "", 2,
                                                            parts.data(), nullptr, nullptr, &status)
                                            : nullptr;
  clReleaseProgram(program);
  return status == CL_SUCCESS ? linked : nullptr;
}

cl_program from_binary(const std::string& binary) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const size_t size = binary.size();
  return built_or_null(clCreateProgramWithBinary(runtime().context, 1, &runtime().device, &size,
                                                 &bytes, nullptr, nullptr));
}

void save_binary(cl_program program, const std::string& file) {
  size_t size = 0;
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  std::string binary(size, '\0');
  char* bytes = binary.data();
  clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr);
  const std::string partial = file + '.' + std::to_string(getpid());
  std::ofstream(partial, std::ios::binary) << binary;
  std::error_code only_slower;
  std::filesystem::rename(partial, file, only_slower);
}

}  // namespace

const Runtime& runtime() {
  static const Runtime started = start();
  return started;
}

cl_program compile(std::string_view spirv) {
  const bool multiplies = spirv.find("_matrix_mad_") != std::string_view::npos;
  const std::string emulation = multiplies ? contents(CLPEAK_XMX_EMULATION) : "";
  const std::string cache = variable("XDG_CACHE_HOME");
  const std::string file =
      cache + "/oneapi-" + std::to_string(std::hash<std::string>()(std::string(spirv) + emulation));
  if (cl_program known = cache.empty() ? nullptr : from_binary(contents(file))) {
    return known;
  }
  cl_program program =
      clCreateProgramWithIL(runtime().context, spirv.data(), spirv.size(), nullptr);
  program = multiplies ? linked_with(program, emulation) : built_or_null(program);
  if (program != nullptr && !cache.empty()) {
    save_binary(program, file);
  }
  return program;
}

}  // namespace stand_in
