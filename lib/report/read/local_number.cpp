#include "report/read/local_number.hpp"

namespace clpeak {
namespace {

char other_mark(char mark) {
  return mark == '.' ? ',' : '.';
}

// Whether `separator` parts the digits into thousands.
bool is_grouped_by(std::string_view digits, char separator) {
  if (digits.empty() || digits[0] == '0' || digits.size() % 4 == 0) {
    return false;
  }
  for (size_t from_end = 1; from_end <= digits.size(); ++from_end) {
    const char letter = digits[digits.size() - from_end];
    if (from_end % 4 == 0 ? letter != separator : letter < '0' || letter > '9') {
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<char> decimal_mark_in(std::string_view number) {
  const size_t first = number.find_first_of(".,");
  const size_t last = number.find_last_of(".,");
  if (first == std::string_view::npos) {
    return std::nullopt;
  }
  if (first != last) {
    return number[first] == number[last] ? other_mark(number[last]) : number[last];
  }
  return is_grouped_by(number, number[last]) ? std::nullopt : std::optional(number[last]);
}

std::optional<std::string> plain_number(std::string_view number, char decimal_mark) {
  const size_t mark = number.find(decimal_mark);
  std::string whole(number.substr(0, mark));
  // A space, one that does not break, a narrow one, and the Swiss apostrophes.
  for (const std::string_view gap : {" ", "\xc2\xa0", "\xe2\x80\xaf", "'", "\xe2\x80\x99"}) {
    for (size_t at = whole.find(gap); at != std::string::npos; at = whole.find(gap, at)) {
      whole.replace(at, gap.size(), 1, other_mark(decimal_mark));
    }
  }
  if (whole.find(other_mark(decimal_mark)) != std::string::npos &&
      !is_grouped_by(whole, other_mark(decimal_mark))) {
    return std::nullopt;
  }
  std::erase(whole, other_mark(decimal_mark));
  return mark == std::string_view::npos ? whole : whole.append(".").append(number.substr(mark + 1));
}

}  // namespace clpeak
