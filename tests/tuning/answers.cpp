// Prints how wrong some of CLBlast's routines are, after clpeak_clblast_apply on the first device.
// Usage: clpeak_clblast_answers sums|SYRK|GEMM. Only for GEMM does it say which routine it calls.
#include <clpeak/clblast.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/tune/child/queue.hpp"

namespace {

using clpeak::tune::require_success;

class Device {
 public:
  cl_command_queue* queue() { return &handle_; }

  cl_mem filled(size_t count, float value) {
    const std::vector<float> values(count, value);
    cl_mem buffer = buffers_.emplace_back(queue_.allocate(count * sizeof value)).get();
    queue_.write(buffer, std::as_bytes(std::span(values)));
    return buffer;
  }

  std::vector<float> read(cl_mem buffer, size_t count) const {
    std::vector<float> values(count);
    queue_.read(buffer, std::as_writable_bytes(std::span(values)));
    return values;
  }

  void apply(const char* routines) const {
    clpeak_context* context = nullptr;
    require_success(clpeak_context_create(nullptr, &context), "making a context");
    const clpeak_tuning_options options{.struct_size = sizeof options, .routines = routines};
    const int status = clpeak_clblast_apply(context, queue_.device(), nullptr, &options);
    clpeak_context_destroy(context);
    require_success(status, "applying");
  }

 private:
  clpeak::tune::Queue queue_{"opencl:0"};
  cl_command_queue handle_ = queue_.get();
  std::vector<clpeak::tune::Held<cl_mem>> buffers_;
};

// The relative errors of DOT and ASUM.
void print_sums(Device& device) {
  constexpr size_t n = 1 << 22;
  constexpr float third = 1.0F / 3;
  cl_mem x = device.filled(n, third);
  cl_mem sums = device.filled(2, 0);
  require_success(
      CLBlastSdot(n, sums, 0, x, 0, 1, device.filled(n, 1), 0, 1, device.queue(), nullptr), "DOT");
  require_success(CLBlastSasum(n, sums, 1, x, 0, 1, device.queue(), nullptr), "ASUM");
  for (const double sum : device.read(sums, 2)) {
    std::printf("%g\n", std::abs(sum / (double{third} * n) - 1));
  }
}

// The number of wrong entries, of the upper triangle for SYRK.
void print_product(Device& device, bool is_syrk) {
  constexpr size_t n = 200;
  const size_t m = is_syrk ? n : 150;
  constexpr size_t k = 150;
  constexpr auto layout = CLBlastLayoutColMajor;
  constexpr auto plain = CLBlastTransposeNo;
  const char* threshold = "XGEMM_MIN_INDIRECT_SIZE";
  const size_t always = 0;
  cl_device_id id = nullptr;
  clGetCommandQueueInfo(*device.queue(), CL_QUEUE_DEVICE, sizeof(void*), &id, nullptr);
  require_success(
      CLBlastOverrideParameters(id, "GemmRoutine", CLBlastPrecisionSingle, 1, &threshold, &always),
      "steering GEMM to Xgemm");
  cl_mem ones = device.filled(n * k, 1);
  cl_mem c = device.filled(m * n, 0);
  require_success(is_syrk ? CLBlastSsyrk(layout, CLBlastTriangleUpper, plain, n, k, 1, ones, 0, n,
                                         0, c, 0, n, device.queue(), nullptr)
                          : CLBlastSgemm(layout, plain, plain, m, n, k, 1, ones, 0, m, ones, 0, k,
                                         0, c, 0, m, device.queue(), nullptr),
                  "the product");
  const auto right = std::ranges::count(device.read(c, m * n), float{k});
  std::printf("%td\n", static_cast<ptrdiff_t>(is_syrk ? n * (n + 1) / 2 : m * n) - right);
}

// The number of wrong entries, of a batch that starts at an offset.
void print_batch(Device& device) {
  constexpr size_t n = 256;
  constexpr auto plain = CLBlastTransposeNo;
  cl_mem ones = device.filled(2 * n * n, 1);
  cl_mem c = device.filled(3 * n * n, 0);
  require_success(CLBlastSgemmStridedBatched(CLBlastLayoutColMajor, plain, plain, n, n, n, 1, ones,
                                             0, n, n * n, ones, 0, n, n * n, 0, c, n * n, n, n * n,
                                             2, device.queue(), nullptr),
                  "the batch");
  const auto results = device.read(c, 3 * n * n);
  std::printf("%td\n", std::count(results.begin() + n * n, results.end(), 0.0F));
}

}  // namespace

int main(int count, char** words) try {
  const std::string what = count == 2 ? words[1] : throw std::runtime_error("give one argument");
  Device device;
  if (what == "sums") {
    print_sums(device);
    device.apply(nullptr);
    print_sums(device);
  } else {
    device.apply(what == "GEMM" ? "GEMM" : nullptr);
    what == "batch" ? print_batch(device) : print_product(device, what == "SYRK");
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
