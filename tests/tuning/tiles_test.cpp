// The model of a tiled GEMM.
#include <cmath>
#include <random>

#include "support.hpp"

namespace clpeak::test {
namespace {

Profile tensor_card() {
  return load_profiles(CLPEAK_TEST_DATA "/../bench/profiles/h200.json")[0];
}

TileOptions on_the_engine(std::vector<Tile> among = {}) {
  return {.type = DataType::fp16, .uses_matrix_engine = true, .among = std::move(among)};
}

double seconds_of(const Profile& card, const char* sizes, const Tile& tile) {
  return tiles(card, parse_gemm_shape(sizes), on_the_engine({tile}))[0].time.count();
}

}  // namespace

TEST_CASE("padding, a partly filled wave, little reuse, a short pipeline and a spill cost time") {
  const Profile card = tensor_card();
  const Tile usual{128, 128, 64, 256, 4};  // of which one fits a unit
  const double one_wave = seconds_of(card, "1536x1408x8192", usual);
  CHECK(seconds_of(card, "1409x1281x8192", usual) == about(one_wave, 0.05));
  CHECK(seconds_of(card, "1537x1408x8192", usual) > 1.6 * one_wave);
  CHECK(seconds_of(card, "1536x1408x8192", {32, 32, 64, 128, 4}) > 2 * one_wave);
  CHECK(seconds_of(card, "1536x1408x8192", {128, 128, 64, 256, 2}) > 1.1 * one_wave);
  CHECK(seconds_of(card, "1536x1408x8192", {128, 128, 64, 64, 4}) > 2 * one_wave);
  CHECK(seconds_of(card, "1536x1408x8192x4", usual) > 3 * one_wave);
}

TEST_CASE("a long k under a small result is split, unless the kernel cannot") {
  TileOptions options = on_the_engine();
  CHECK(tiles(tensor_card(), {128, 128, 65536}, options)[0].split_k > 4);
  CHECK(tiles(tensor_card(), {4096, 4096, 4096}, options)[0].split_k == 1);
  options.no_split = true;
  CHECK(tiles(tensor_card(), {128, 128, 65536}, options)[0].split_k == 1);
}

TEST_CASE("the caller's tiles keep their members and places, and get those that they lack") {
  std::string warning;
  Context context({.on_log = [&](LogLevel, const std::string& text) { warning = text; }});
  const TileList ranked =
      context.tiles(tensor_card(), {4096, 4096, 4096},
                    on_the_engine({{16, 16, 32, 32, 1}, {256, 256, 256, 256, 4}, {.tile_m = 128}}));
  REQUIRE(ranked.size() == 2);
  CHECK(ranked[0].index == 2);
  CHECK(ranked[0].tile_m == 128);
  CHECK(ranked[0].tile_n * ranked[0].tile_k * ranked[0].threads * ranked[0].stages > 0);
  CHECK(ranked[1].threads == 32);
  CHECK(contains(warning, "1 of the 3 tiles are left out"));
  CHECK(contains(refusal(Status::unsupported,
                         [] {
                           tiles(tensor_card(), {64, 64, 64}, {.among = {{.threads = 4096}}});
                         }),
                 "1024 threads"));
}

TEST_CASE("a CPU's register tile follows its vectors, and its blocks its caches") {
  Profile cpu = named("", "", "x86_64", DeviceType::cpu);
  cpu.device.backend = "cpu";
  cpu.device.compute_units = 4;
  cpu.device.vector_bytes = 32;
  cpu.fp32_flops = 4e11;
  cpu.memory_bytes_per_second = 4e10;
  uint64_t smaller_block = 0;
  for (const uint64_t l2_bytes : {256 << 10, 2 << 20}) {
    cpu.device.l2_cache_bytes = 4 * l2_bytes;
    const Tile tile = tiles(cpu, {8000, 8000, 8000})[0];
    CHECK(std::pair(tile.mr, tile.nr) == std::pair(16U, 6U));
    CHECK(tile.mc % tile.mr + tile.nc % tile.nr == 0);
    CHECK(uint64_t{4} * tile.mc * tile.kc < l2_bytes);
    CHECK(tile.mc * tile.kc > 2 * std::exchange(smaller_block, tile.mc * tile.kc));
    CHECK(tile.threads == 4);
  }
  CHECK(tiles(cpu, {8000, 8000, 8000}, {.type = DataType::fp64})[0].mr == 8);
  CHECK(tiles(cpu, {16, 16, 16})[0].threads == 1);
}

TEST_CASE("on any device and shape the times are finite, in order, and never beat the roofline") {
  std::mt19937 random(20);
  const auto size = [&](unsigned bits) {
    return std::max(static_cast<uint32_t>(random()) >> (32 - 1 - random() % bits), 1U);
  };
  for (int turn = 0; turn < 300; ++turn) {
    Profile made = named("", "", "", turn % 3 == 0 ? DeviceType::cpu : DeviceType::discrete_gpu);
    made.device.compute_units = size(10);
    made.device.max_work_group_size = size(12);
    made.device.subgroup_size = size(8);
    made.device.vector_bytes = size(8);
    made.device.local_memory_bytes = 2048 + size(20);
    made.device.l2_cache_bytes = size(28);
    made.fp32_flops = 1e8 * size(20);
    made.memory_bytes_per_second = 1e8 * size(16);
    const GemmShape shape{size(31), size(31), size(31), size(turn % 2 == 0 ? 1 : 31)};
    const TileList ranked = tiles(made, shape);
    INFO(turn);
    CHECK(std::ranges::is_sorted(ranked, {}, &Tile::time));
    CHECK(std::isfinite(ranked[ranked.size() - 1].time.count()));
    CHECK(ranked[0].time.count() >= 2.0 * static_cast<double>(shape.m * shape.n) *
                                        static_cast<double>(shape.k * shape.batch_count) /
                                        made.fp32_flops * (1 - 1e-9));
  }
}

TEST_CASE("a profile needs only its two main rates, and its name changes nothing") {
  Profile card = measurable(named("One"));
  card.fp32_flops = 1e13;
  CHECK(contains(refusal(Status::not_measured, [&] { tiles(card, {64, 64, 64}); }), "'memory'"));
  card.memory_bytes_per_second = 5e11;
  const std::string answer = tiles(card, {900, 900, 900}, on_the_engine()).to_json().string();
  card.device.name = card.device.vendor = "NVIDIA H200";
  CHECK(tiles(card, {900, 900, 900}, on_the_engine()).to_json().string() == answer);
}

}  // namespace clpeak::test
