// This process's place in a job that mpirun, srun or their like started.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace clpeak::cli {

struct Rank {
  uint32_t in_job = 0;
  std::optional<uint32_t> on_host;
};

// Without a launcher, rank 0 with no place on the host.
Rank launcher_rank();

// With the host for %h, the rank for %r and % for %%. Any other % stays.
std::string expand_file_name(const std::string& name);

}  // namespace clpeak::cli
