#include "model/gemm/gpu_cost.hpp"

#include <algorithm>
#include <bit>

#include "model/gemm/overlap.hpp"

namespace clpeak::gemm {
namespace {

// Of a compute unit.
constexpr double register_bytes = 256 * 1024;
constexpr double most_resident_threads = 2048;
constexpr double most_resident_groups = 32;
constexpr double schedulers = 4;       // each needs a subgroup to run
constexpr double l2_port_share = 0.5;  // of its scratchpad's rate

// Of a work-item.
constexpr double most_register_bytes = 1020;
constexpr double address_register_bytes = 128;
constexpr double widest_load_bytes = 16;
constexpr double instructions_for_each_step = 24;  // the loop, addresses and barriers
constexpr double instructions_for_each_load = 4;   // from memory into the scratchpad
constexpr double slowdown_of_a_spill = 4;

// A matrix engine feeds this many subgroups from one read of the scratchpad, if they have the rows.
constexpr double subgroups_in_a_team = 4;
constexpr double rows_of_a_team = 64;
// Neighbouring work-items want the same operands, and a wide read serves two of them at once.
constexpr double broadcast_saving = 0.5;
// What compiled multiply-adds reach, for clashes of register banks and waits at barriers.
constexpr double share_of_vector_rate = 0.92;
// What the short rows of tiles reach, beside one long stream.
constexpr double share_of_memory_rate = 0.65;
// The device is busy for this part of a launch's round trip; the host's part can overlap other
// work.
constexpr double devices_share_of_a_launch = 0.4;

// A rectangle of powers of two that is as square as it can be.
struct Sides {
  double shorter;
  double longer;
};

Sides sides_of(double area) {
  const auto bits = std::bit_width(static_cast<uint64_t>(std::max(area, 1.0))) - 1;
  const auto shorter = static_cast<double>(uint64_t{1} << bits / 2);
  return {shorter, std::max(area / shorter, 1.0)};
}

double sums_of_a_thread(const Tile& tile) {
  return static_cast<double>(tile.m) * tile.n / tile.threads;
}

double register_bytes_of_a_thread(const Machine& machine, const Tile& tile) {
  const double sums = sums_of_a_thread(tile);
  const auto [shorter, longer] = sides_of(sums);
  // The next operands are read while these are in use.
  const double operands = machine.has_matrix_engine ? 0 : 2 * (shorter + longer);
  return address_register_bytes + sums * machine.sum_bytes + operands * machine.element_bytes;
}

double resident_groups(const Machine& machine, const Tile& tile) {
  const double registers = std::min(register_bytes_of_a_thread(machine, tile), most_register_bytes);
  const double groups =
      std::min({machine.unit_scratchpad_bytes / scratchpad_bytes_of(machine, tile),
                register_bytes / (registers * tile.threads), most_resident_threads / tile.threads,
                most_resident_groups});
  return std::max(std::floor(groups), 1.0);
}

// These two give the time for which one step of one work-group occupies its unit.
double step_on_the_engine(const Machine& machine, const Tile& tile) {
  const double m = tile.m;
  const double n = tile.n;
  const double subgroups = pieces_of(tile.threads, machine.subgroup);
  const double teams = std::max(subgroups / (m >= rows_of_a_team ? subgroups_in_a_team : 1), 1.0);
  const double down = std::min(sides_of(2 * teams * m / n).shorter, teams);
  const double read_bytes = (m * teams / down + n * down) * tile.k * machine.element_bytes;
  return machine.units * overlapped(m * n * tile.k / machine.products_per_second,
                                    read_bytes / machine.scratchpad_bytes_per_second);
}

double step_on_vectors(const Machine& machine, const Tile& tile, const Habits& habits) {
  const double sums = sums_of_a_thread(tile);
  const auto [shorter, longer] = sides_of(sums);
  const double in_a_load = std::max(widest_load_bytes / machine.element_bytes, 1.0);
  const double in_a_read = habits.reads_single_elements ? 1 : in_a_load;
  const double reads = pieces_of(shorter, in_a_read) + pieces_of(longer, in_a_read);
  const double saving = habits.reads_single_elements ? 1 : broadcast_saving;
  const double read_bytes =
      std::max(4 * reads, saving * (shorter + longer) * machine.element_bytes);
  const double staged = (static_cast<double>(tile.m) + tile.n) * tile.k / tile.threads;
  const double other_instructions = tile.k * reads + instructions_for_each_step +
                                    instructions_for_each_load * pieces_of(staged, in_a_read);
  const double issuing = tile.k * sums / machine.products_per_second +
                         other_instructions / machine.instructions_per_second;
  const double scratchpad =
      (tile.k * read_bytes + staged * machine.element_bytes) / machine.scratchpad_bytes_per_second;
  const double lanes = machine.subgroup * pieces_of(tile.threads, machine.subgroup);
  return machine.units * lanes * contending(issuing, scratchpad) / share_of_vector_rate;
}

// The work-groups of a launch, which the units take on in waves.
class Grid {
 public:
  Grid(const Machine& machine, const Shape& shape, const Tile& tile, const Habits& habits)
      : machine_(machine),
        tile_(tile),
        m_(static_cast<double>(shape.m)),
        n_(static_cast<double>(shape.n)),
        down_(pieces_of(m_, tile.m)),
        across_(pieces_of(n_, tile.n)),
        groups_(down_ * across_ * static_cast<double>(shape.batch) * tile.split),
        steps_(pieces_of(static_cast<double>(shape.k) / tile.split, tile.k)),
        latency_(habits.waits_for_each_step * fetch_latency_seconds),
        computing_((machine.has_matrix_engine ? step_on_the_engine(machine, tile)
                                              : step_on_vectors(machine, tile, habits)) *
                   (fits_the_registers(machine, tile) ? 1 : slowdown_of_a_spill)) {}

