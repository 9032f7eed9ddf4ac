// Chooses a plan for each call, and decides when CLBlast's parameters are worth changing.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "tuning/gemm/by_shape.hpp"

namespace clpeak::tuning {

// The sets of Xgemm, XgemmDirect and GemmRoutine. Each such triple is a program of its own.
using GemmSettings = std::array<Parameters, 3>;

// CLBlast keeps one set of parameters for a device, so all of a device's planners share this.
struct SettingsInForce {
  static std::shared_ptr<SettingsInForce> of(const void* device);

  std::mutex turn;
  std::map<const Precision*, GemmSettings> known;
  std::array<uint32_t, 5> kept{};  // for the caller
};

class GemmPlanner {
 public:
  // It gets the sets to put into force first, and returns false if anything failed.
  using CarryOut = std::function<bool(const Plan&, const std::vector<Answer>& changes)>;

  // `device` stands for the device, and is only compared.
  GemmPlanner(const clpeak_profile& profile, const Entries& entries, const void* device);

  // These take column-major shapes, and are safe from several threads.
  void call(const gemm::Shape& shape, const Precision& precision, Bans bans,
            const CarryOut& carry_out);
  void insist_on(const Plan& plan, const gemm::Shape& shape, const Precision& precision);

 private:
  struct Call {
    Plan plan;
    GemmSettings settings;
    // What it has lost so far by making do with other settings.
    double lost_seconds = INFINITY;
  };
  struct InPrecision {
    std::unique_ptr<ShapeLookUp> look_up;
    GemmSettings general;
    std::map<std::pair<gemm::Shape, clpeak_gemm_bans>, Call> calls;
    std::set<std::pair<GemmSettings, bool>> built;  // with whether for batches
  };

  InPrecision& in(const Precision& precision);
  static Call call_with(const InPrecision& own, const Plan& plan, const gemm::Shape& shape);
  static std::optional<Plan> making_do(const InPrecision& own, const GemmSettings& settings,
                                       const gemm::Shape& shape, Bans bans);

  std::map<const Precision*, InPrecision> precisions_;
  std::map<const Precision*, std::string> why_not_;
  std::shared_ptr<SettingsInForce> in_force_;
};

}  // namespace clpeak::tuning
