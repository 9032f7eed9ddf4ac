// MFMA and WMMA on the host, by the register layouts that AMD publishes. It learns an instruction's
// shape and types from the built-in's name alone.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

#include "stand_ins/on_host/work_items.hpp"

namespace clpeak::on_host {

struct Format {
  unsigned bits;
  int fraction_bits = 0;  // 0 for an integer
  int bias = 0;

  double at(const uint32_t* words, unsigned index) const {
    const uint64_t mask = ~uint64_t{0} >> (64 - bits);
    const uint64_t raw = bits == 64 ? uint64_t{words[1]} << 32 | words[0]
                                    : words[index * bits / 32] >> index * bits % 32 & mask;
    const bool is_negative = raw >> (bits - 1) != 0;
    if (fraction_bits == 0) {
      return static_cast<double>(raw) - (is_negative ? 1 << bits : 0);
    }
    const auto exponent = static_cast<int>((raw & mask >> 1) >> fraction_bits);
    const uint64_t one = uint64_t{1} << fraction_bits;
    const double size = std::ldexp(static_cast<double>(raw % one + (exponent > 0 ? one : 0)),
                                   std::max(exponent, 1) - bias - fraction_bits);
    return is_negative ? -size : size;
  }
};

class MatrixUnit {
 public:
  MatrixUnit(std::string_view name, std::string_view target) : name_(name), target_(target) {}

  template <class... Arguments>
  auto operator()(Arguments... arguments) const {
    const std::tuple all(arguments...);
    if constexpr (std::is_same_v<std::tuple_element_t<0, decltype(all)>, const bool>) {
      return multiply(get<1>(all).words, get<3>(all).words, get<4>(all), format(0), get<5>(all), 1);
    } else if constexpr (sizeof...(Arguments) == 9) {
      const double scale =
          std::ldexp(1, static_cast<int>(get<6>(all) % 256 + get<8>(all) % 256) - 254);
      return multiply(get<0>(all).words, get<1>(all).words, get<2>(all), format(get<3>(all)), 0,
                      scale);
    } else {
      return multiply(get<0>(all).words, get<1>(all).words, get<2>(all), format(0),
                      get<3>(std::tuple(arguments..., 0)), 1);
    }
  }

 private:
  bool has(std::string_view part) const { return name_.find(part) != std::string_view::npos; }

  Format format(int code) const {
    const int fnuz = target_.starts_with("gfx94") ? 1 : 0;
    const std::array<Format, 5> small{{{8, 3, 7 + fnuz}, {8, 2, 15 + fnuz}, {}, {}, {4, 1, 1}}};
    const std::string_view input = name_.substr(name_.find("16x16x"));
    const std::initializer_list<std::pair<std::string_view, Format>> by_name{
        {"f8f6f4", small.at(code)}, {"fp8", small[0]},     {"bf8", small[1]},
        {"bf16", {16, 7, 127}},     {"f16", {16, 10, 15}}, {"f32", {32, 23, 127}},
        {"f64", {64, 52, 1023}},    {"iu4", {4}}};
    for (const auto& [part, found] : by_name) {
      if (input.find(part) != std::string_view::npos) {
        return found;
      }
    }
    return {8};
  }

  // The rows of the sums that each group of 16 lanes holds.
  unsigned row_of(unsigned lanes, unsigned index) const {
    constexpr unsigned cdna[4][4] = {{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}, {12, 13, 14, 15}};
    constexpr unsigned spread[4][4] = {
        {0, 4, 8, 12}, {1, 5, 9, 13}, {2, 6, 10, 14}, {3, 7, 11, 15}};
    constexpr unsigned rdna4[4][4] = {{0, 1, 2, 3}, {8, 9, 10, 11}, {4, 5, 6, 7}, {12, 13, 14, 15}};
    const bool is_rdna3 = target_.starts_with("gfx11");
    if (wave_ == 32) {
      return is_rdna3 ? lanes + 2 * index : 8 * lanes + index;
    }
    return (is_rdna3 || is_f64_            ? spread
            : target_.starts_with("gfx12") ? rdna4
                                           : cdna)[lanes][index];
  }

  template <class Sums>
  Sums multiply(const uint32_t* a, const uint32_t* b, Sums sums, Format format, uint32_t pattern,
                double scale) const {
    // Two sets, as a work-item may reach its next product before another has read this one's.
    using Tile = std::array<std::array<double, 128>, 16>;
    static std::array<std::array<std::array<Tile, 2>, 8>, 2> tiles;
    static std::array<unsigned, 256> turns;
    auto& [rows, columns] = tiles[turns[local_item]++ % 2][local_item / wave_];
    const unsigned lane = local_item % wave_;
    const unsigned held = target_.starts_with("gfx11") ? k_ : k_ * 16 / wave_;
    const unsigned first = held == k_ ? 0 : lane / 16 * held;
    for (unsigned index = 0; index < held; ++index) {
      columns[lane % 16][first + index] = format.at(b, index);
      rows[lane % 16][first + index] = is_sparse_ ? 0 : format.at(a, index);
    }
    for (unsigned stored = 0; is_sparse_ && stored < held / 2; ++stored) {
      rows[lane % 16][first + stored / 2 * 4 + (pattern >> 2 * stored) % 4] = format.at(a, stored);
    }
    meet();
    for (unsigned index = 0; index < 256 / wave_; ++index) {
      const auto& row = rows[row_of(lane / 16, index)];
      double sum = 0;
      for (unsigned k = 0; k < k_; ++k) {
        sum += row[k] * columns[lane % 16][k];
      }
      sums[index] = static_cast<double>(sums[index]) + scale * sum;
    }
    return sums;
  }

  std::string_view name_;
  std::string_view target_;
  unsigned k_ = std::stoi(std::string(name_.substr(name_.find("16x16x") + 6)));
  unsigned wave_ = has("_w32") ? 32 : 64;
  bool is_sparse_ = has("smfmac") || has("swmmac");
  bool is_f64_ = has("f64");
};

}  // namespace clpeak::on_host
