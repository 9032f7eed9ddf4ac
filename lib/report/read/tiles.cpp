#include "report/read/tiles.hpp"

#include <array>
#include <cmath>

#include "records/document.hpp"
#include "report/read/csv_table.hpp"
#include "report/read/load.hpp"
#include "report/read/local_number.hpp"
#include "support/text.hpp"

namespace clpeak {
namespace {

constexpr std::array<std::string_view, 6> tile_columns{"tile_m",  "tile_n", "tile_k",
                                                       "threads", "stages", "split_k"};
constexpr std::array tile_members{&clpeak_tile::tile_m, &clpeak_tile::tile_n,
                                  &clpeak_tile::tile_k, &clpeak_tile::threads,
                                  &clpeak_tile::stages, &clpeak_tile::split_k};

// A spreadsheet may write it as 1,024 or as 128.0. No size has a fraction, so "1,024" is clear.
std::optional<uint32_t> size_in(std::string_view cell) {
  const char other_mark = cell.find(',') == std::string_view::npos ? ',' : '.';
  const auto plain = plain_number(cell, decimal_mark_in(cell).value_or(other_mark));
  const double size = parse_decimal(plain.value_or("")).value_or(0);
  return size >= 1 && size <= UINT32_MAX && size == std::floor(size)
             ? std::optional(static_cast<uint32_t>(size))
             : std::nullopt;
}

}  // namespace

std::vector<clpeak_tile> load_tiles(const std::string& path, size_t most) {
  const CsvTable table =
      read_csv_table(path, decoded_text(path, read_document(path)), {tile_columns, 1}, most);
  if (table.rows.empty()) {
    refuse_file(path, "after the header", "there are no tiles");
  }
  std::vector<clpeak_tile> tiles;
  for (const CsvRow& row : table.rows) {
    clpeak_tile& tile = tiles.emplace_back();
    for (size_t column = 0; column < tile_columns.size(); ++column) {
      const std::string_view cell = trim(table.cell(row, tile_columns.at(column)));
      const std::optional<uint32_t> size = cell.empty() ? 0 : size_in(cell);
      if (!size) {
        refuse_file(path, formatted("line {}", row.line),
                    formatted("{} must be a whole number above 0, not {}", tile_columns.at(column),
                              in_quotes(cell)));
      }
      tile.*tile_members.at(column) = *size;
    }
  }
  return tiles;
}

}  // namespace clpeak
