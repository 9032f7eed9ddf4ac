// Intel's tile engine. Four sums cover its latency, and leave two tiles for each operand.
#include "cpu/kernel_table.hpp"

namespace clpeak::cpu {
namespace {

// NOLINTBEGIN(modernize-avoid-c-arrays): see kernel_table.hpp
struct alignas(64) TileShapes {
  uint8_t palette = 1;
  uint8_t reserved[15] = {};
  uint16_t row_bytes[16] = {64, 64, 64, 64, 64, 64, 64, 64};
  uint8_t rows[16] = {16, 16, 16, 16, 16, 16, 16, 16};
};
// NOLINTEND(modernize-avoid-c-arrays)
constexpr TileShapes tile_shapes;

// clang-format off
// In `step`, \x, \a and \b are the numbers of tiles.
#define CLPEAK_AMX_KERNEL(name, isa, form, step)                              \
  void name##_loop(const void* in, void* out, uint64_t trips) {               \
    __asm__ volatile(".macro step x, a, b\n" step "\n.endm\n"                 \
                     "ldtilecfg %[shapes]\n"                                  \
                     ".irp x,4,5,6,7,0,1,2,3\n"                               \
                     "tileloadd (%[in],%[row],1), %%tmm\\x\n"                 \
                     "add $1024, %[in]\n"                                     \
                     ".endr\n"                                                \
                     "1:\n"                                                   \
                     ".rept 4\n"                                              \
                     "step 0,4,6\n step 1,5,6\n step 2,4,7\n step 3,5,7\n"    \
                     ".endr\n"                                                \
                     "dec %[trips]\n"                                         \
                     "jnz 1b\n"                                               \
                     ".irp x,0,1,2,3\n"                                       \
                     "tilestored %%tmm\\x, (%[out],%[row],1)\n"               \
                     "add $1024, %[out]\n"                                    \
                     ".endr\n"                                                \
                     "tilerelease\n"                                          \
                     ".purgem step"                                           \
                     : [in] "+&r"(in), [out] "+&r"(out), [trips] "+&r"(trips) \
                     : [shapes] "m"(tile_shapes), [row] "r"(uint64_t{64})     \
                     : "memory", "cc");                                       \
  }                                                                           \
  constexpr ArithmeticEntry name{Isa::isa, forms::form, 1024, 4, 2, 4, name##_loop}
// clang-format on

CLPEAK_AMX_KERNEL(amx_int8, amx_int8, s8_tile, "tdpbssd %%tmm\\b, %%tmm\\a, %%tmm\\x");
CLPEAK_AMX_KERNEL(amx_bf16, amx_bf16, bf16_tile, "tdpbf16ps %%tmm\\b, %%tmm\\a, %%tmm\\x");
// tdpfp16ps, which clang knows only from version 16.
CLPEAK_AMX_KERNEL(amx_fp16, amx_fp16, fp16_tile,
                  ".byte 0xc4, 0xe2, (15 - \\b) * 8 + 3, 0x5c, 0xc0 + \\x * 8 + \\a");

// NOLINTNEXTLINE(modernize-avoid-c-arrays): see kernel_table.hpp
constexpr ArithmeticEntry arithmetic[] = {amx_int8, amx_bf16, amx_fp16};

}  // namespace

constinit const KernelTable amx_kernels{arithmetic, sizeof arithmetic / sizeof(ArithmeticEntry),
                                        nullptr, 0};

}  // namespace clpeak::cpu
