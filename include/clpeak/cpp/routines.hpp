// CLBlast's routines, as jobs for a profile's estimate.
#pragma once

#include <string>
#include <vector>

#include "tuning.hpp"

namespace clpeak {
inline namespace cpp_v1 {

struct Routine {
  std::string name{};
  std::uint32_t level = 0;
  std::string precisions{};
  std::string kernels{};
};

struct Dimensions {
  std::uint64_t n = 0;
  std::uint64_t m = 0;
  std::uint64_t k = 0;
  std::uint64_t batch_count = 0;
};

inline std::vector<Routine> routines() {
  std::vector<Routine> all;
  for (std::size_t index = 0; index < clpeak_routine_count(); ++index) {
    const clpeak_routine& routine = *clpeak_routine_at(index);
    all.push_back({routine.name, routine.level, routine.precisions, routine.kernels});
  }
  return all;
}

inline Job routine_job(const std::string& routine, Precision precision, const Dimensions& size) {
  const clpeak_dimensions record{sizeof(clpeak_dimensions), size.n, size.m, size.k,
                                 size.batch_count};
  clpeak_job job = detail::view_of(Job{});
  detail::check(clpeak_routine_job(nullptr, detail::c_string(routine),
                                   static_cast<clpeak_precision>(precision), &record, &job));
  return {.type = static_cast<DataType>(job.type),
          .operations = job.operations,
          .bytes = job.bytes,
          .launches = job.launches};
}

}  // namespace cpp_v1
}  // namespace clpeak
