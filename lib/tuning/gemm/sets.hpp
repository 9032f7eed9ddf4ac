// The tiles that CLBlast's two GEMM kernels can have on a device, and the set that spells each.
#pragma once

#include <vector>

#include "tuning/gemm/plan.hpp"

namespace clpeak::tuning {

class GemmSets {
 public:
  // The machine must outlast this.
  GemmSets(const gemm::Machine& machine, Style style, bool is_complex)
      : machine_(machine), style_(style), is_complex_(is_complex) {}

  // There is at least one, which is too large only if the device has room for none.
  std::vector<gemm::Tile> tiles(Route route) const;
  Parameters set_for(Route route, const gemm::Tile& tile) const;

 private:
  std::vector<gemm::Tile> through_a_scratchpad(Route route) const;
  std::vector<gemm::Tile> on_a_cpu(Route route) const;
  Parameters indirect_set(const gemm::Tile& tile) const;
  Parameters direct_set(const gemm::Tile& tile) const;
  uint32_t elements_in_a_load() const;
  bool has_vectors() const;

  const gemm::Machine& machine_;
  Style style_;
  bool is_complex_;
};

}  // namespace clpeak::tuning
