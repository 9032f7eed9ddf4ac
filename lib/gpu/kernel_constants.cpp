#include "gpu/kernel_constants.hpp"

namespace clpeak::gpu {
namespace {

std::vector<Constant> constants(const ArithmeticKernel& kernel) {
  return {{"CHAINS", kernel.chains},
          {"ROUNDS", kernel.rounds},
          {"RECURRENCE", static_cast<uint32_t>(kernel.recurrence)},
          {"SEED_PERIOD", seed_period},
          {"STOPWATCH_WORDS", stopwatch_words}};
}

std::vector<Constant> constants(const StreamKernel& kernel) {
  return {{"OPERATION", static_cast<uint32_t>(kernel.operation)},
          {"ACCESSES", kernel.accesses},
          {"BLOCKED", kernel.walk == Walk::blocked},
          {"SUM_SLOTS", stream_sum_slots}};
}

}  // namespace

std::vector<Constant> constants_of(const KernelSpec& spec) {
  return std::visit([](const auto& kernel) { return constants(kernel); }, spec);
}

}  // namespace clpeak::gpu
