// A blocked SGEMM for the CPU, C += AB in columns, whose sizes all come from one clpeak::Tile.
#pragma once

#include <algorithm>
#include <barrier>
#include <clpeak/clpeak.hpp>
#include <cstring>
#include <functional>
#include <memory>
#include <stdexcept>
#include <thread>
#include <vector>

struct Product {
  std::size_t m;
  std::size_t n;
  std::size_t k;
  std::vector<float> a = std::vector<float>(m * k);
  std::vector<float> b = std::vector<float>(k * n);
  std::vector<float> c = std::vector<float>(m * n);
};

inline std::size_t rounded_up(std::size_t size, std::size_t step) {
  return (size + step - 1) / step * step;
}

template <std::size_t Mr, std::size_t Nr>
class BlockedGemm {
 public:
  BlockedGemm(Product& product, const clpeak::Tile& tile)
      : p_(product), tile_(tile), meeting_(tile.threads) {}

  void run() {
    std::vector<std::jthread> others;
    for (std::size_t thread = 1; thread < tile_.threads; ++thread) {
      others.emplace_back([this, thread] { work(thread); });
    }
    work(0);
  }

 private:
  using Vector [[gnu::vector_size(2 * Mr)]] = float;  // half of Mr floats
  struct alignas(2 * Mr) Column {
    float rows[Mr];
  };

  // The register tile: a sliver of A, Mr high, times a sliver of B, Nr wide.
  void multiply_slivers(const Column* a, const float* b, std::size_t depth, std::size_t row,
                        std::size_t column) {
    Vector sums[Nr][2] = {};
    for (std::size_t step = 0; step < depth; ++step) {
      const Vector* halves = reinterpret_cast<const Vector*>(a[step].rows);
#pragma GCC unroll 16
      for (std::size_t j = 0; j < Nr; ++j) {
        sums[j][0] += halves[0] * b[step * Nr + j];
        sums[j][1] += halves[1] * b[step * Nr + j];
      }
    }
    Column results[Nr];
#pragma GCC unroll 16
    for (std::size_t j = 0; j < Nr; ++j) {
      reinterpret_cast<Vector*>(results[j].rows)[0] = sums[j][0];
      reinterpret_cast<Vector*>(results[j].rows)[1] = sums[j][1];
    }
    for (std::size_t j = 0; j < std::min(Nr, p_.n - column); ++j) {
      float* c = &p_.c[(column + j) * p_.m + row];
      std::transform(c, c + std::min(Mr, p_.m - row), results[j].rows, c, std::plus());
    }
  }

  void pack_a(Column* to, std::size_t row, std::size_t rows, std::size_t start,
              std::size_t depth) const {
    for (std::size_t step = 0; step < depth; ++step) {
      for (std::size_t i = 0; i < rows; i += Mr) {
        const float* from = &p_.a[(start + step) * p_.m + row + i];
        Column& packed = to[i / Mr * depth + step];
        if (i + Mr <= rows) {
          std::memcpy(packed.rows, from, sizeof packed);
        } else {
          std::copy(from, from + (rows - i), (packed = {}).rows);
        }
      }
    }
  }

  void pack_b(float* to, std::size_t column, std::size_t start, std::size_t depth) const {
    for (std::size_t step = 0; step < depth; ++step) {
      for (std::size_t j = 0; j < Nr; ++j) {
        to[step * Nr + j] = p_.b[std::min(column + j, p_.n - 1) * p_.k + start + step];
      }
    }
  }

  // Each thread has rows of its own, and all share the packed block of B.
  void work(std::size_t thread) {
    const std::size_t share = rounded_up((p_.m + tile_.threads - 1) / tile_.threads, Mr);
    const std::size_t end = std::min(p_.m, (thread + 1) * share);
    Column* a = &packed_a_[thread * columns_of_a_];
    for (std::size_t column = 0; column < p_.n; column += tile_.nc) {
      const std::size_t columns = std::min<std::size_t>(tile_.nc, p_.n - column);
      for (std::size_t start = 0; start < p_.k; start += tile_.kc) {
        const std::size_t depth = std::min<std::size_t>(tile_.kc, p_.k - start);
        for (std::size_t j = thread * Nr; j < columns; j += tile_.threads * Nr) {
          pack_b(&packed_b_[j * depth], column + j, start, depth);
        }
        meeting_.arrive_and_wait();
        for (std::size_t row = thread * share; row < end; row += tile_.mc) {
          const std::size_t rows = std::min<std::size_t>(tile_.mc, end - row);
          pack_a(a, row, rows, start, depth);
          for (std::size_t j = 0; j < columns; j += Nr) {
            for (std::size_t i = 0; i < rows; i += Mr) {
              multiply_slivers(a + i / Mr * depth, &packed_b_[j * depth], depth, row + i,
                               column + j);
            }
          }
        }
        meeting_.arrive_and_wait();
      }
    }
  }

  Product& p_;
  clpeak::Tile tile_;  // mc is a multiple of Mr, and nc of Nr
  std::barrier<> meeting_;
  std::size_t columns_of_a_ = tile_.mc / Mr * tile_.kc;
  std::vector<Column> packed_a_ = std::vector<Column>(tile_.threads * columns_of_a_);
  std::vector<float> packed_b_ = std::vector<float>(std::size_t{tile_.nc} * tile_.kc);
};

// Each call of the result adds AB to C. The register tile must be known when it is compiled.
inline std::function<void()> blocked_gemm(Product& product, const clpeak::Tile& tile) {
  std::function<void()> multiply;
  const auto offer = [&]<std::size_t Mr, std::size_t Nr>() {
    if (tile.mr == Mr && tile.nr == Nr) {
      multiply = [gemm = std::make_shared<BlockedGemm<Mr, Nr>>(product, tile)] { gemm->run(); };
    }
  };
  offer.operator()<32, 14>();  // AVX-512
  offer.operator()<16, 6>();   // AVX2
  offer.operator()<8, 14>();   // NEON
  offer.operator()<8, 6>();    // SSE
  return multiply ? multiply : throw std::runtime_error("no kernel has this register tile");
}
