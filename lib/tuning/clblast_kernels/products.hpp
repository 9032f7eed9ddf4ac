// GEMM's kernels. The indirect one (Xgemm) works on padded copies of the matrices, the direct one
// on the matrices as they are, and GemmRoutine's threshold chooses between them by size.
#pragma once

#include <algorithm>

#include "support/text.hpp"
#include "tuning/gemm/general.hpp"
#include "tuning/kernels.hpp"

namespace clpeak::tuning::clblast {

// One side of a tile, by its parameters' names.
struct TileSide {
  const char* length;
  const char* threads;
  const char* vector;
  const char* loaders;
};

// The work-group loads a tile in rows as long as it can. Returns how many rows that is at a time.
inline uint32_t settle_side(Parameters& set, const TileSide& side, const TileSide& other) {
  const uint32_t length = set[side.length];
  uint32_t& vector = set[side.vector];
  vector = std::clamp(length / set[side.threads], 1U, vector);
  const uint64_t threads = uint64_t{set[side.threads]} * set[other.threads];
  const uint64_t loaders = std::clamp<uint64_t>(length / vector, 1, threads);
  set[side.loaders] = static_cast<uint32_t>(loaders);
  return static_cast<uint32_t>(std::min<uint64_t>(threads / loaders, largest_parameter));
}

inline uint32_t settle_tile(Parameters& set, const TileSide& m, const TileSide& n) {
  for (const TileSide& side : {m, n}) {
    set[side.threads] = std::min(set[side.threads], set[side.length]);
  }
  return std::max(settle_side(set, m, n), settle_side(set, n, m));
}

inline void settle_gemm(Parameters& set) {
  if (set["GEMMK"] == 0) {
    const uint32_t rows =
        settle_tile(set, {"MWG", "MDIMC", "VWM", "MDIMA"}, {"NWG", "NDIMC", "VWN", "NDIMB"});
    set["KWG"] = std::max({set["KWG"], rows, set["VWM"]});
    set["KWI"] = std::min(set["KWI"], set["KWG"]);
  }
}

inline Needs gemm_needs(Terms of) {
  return {.work_items = of("MDIMC*NDIMC"),
          .local_elements = of("SA*KWG*MWG") + of("SB*KWG*NWG"),
          .sums = of("MWG*NWG") / of("MDIMC*NDIMC"),
          .unrolled = of("KWI")};
}

inline std::optional<std::string> why_gemm_is_wrong(Terms of, const Usage& usage) {
  struct Defect {
    bool shows;
    const char* condition;
    const char* routines;  // that are then wrong
  };
  constexpr const char* rank_updates = "SYRK,HERK,SYR2K,HER2K";
  constexpr const char* batched = "GEMMBATCHED,GEMMSTRIDEDBATCHED";
  const bool rotates_c = of("GEMMK") == 1;
  const uint64_t m = of("MWG");
  const uint64_t n = of("NWG");
  const std::array defects{
      // They skip the tiles of the wrong triangle.
      Defect{rotates_c, "GEMMK=1", rank_updates},
      // They pad n to one side of the tile and then to the other.
      Defect{m % n != 0 && n % m != 0, "neither of MWG and NWG a multiple of the other",
             rank_updates},
      // They pad the matrices to one size, and tell the kernel another.
      Defect{rotates_c, "GEMMK=1", batched},
      Defect{of("KWG") % of("VWM") != 0, "KWG no multiple of VWM", batched},
      Defect{rotates_c && m != n && usage.version < ClblastVersion{1, 6, 3},
             "GEMMK=1, unequal MWG and NWG, and no CLBlast known to be 1.6.3 or later",
             "GEMM,SYMM,HEMM,TRMM,TRSM"}};
  for (const Defect& defect : defects) {
    for (const std::string& routine : split(defect.shows ? defect.routines : "", ',')) {
      if (usage.calls(routine)) {
        return formatted("{} can be wrong with {}", routine, defect.condition);
      }
    }
  }
  return std::nullopt;
}

constexpr Kernel xgemm{
    .name = "Xgemm",
    .parameters = "GEMMK KREG KWG KWI MDIMA MDIMC MWG NDIMB NDIMC NWG SA SB STRM STRN VWM VWN",
    .switches = "GEMMK SA SB STRM STRN",
    .rules = {{{"VWM", Rule::vector_width},
               {"VWN", Rule::vector_width},
               {"KWG", Rule::multiple_of, "KWI"},
               {"MWG", Rule::multiple_of, "MDIMC*VWM"},
               {"NWG", Rule::multiple_of, "NDIMC*VWN"},
               {"MWG", Rule::multiple_of, "MDIMA*VWM"},
               {"NWG", Rule::multiple_of, "NDIMB*VWN"},
               // The padded matrices share one buffer, and each must start at a whole vector.
               {"MWG*KWG*KREG", Rule::multiple_of, "VWN"},
               {"NWG*KWG*KREG", Rule::multiple_of, "VWM"},
               // In its first form, each work-item loads an equal share of both tiles.
               {"KREG", Rule::equal_to, "1", "GEMMK", 0},
               {"MDIMC*NDIMC", Rule::multiple_of, "MDIMA", "GEMMK", 0},
               {"KWG*MDIMA", Rule::multiple_of, "MDIMC*NDIMC", "GEMMK", 0},
               {"MDIMC*NDIMC", Rule::multiple_of, "NDIMB", "GEMMK", 0},
               {"KWG*NDIMB", Rule::multiple_of, "MDIMC*NDIMC", "GEMMK", 0},
               // Its second form works in registers alone.
               {"KREG", Rule::multiple_of, "VWN", "GEMMK", 1},
               {"SA", Rule::equal_to, "0", "GEMMK", 1},
               {"SB", Rule::equal_to, "0", "GEMMK", 1},
               {"STRM", Rule::equal_to, "0", "GEMMK", 1},
               {"STRN", Rule::equal_to, "0", "GEMMK", 1}}},
    .needs = gemm_needs,
    .why_wrong = why_gemm_is_wrong,
    .modelled = gemm_suggestions,
    // None sets GEMMK, which is harmful.
    .steps =
        "KWG KWI, NWG NDIMC, MWG MDIMC, NWG, MWG, KWI, STRN, NDIMC, MDIMC, KWG, VWM, VWN, "
        "STRM, SA SB, SA, SB",
    .settle = settle_gemm,
    .worth_trying = {{{"MWG", Rule::at_most, "256"},
                      {"NWG", Rule::at_most, "256"},
                      {"KWG", Rule::at_most, "256"}}},
    .recipe = {.routine = "GEMM", .probe_size = 256, .weight = 8, .steering_kernel = "GemmRoutine"},
    .files = {"xgemm", "Xgemm", "m n k alpha beta", true},
};

inline void settle_gemm_direct(Parameters& set) {
  settle_tile(set, {"WGD", "MDIMCD", "VWMD", "MDIMAD"}, {"WGD", "NDIMCD", "VWND", "NDIMBD"});
  set["KWID"] = std::min(set["KWID"], set["WGD"]);
}

inline Needs gemm_direct_needs(Terms of) {
  return {.work_items = of("MDIMCD*NDIMCD"),
          .local_elements = of("WGD") * (of("2*WGD") + of("PADA") + of("PADB")),
          .sums = of("WGD*WGD") / of("MDIMCD*NDIMCD"),
          // It has four functions, each with a second body for the edges.
          .unrolled = 16 * std::max<uint64_t>(of("KWID"), 8)};
}

constexpr Kernel xgemm_direct{
    .name = "XgemmDirect",
    .parameters = "KWID MDIMAD MDIMCD NDIMBD NDIMCD PADA PADB VWMD VWND WGD",
    .switches = "PADA PADB",
    .rules = {{{"VWMD", Rule::vector_width},
               {"VWND", Rule::vector_width},
               {"WGD", Rule::multiple_of, "KWID"},
               {"WGD", Rule::multiple_of, "MDIMCD*VWMD"},
               {"WGD", Rule::multiple_of, "NDIMCD*VWND"},
               {"WGD", Rule::multiple_of, "MDIMAD*VWMD"},
               {"WGD", Rule::multiple_of, "NDIMBD*VWND"},
               // Each work-item loads an equal share of both tiles.
               {"MDIMCD*NDIMCD", Rule::multiple_of, "MDIMAD"},
               {"WGD*MDIMAD", Rule::multiple_of, "MDIMCD*NDIMCD"},
               {"MDIMCD*NDIMCD", Rule::multiple_of, "NDIMBD"},
               {"WGD*NDIMBD", Rule::multiple_of, "MDIMCD*NDIMCD"}}},
    .needs = gemm_direct_needs,
    .modelled = gemm_suggestions,
    .steps = "WGD, KWID, NDIMCD, MDIMCD, VWMD VWND, WGD MDIMCD NDIMCD, VWMD, VWND, PADA PADB",
    .settle = settle_gemm_direct,
    .worth_trying = {{{"WGD", Rule::at_most, "64"}}},
    .recipe = {.routine = "GEMM",
               .probe_size = 131,
               .size_divisor = 8,
               .weight = 3,
               .steering_kernel = "GemmRoutine",
               .steering_value = largest_parameter},
    .least_telling_size = 128,
    .files = {"xgemm_direct", "XgemmDirectTN", "m n k alpha beta", true},
};

constexpr Kernel gemm_routine{
    .name = "GemmRoutine",
    .parameters = "XGEMM_MIN_INDIRECT_SIZE",
    .is_threshold = true,
    .modelled = gemm_suggestions,
    .steps = "XGEMM_MIN_INDIRECT_SIZE",
    .worth_trying = {{{"XGEMM_MIN_INDIRECT_SIZE", Rule::at_most, "8192"}}},
    .recipe = {.routine = "GEMM", .probe_size = 131, .size_divisor = 2},
    .files = {"gemm_routine", "gemm_kernel_selection", "from=64 step=64 to"},
};

}  // namespace clpeak::tuning::clblast
