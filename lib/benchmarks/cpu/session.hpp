// What the CPU's benchmarks share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/row.hpp"
#include "core/text.hpp"
#include "cpu/kernel_table.hpp"
#include "cpu/team.hpp"

namespace clpeak::cpu {

struct Session {
  DeviceInfo info;
  std::vector<const KernelTable*> tables;
  Monitor& monitor;
  std::optional<Team> team;  // once the bench is open

  // A variant on one thread, and the same on all.
  std::vector<RowId> rows_for(std::string_view test, const KernelTable& table) const {
    return {{std::string(test), concat(table.isa, "_st"), 1},
            {std::string(test), concat(table.isa, "_mt"), info.compute_units}};
  }

  std::vector<std::string> warnings() const {
    if (team->is_pinned()) {
      return {};
    }
    return {"the system did not let the threads be pinned"};
  }
};

}  // namespace clpeak::cpu
