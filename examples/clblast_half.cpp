// AXPY and GEMV in half precision through CLBlast, on the first OpenCL device that has it. The host
// has no such arithmetic, so values travel as 16 bits.
#include <clpeak/clblast.h>
#include <clpeak/half.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

namespace {

constexpr size_t n = 256;

cl_device_id device_with_half() {
  std::vector<cl_platform_id> platforms(16);
  cl_uint count = 0;
  clGetPlatformIDs(16, platforms.data(), &count);
  platforms.resize(std::min(count, 16U));
  for (cl_platform_id platform : platforms) {
    cl_device_id device = nullptr;
    std::string extensions(1 << 16, ' ');
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) == CL_SUCCESS &&
        clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, extensions.size(), extensions.data(),
                        nullptr) == CL_SUCCESS &&
        extensions.find("cl_khr_fp16") != std::string::npos) {
      return device;
    }
  }
  return nullptr;
}

cl_mem filled(cl_context context, size_t size, float value) {
  std::vector<cl_half> halves(size, clpeak_float_to_half(value));
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size * sizeof(cl_half), halves.data(),
                        nullptr);
}

bool show(const char* what, CLBlastStatusCode status, cl_command_queue queue, cl_mem vector,
          float expected) {
  std::vector<cl_half> halves(n);
  clEnqueueReadBuffer(queue, vector, CL_TRUE, 0, n * sizeof(cl_half), halves.data(), 0, nullptr,
                      nullptr);
  const float found = clpeak_half_to_float(halves.back());
  std::printf("%s gives %g, and should give %g\n", what, found, expected);
  return status == CLBlastSuccess && found == expected;
}

}  // namespace

int main() {
  cl_device_id device = device_with_half();
  if (device == nullptr) {
    std::puts("No OpenCL device has half precision (cl_khr_fp16).");
    return 0;
  }
  clpeak_context* guide = nullptr;
  clpeak_context_create(nullptr, &guide);
  bool is_right = clpeak_clblast_apply(guide, device, nullptr, nullptr) == CLPEAK_OK;
  std::fputs(is_right ? "" : clpeak_context_error(guide), stderr);
  clpeak_context_destroy(guide);

  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  cl_mem a = filled(context, n * n, 0.25F);
  cl_mem x = filled(context, n, 1.5F);
  cl_mem y = filled(context, n, 1);
  const cl_half two = clpeak_float_to_half(2);
  is_right &= show("AXPY", CLBlastHaxpy(n, two, x, 0, 1, y, 0, 1, &queue, nullptr), queue, y, 4);
  is_right &= show("GEMV",
                   CLBlastHgemv(CLBlastLayoutColMajor, CLBlastTransposeNo, n, n, two, a, 0, n, x, 0,
                                1, clpeak_float_to_half(0), y, 0, 1, &queue, nullptr),
                   queue, y, 192);
  for (cl_mem buffer : {a, x, y}) {
    clReleaseMemObject(buffer);
  }
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return is_right ? 0 : 1;
}
