#include "report/read/csv_table.hpp"

#include <algorithm>

#include "records/document.hpp"
#include "support/text.hpp"

namespace clpeak {
namespace {

constexpr size_t most_title_lines = 50;
constexpr size_t most_columns = 128;

class CsvScanner {
 public:
  CsvScanner(std::string_view text, char delimiter, size_t line)
      : text_(text), delimiter_(delimiter), line_(line) {}

  bool has_more() const { return !text_.empty(); }
  bool has_only_line_ends() const {
    return text_.find_first_not_of("\r\n") == std::string_view::npos;
  }

  // Empty cells at the end of the row are left off.
  CsvRow next_row() {
    CsvRow row{.line = line_};
    for (cell_count = 1;; ++cell_count) {
      if (std::string cell = next_cell(); !cell.empty() && row.cells.size() <= most_columns) {
        row.cells.resize(std::min(cell_count - 1, most_columns));
        row.cells.push_back(std::move(cell));
      }
      if (!skip({&delimiter_, 1})) {
        break;
      }
    }
    has_line_end = skip("\r\n") || skip("\n") || skip("\r");
    ++line_;
    return row;
  }

  // Of the last row.
  size_t cell_count = 0;
  bool has_line_end = false;
  bool has_open_quote = false;

 private:
  bool skip(std::string_view start) {
    const bool is_there = text_.starts_with(start);
    text_.remove_prefix(is_there ? start.size() : 0);
    return is_there;
  }

  std::string_view take_until(std::string_view stops) {
    const std::string_view taken = text_.substr(0, text_.find_first_of(stops));
    text_.remove_prefix(taken.size());
    return taken;
  }

  std::string next_cell() {
    while (skip(" ")) {
    }
    std::string cell;
    for (bool is_first = true; skip("\""); is_first = false) {
      cell += is_first ? "" : "\"";
      const std::string_view quoted = take_until("\"");
      line_ += static_cast<size_t>(std::ranges::count(quoted, '\n'));
      cell += quoted;
      has_open_quote = !skip("\"");
    }
    const std::array stops{delimiter_, '\r', '\n'};
    cell += take_until({stops.data(), stops.size()});
    return std::string(trim(cell));
  }

  std::string_view text_;
  char delimiter_;
  size_t line_;
};

// "Clock MHz" is clock_mhz.
std::vector<std::string> column_names(const CsvRow& header) {
  std::vector<std::string> names;
  for (const std::string& cell : header.cells) {
    std::ranges::replace(names.emplace_back(lower_case(cell)), ' ', '_');
  }
  return names;
}

// Leaves `text` and `line` at the header.
char find_header(const std::string& file, std::string_view& text, size_t& line,
                 const HeaderColumns& wanted) {
  const std::span<const std::string_view> required = wanted.names;
  std::vector<std::string> fewest_missing(required.begin(), required.end());
  size_t nearest_line = 1;
  for (line = 1; line <= most_title_lines && !text.empty(); ++line) {
    const std::string_view start = text.substr(0, text.find_first_of("\r\n"));
    for (const char delimiter : {',', ';', '\t', '|'}) {
      const CsvRow row = CsvScanner(lower_case(start.substr(0, 8192)), delimiter, line).next_row();
      std::vector<std::string> missing(required.begin(), required.end());
      std::erase_if(missing,
                    [&row](auto& name) { return std::ranges::count(row.cells, name) > 0; });
      if (required.size() - missing.size() >= wanted.fewest) {
        return delimiter;
      }
      if (missing.size() < fewest_missing.size()) {
        fewest_missing = missing;
        nearest_line = line;
      }
    }
    text.remove_prefix(start.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
  }
  const char* cause = wanted.fewest < required.size() ? "no header has any of the columns "
                      : fewest_missing.size() == required.size()
                          ? "it is neither JSON nor XML, nor CSV with a header of the columns "
                          : "the header lacks the columns ";
  refuse_file(file, formatted("line {}", nearest_line), cause + join(fewest_missing, ", "));
}

}  // namespace

std::string_view CsvTable::cell(const CsvRow& row, std::string_view column) const {
  const auto found = columns.find(column);
  return found != columns.end() && found->second < row.cells.size() ? row.cells[found->second]
                                                                    : std::string_view();
}

CsvTable read_csv_table(const std::string& file, std::string_view text, const HeaderColumns& wanted,
                        size_t most_rows) {
  size_t line = 0;
  CsvTable table{.delimiter = find_header(file, text, line, wanted)};
  CsvScanner scanner(text, table.delimiter, line);
  const auto refuse = [&file](const CsvRow& row, const std::string& cause) {
    refuse_file(file, formatted("line {}", row.line), cause);
  };
  const CsvRow header = scanner.next_row();
  if (header.cells.size() > most_columns) {
    refuse(header, formatted("there are more than {} columns", most_columns));
  }
  const std::vector<std::string> names = column_names(header);
  for (size_t index = 0; index < names.size(); ++index) {
    const std::string& name = names[index];
    if (!name.empty() && !table.columns.emplace(name, index).second) {
      refuse(header, formatted("the column {} is given twice", in_quotes(name)));
    }
  }
  bool are_rows_full = false;  // some programs leave off empty cells at the end of every row
  while (scanner.has_more()) {
    CsvRow row = scanner.next_row();
    if (scanner.has_open_quote) {
      refuse(row, "a quote is never closed; the file may be cut short");
    }
    if (row.cells.empty()) {
      continue;
    }
    const bool is_full = scanner.cell_count >= header.cells.size();
    const bool is_cut =
        !is_full && (!scanner.has_line_end || (are_rows_full && scanner.has_only_line_ends()));
    are_rows_full = is_full && (are_rows_full || table.rows.empty());
    if (is_cut || row.cells.size() > header.cells.size()) {
      refuse(row, formatted("the row has {} cells and the header {}{}", scanner.cell_count,
                            header.cells.size(),
                            is_cut ? "; the file is cut short"
                                   : "; a cell with the delimiter in it needs quotes"));
    }
    if (row.cells == header.cells) {
      refuse(row, "the header is given again; a file holds one run");
    }
    if (table.rows.size() >= most_rows) {
      refuse(row, formatted("there are more than {} rows", most_rows));
    }
    table.rows.push_back(std::move(row));
  }
  return table;
}

}  // namespace clpeak
