#include "launcher.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "session.hpp"

namespace clpeak::cli {
namespace {

struct Launcher {
  const char* rank;
  const char* local_rank;
};

// Slurm's come last: what mpirun starts inside a batch job inherits that job's own.
constexpr std::array launchers{
    Launcher{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_LOCAL_RANK"},
    Launcher{"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_LOCAL_RANK"},
    Launcher{"PMI_RANK", "MPI_LOCALRANKID"},
    Launcher{"SLURM_PROCID", "SLURM_LOCALID"},
};

uint32_t number_in(const char* name) {
  const std::string text = variable(name);
  uint32_t number = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  if (parsed.ec != std::errc{} || parsed.ptr != text.data() + text.size()) {
    throw Stop(bad_input, std::string(name) + " is '" + text + "', not a rank");
  }
  return number;
}

std::string host_for_a_file_name() {
  std::string name = host_name();
  std::ranges::replace(name, '/', '_');
  return name;
}

}  // namespace

Rank launcher_rank() {
  const auto first_set = [](const char* Launcher::*name) -> std::optional<uint32_t> {
    for (const Launcher& launcher : launchers) {
      if (!variable(launcher.*name).empty()) {
        return number_in(launcher.*name);
      }
    }
    return std::nullopt;
  };
  const std::optional<uint32_t> on_host = first_set(&Launcher::local_rank);
  return {first_set(&Launcher::rank).value_or(on_host.value_or(0)), on_host};
}

std::string expand_file_name(const std::string& name) {
  std::string expanded;
  for (size_t at = 0; at < name.size(); ++at) {
    const char code = name[at] == '%' ? name[at + 1] : '\0';
    expanded += code == 'h'   ? host_for_a_file_name()
                : code == 'r' ? std::to_string(launcher_rank().in_job)
                              : std::string(1, name[at]);
    at += code == 'h' || code == 'r' || code == '%' ? 1 : 0;
  }
  return expanded;
}

}  // namespace clpeak::cli
