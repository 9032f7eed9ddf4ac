// CSV's rows and cells, as this library, upstream and spreadsheets write them.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clpeak {

struct CsvRow {
  size_t line = 0;
  std::vector<std::string> cells;
};

struct CsvTable {
  char delimiter = ',';
  std::map<std::string, size_t, std::less<>> columns;  // by their names in lower case
  std::vector<CsvRow> rows;                            // those that are not empty

  // Empty if the column or the cell is not there.
  std::string_view cell(const CsvRow& row, std::string_view column) const;
};

// The columns that show a line to be the header.
struct HeaderColumns {
  std::span<const std::string_view> names;
  size_t fewest = names.size();  // of them
};

// The header is the first line that has those columns, and it tells the delimiter. Throws a
// CallError.
CsvTable read_csv_table(const std::string& file, std::string_view text, const HeaderColumns& wanted,
                        size_t most_rows);

}  // namespace clpeak
