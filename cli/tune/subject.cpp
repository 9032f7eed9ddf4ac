#include "subject.hpp"

#include <algorithm>

#include "cli/shape_flags.hpp"
#include "cli/stop.hpp"
#include "common/quantity.hpp"

namespace clpeak::tune {
namespace {

Routine routine_called(const std::string& name) {
  const std::vector<Routine> all = routines();
  return *std::ranges::find(all, name, &Routine::name);
}

uint64_t element_bytes(Precision precision) {
  return parts_per_element(precision) * bytes_per_part(precision);
}

// In one buffer. CLBlast counts them in an int.
uint64_t most_elements(const Profile& profile, Precision precision) {
  return std::min<uint64_t>(profile.device.max_allocation_bytes / element_bytes(precision),
                            INT32_MAX / 4);
}

// The largest power of two at which a call is still brief, and its matrices fit with ease.
uint64_t side_for(const Profile& profile, uint32_t level, Precision precision) {
  using namespace std::chrono_literals;
  Problem problem =
      level == 3 ? Problem{"GEMM", precision, 4096} : Problem{"GEMV", precision, 8192};
  const Device& device = profile.device;
  const uint64_t room = std::min(device.max_allocation_bytes, device.memory_bytes / 16);
  while (problem.n > smallest_side &&
         (least_time(profile, problem).value_or(1s) > (level == 3 ? 32ms : 4ms) ||
          problem.n * problem.n * element_bytes(precision) > room)) {
    problem.n /= 2;
  }
  return problem.n;
}

}  // namespace

Settings Subject::steered(Settings settings) const {
  if (!recipe.steering_kernel.empty()) {
    settings[recipe.steering_kernel] = {{recipe.steering_parameter, recipe.steering_value}};
  }
  return settings;
}

std::optional<Subject> routine_subject(const Profile& profile, const Routine& routine,
                                       const Sizing& sizing) {
  const auto& [precision, size, is_exact] = sizing;
  if (routine.precisions.find(to_string(precision)) == std::string::npos) {
    return std::nullopt;
  }
  const std::string& name = routine.name;
  const bool makes_patches = name == "IM2COL";
  const bool is_batched = name.ends_with("BATCHED") || makes_patches;
  Problem problem{name, precision, size, 0, is_batched ? 16U : 1U};
  if (!is_exact || size == 0) {
    const uint64_t side = size != 0 ? size : side_for(profile, routine.level, precision);
    const uint64_t divisor = makes_patches ? 16 : is_batched ? 4 : 1;
    const uint64_t each = std::max<uint64_t>(side / divisor, 1);
    problem.n = routine.level == 1 ? each * each : each;
  }
  if (makes_patches || name.ends_with("BMV")) {
    problem.k = std::min<uint64_t>(makes_patches ? 3 : 64, problem.n);
  }
  const double elements = static_cast<double>(problem.n) * static_cast<double>(problem.batches) *
                          static_cast<double>(routine.level == 1 ? 1 : problem.n) *
                          (makes_patches ? 9 : 1);
  const uint64_t most = most_elements(profile, precision);
  if (elements > static_cast<double>(most)) {
    throw cli::Stop(cli::bad_input, name + " at n = " + std::to_string(problem.n) + " needs " +
                                        with_places(elements, 0) + " elements in one buffer, and " +
                                        std::to_string(most) + " fit; choose a smaller --size");
  }
  return Subject{name, problem};
}

std::optional<Subject> kernel_subject(const Profile& profile, const std::string& kernel,
                                      const Sizing& sizing) {
  const Recipe recipe = kernel_recipe(kernel, sizing.precision);
  const auto whole = routine_subject(profile, routine_called(recipe.routine), sizing);
  if (!whole) {
    return std::nullopt;
  }
  Problem problem = whole->problem;
  if (!sizing.is_exact || sizing.size == 0) {
    problem.n = std::max(problem.n / recipe.size_divisor, std::min(problem.n, smallest_side));
  }
  problem.transposed = recipe.transposed;
  problem.offset = recipe.offset;
  return Subject{kernel, problem, recipe};
}

Subject shape_subject(const Profile& profile, const GemmShape& shape, Precision precision) {
  const Problem problem = problem_of(shape, precision);
  const uint64_t largest =
      std::max({problem.m * problem.k, problem.k * problem.n, problem.m * problem.n});
  const uint64_t most = most_elements(profile, precision);
  if (largest > most / problem.batches) {
    throw cli::Stop(cli::bad_input, "the shape " + cli::name_of(shape) +
                                        " needs more elements in one buffer than the " +
                                        std::to_string(most) + " that fit");
  }
  return {cli::name_of(shape), problem};
}

Job job_of(const Problem& problem) {
  if (problem.routine == shaped_gemm) {
    return routine_job("GEMMSTRIDEDBATCHED", problem.precision,
                       {problem.n, problem.m, problem.k, problem.batches});
  }
  return routine_job(problem.routine, problem.precision,
                     {.n = problem.n, .k = problem.k, .batch_count = problem.batches});
}

std::optional<Seconds> least_time(const Profile& profile, const Problem& problem) try {
  return profile.estimate(job_of(problem)).time;
} catch (const Error&) {
  return std::nullopt;
}

std::pair<double, Unit> rate_of(const Problem& problem, double seconds) {
  if (problem.routine == shaped_gemm || routine_called(problem.routine).level == 3) {
    return {job_of(problem).operations / seconds, Unit::flops};
  }
  return {job_of(problem).bytes / seconds, Unit::bytes_per_second};
}

}  // namespace clpeak::tune