  double seconds() const {
    const double on_a_unit = pieces_of(groups_, machine_.units);
    const double resident = resident_groups(machine_, tile_);
    const double full_waves = std::floor(on_a_unit / resident);
    const double last_wave = on_a_unit - full_waves * resident;
    return (full_waves > 0 ? full_waves * wave(resident) : 0) +
           (last_wave > 0 ? wave(last_wave) : 0);
  }

 private:
  // The work-groups that run together cover a squarish patch of the result, and share its operands.
  double step_from_memory(double together) const {
    const double in_a_product = std::min(together, down_ * across_);
    const double square = std::sqrt(in_a_product * tile_.n / tile_.m);
    const double down =
        std::min({std::max({square, in_a_product / across_, 1.0}), down_, in_a_product});
    const double edge = std::min(down * tile_.m, m_) + std::min(in_a_product / down * tile_.n, n_);
    return together / in_a_product * edge * tile_.k * machine_.element_bytes /
           (share_of_memory_rate * machine_.memory_bytes_per_second);
  }

  double wave(double on_a_unit) const {
    const double l2_rate =
        std::min(machine_.l2_bytes_per_second / std::min(groups_, machine_.units),
                 l2_port_share * machine_.scratchpad_bytes_per_second / machine_.units);
    const double rows = std::min<double>(tile_.m, m_);
    const double columns = std::min<double>(tile_.n, n_);
    const double fetching = (rows + columns) * tile_.k * machine_.element_bytes / l2_rate;
    // A work-group can go no faster than its own steps follow each other, whatever the unit can do.
    const double alone =
        computing_ * std::max(schedulers / pieces_of(tile_.threads, machine_.subgroup), 1.0);
    const double chain = std::max(alone, (latency_ + fetching + alone) / tile_.stages);
    // Without a pipeline, operands pass through the registers of the work-items that compute.
    const double busy =
        tile_.stages > 1 ? overlapped(computing_, fetching) : contending(computing_, fetching);
    const double step = overlapped(on_a_unit * busy, chain,
                                   step_from_memory(std::min(groups_, on_a_unit * machine_.units)));
    const double storing = on_a_unit * rows * columns * machine_.element_bytes / l2_rate;
    return fetch_latency_seconds + steps_ * step + storing;
  }

  const Machine& machine_;
  const Tile& tile_;
  double m_;
  double n_;
  double down_;
  double across_;
  double groups_;
  double steps_;
  double latency_;
  double computing_;
};

}  // namespace

double scratchpad_bytes_of(const Machine& machine, const Tile& tile) {
  return machine.element_bytes * tile.stages * tile.k * (static_cast<double>(tile.m) + tile.n);
}

bool fits_the_registers(const Machine& machine, const Tile& tile) {
  return register_bytes_of_a_thread(machine, tile) <=
         std::min(most_register_bytes, register_bytes / tile.threads);
}

double gpu_kernel_seconds(const Machine& machine, const Shape& shape, const Tile& tile,
                          const Habits& habits) {
  return Grid(machine, shape, tile, habits).seconds();
}

double gpu_seconds(const Machine& machine, const Shape& shape, const Tile& tile) {
  const double products = machine.launch_seconds + gpu_kernel_seconds(machine, shape, tile);
  if (tile.split == 1) {
    return products;
  }
  // The partial sums are written, and a second kernel reads them.
  const double bytes = 2 * machine.sum_bytes * tile.split * shape.results();
  return products + devices_share_of_a_launch * machine.launch_seconds + fetch_latency_seconds +
         bytes / machine.memory_bytes_per_second;
}

}  // namespace clpeak::gemm
