#include <array>
#include <set>

#include "records/document.hpp"
#include "report/flat.hpp"
#include "report/read/assembler.hpp"
#include "report/read/csv_table.hpp"
#include "report/read/load.hpp"
#include "report/read/local_number.hpp"
#include "support/text.hpp"

namespace clpeak {
namespace {

constexpr std::array<std::string_view, 6> required_columns{"backend", "device", "test",
                                                           "metric",  "unit",   "value"};
constexpr std::array<std::string_view, 5> fractional_columns{"value", "spread", "clock_mhz",
                                                             "ceiling", "elapsed_seconds"};
constexpr size_t longest_number = 64;

// What the numbers that are not ambiguous say about those that are.
class DecimalMarks {
 public:
  explicit DecimalMarks(const CsvTable& table) {
    for (const std::string_view column : fractional_columns) {
      for (const CsvRow& row : table.rows) {
        if (const auto mark = decimal_mark_in(table.cell(row, column))) {
          by_column_.try_emplace(column, *mark);
          seen_.insert(*mark);
        }
      }
    }
    if (seen_.empty() && table.delimiter == ',') {
      seen_.insert('.');
    }
  }

  std::optional<char> of(std::string_view column) const {
    const auto found = by_column_.find(column);
    return found != by_column_.end() ? found->second
           : seen_.size() == 1       ? std::optional(*seen_.begin())
                                     : std::nullopt;
  }

 private:
  std::map<std::string_view, char> by_column_;
  std::set<char> seen_;
};

struct CsvFile {
  const std::string& name;
  CsvTable table;
  DecimalMarks marks{table};
};

class CsvRecord final : public FlatRecord {
 public:
  CsvRecord(const CsvFile& file, const CsvRow& row) : file_(file), row_(row) {}

  std::string text(const char* key) const override {
    const std::string_view cell = file_.table.cell(row_, key);
    return std::string(cell.substr(cell.starts_with('\'') && needs_apostrophe(cell) ? 1 : 0));
  }

  std::optional<double> number(const char* key) const override {
    const std::string written = text(key);
    if (written.size() > longest_number ||
        written.find_first_of("0123456789") == std::string::npos) {
      return parse_number(key, written);
    }
    const std::optional<char> mark =
        file_.marks.of(key) ? file_.marks.of(key) : decimal_mark_in(written);
    if (!mark && written.find_first_of(".,") != std::string::npos) {
      refuse(
          formatted("in {} under {}, the mark may part decimals or thousands; save the numbers "
                    "with more decimals",
                    in_quotes(written), in_quotes(key)));
    }
    const std::optional<std::string> plain = plain_number(written, mark.value_or('.'));
    if (!plain) {
      refuse(formatted("{} must be a number with a decimal {} like the others, not {}",
                       in_quotes(key), mark == ',' ? "comma" : "point", in_quotes(written)));
    }
    return parse_number(key, *plain);
  }

 private:
  void throw_refusal(const std::string& cause) const override {
    refuse_file(file_.name, formatted("line {}", row_.line), cause);
  }

  const CsvFile& file_;
  const CsvRow& row_;
};

// Only this shows a cut between two rows.
void require_all_rows(const CsvTable& table, const Record& last) {
  if (!table.columns.contains("row_count")) {
    return;
  }
  const uint64_t written = last.whole_number("row_count", UINT32_MAX);
  if (written != table.rows.size()) {
    last.refuse(
        formatted("the file has {} rows and its row_count is {}, so it is cut short or was edited; "
                  "if that was meant, delete the column row_count",
                  table.rows.size(), written));
  }
}

}  // namespace

Report report_from_csv(const std::string& name, const std::string& text) {
  const CsvFile file{name, read_csv_table(name, text, {required_columns}, most_rows_in_a_file)};
  const std::vector<CsvRow>& rows = file.table.rows;
  if (rows.empty()) {
    refuse_file(name, "after the header", "there are no rows; the file may be cut short");
  }
  const CsvRecord head(file, rows.front());
  Assembler assembler(head);
  head.for_each_point("backends", [&](const Record& backend) { assembler.add_backend(backend); });
  for (const CsvRow& row : rows) {
    assembler.add_entry(CsvRecord(file, row));
  }
  require_all_rows(file.table, head);
  require_all_rows(file.table, CsvRecord(file, rows.back()));
  return assembler.finish();
}

}  // namespace clpeak
