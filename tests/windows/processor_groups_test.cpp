// A made-up machine with two processor groups, and the pinning of this one.
#include "os/windows/processor_groups.hpp"

#include <cstring>

#include "cpu/team.hpp"
#include "cpu/topology.hpp"
#include "os/windows/handles.hpp"
#include "support/checks.hpp"

namespace clpeak::test {
namespace {

using Bytes = std::vector<std::byte>;
using Masks = std::vector<GROUP_AFFINITY>;

template <class Value>
void put(Bytes& bytes, size_t at, Value value) {
  bytes.resize(std::max(bytes.size(), at + sizeof value));
  std::memcpy(&bytes[at], &value, sizeof value);
}

// The offsets are those of Windows 11's winnt.h, which has members that older ones lack.
struct Records {
  size_t add(LOGICAL_PROCESSOR_RELATIONSHIP relationship, size_t masks_at, const Masks& masks) {
    const size_t start = bytes.size();
    put(bytes, start, relationship);
    put(bytes, start + 4, static_cast<DWORD>(masks_at + masks.size() * sizeof(GROUP_AFFINITY)));
    const bool is_counted = relationship == RelationProcessorCore || masks.size() > 1;
    put(bytes, start + masks_at - 2, static_cast<WORD>(is_counted ? masks.size() : 0));
    for (const GROUP_AFFINITY& mask : masks) {
      put(bytes, std::max(bytes.size(), start + masks_at), mask);
    }
    return start;
  }
  void add_core(BYTE efficiency_class, GROUP_AFFINITY mask) {
    put(bytes, add(RelationProcessorCore, 32, {mask}) + 9, efficiency_class);
  }
  void add_node(DWORD number, const Masks& masks) {
    put(bytes, add(RelationNumaNode, 32, masks) + 8, number);
  }
  void add_cache(BYTE level, PROCESSOR_CACHE_TYPE type, DWORD size, const Masks& masks) {
    const size_t start = add(RelationCache, 40, masks);
    put(bytes, start + 8, level);
    put(bytes, start + 10, WORD{128});
    put(bytes, start + 12, size);
    put(bytes, start + 16, type);
  }

  Bytes bytes;
};

// Group 0 has a small core at its far end, and group 1 a large one with two threads.
Bytes two_groups() {
  const GROUP_AFFINITY small_core{.Mask = 1ULL << 63, .Group = 0};
  const GROUP_AFFINITY large_core{.Mask = 3, .Group = 1};
  Records records;
  records.add_cache(3, CacheUnified, 32 * MiB, {small_core, large_core});
  records.add_core(0, small_core);
  records.add_core(1, large_core);
  records.add_cache(1, CacheData, 32 * KiB, {small_core});
  records.add_cache(1, CacheData, 48 * KiB, {large_core});
  records.add_cache(1, CacheInstruction, 64 * KiB, {large_core});
  records.add_node(1, {large_core});
  return records.bytes;
}

}  // namespace

TEST_CASE("cores, kinds, caches and nodes are read across processor groups") {
  const cpu::Topology topology = cpu::arrange(os::decode_processors(two_groups()), std::nullopt);
  REQUIRE(topology.ids() == std::vector<uint32_t>{64, 63, 65});
  CHECK(topology.cores == 2);
  CHECK(topology.firsts_of_their_kind() == std::vector<uint32_t>{0, 1});
  CHECK(topology.cache_bytes(1) == 80 * KiB);
  CHECK(topology.last_level_cache_bytes() == 32 * MiB);
  CHECK(topology.cpus[1].caches[2].users == 3);
  CHECK(topology.cpus[1].is_atom);
  CHECK(topology.line_bytes == 128);
  CHECK(topology.cpus[0].node == 1);
  CHECK(topology.cpus[1].node == 0);
}

TEST_CASE("records that are cut short give the whole cores before the cut") {
  const Bytes records = two_groups();
  for (size_t size = 0; size <= records.size(); ++size) {
    CHECK(os::decode_processors(std::span(records).first(size)).size() == (size < 120   ? 0
                                                                           : size < 168 ? 1
                                                                                        : 3));
  }
}

TEST_CASE("only a process that is held to part of its group is kept from the others") {
  CHECK(os::is_allowed(70, {.group = 0, .of_process = 0xff, .of_system = 0xff}));
  CHECK(os::is_allowed(70, {}));
  const os::Affinity held{.group = 1, .of_process = 1ULL << 40, .of_system = ~0ULL};
  CHECK(os::is_allowed(104, held));
  CHECK_FALSE(os::is_allowed(40, held));
  CHECK_FALSE(os::is_allowed(72, held));
}

TEST_CASE("each member of a team is held to its CPU") {
  const std::vector<uint32_t> allowed = os::allowed_cpus();
  Masks masks(allowed.size());
  cpu::Team team(allowed);
  team.run({0, static_cast<uint32_t>(allowed.size())},
           [&](uint32_t member) { GetThreadGroupAffinity(GetCurrentThread(), &masks[member]); });
  CHECK(team.is_pinned());
  for (size_t member = 0; member < allowed.size(); ++member) {
    CHECK(masks[member].Group == allowed[member] / 64);
    CHECK(masks[member].Mask == 1ULL << allowed[member] % 64);
  }
}

TEST_CASE("the process's affinity limits the CPUs") {
  const uint32_t first = os::allowed_cpus().front();
  DWORD_PTR usual = 0;
  DWORD_PTR of_system = 0;
  REQUIRE(GetProcessAffinityMask(GetCurrentProcess(), &usual, &of_system) != 0);
  REQUIRE(SetProcessAffinityMask(GetCurrentProcess(), 1ULL << first) != 0);
  CHECK(os::allowed_cpus() == std::vector{first});
  SetProcessAffinityMask(GetCurrentProcess(), usual);
}

}  // namespace clpeak::test
