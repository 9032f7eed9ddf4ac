#include "core/document.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <sstream>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clpeak {
namespace {

[[noreturn]] void refuse_file(const std::string& file, const std::string& place,
                              const std::string& cause) {
  throw CallError(CLPEAK_ERROR_BAD_FILE, concat(in_quotes(file), ", ", place, ": ", cause));
}

std::string line_and_column(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return concat("line ", 1 + std::ranges::count(before, '\n'), ", column ",
                before.size() - (before.rfind('\n') + 1) + 1);
}

// Finds the first fault without building anything.
class Proofreader final : public nlohmann::json::json_sax_t {
 public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return enter(); }
  bool start_array(size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    const bool is_new = keys_.back().insert(name).second;
    cause = is_new ? "" : concat(in_quotes(name), " is given twice");
    return is_new;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // Without the library's prefixes, and without the raw bytes that it quotes.
    std::string_view what = error.what();
    what.remove_prefix(what.find("] ") + 2);
    what = what.substr(0, what.find("; last read"));
    const size_t dash = what.find(" - ");
    cause = what.substr(dash == std::string_view::npos ? 0 : dash + 3, 200);
    offset = position - 1;
    return false;
  }

  std::string cause;
  std::optional<size_t> offset;

 private:
  bool enter() {
    keys_.emplace_back();
    const bool fits = keys_.size() <= deepest_nesting;
    cause = fits ? "" : concat("it is nested more than ", deepest_nesting, " deep");
    return fits;
  }

  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::vector<std::set<std::string>> keys_;
};

}  // namespace

Document::Document(std::string file, const std::string& text) : file_(std::move(file)) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    refuse_file(file_, line_and_column(text, 0), "it is UTF-16; save it as UTF-8");
  }
  // The parser would take it for the end.
  if (const size_t zero = text.find('\0'); zero != std::string::npos) {
    refuse_file(file_, line_and_column(text, zero), "a null byte; this is not text in UTF-8");
  }
  std::istringstream stream(text);
  Proofreader reader;
  if (!nlohmann::json::sax_parse(stream, &reader)) {
    const size_t offset = reader.offset ? *reader.offset : static_cast<size_t>(stream.tellg()) - 1;
    refuse_file(file_, line_and_column(text, offset), reader.cause);
  }
  json_ = nlohmann::json::parse(text);
}

void Place::refuse(const std::string& cause) const {
  refuse_file(*file_, path_.empty() ? "at the top" : "at " + path_, cause);
}

void Place::expect(bool is_right, const char* kind) const {
  if (!is_right) {
    refuse(concat("expected ", kind, ", not ",
                  value_->is_structured() ? concat("an ", value_->type_name())
                  : value_->is_string()   ? in_quotes(value_->get<std::string>())
                                          : value_->dump()));
  }
}

bool Place::has(const char* key) const {
  expect(value_->is_object(), "an object");
  return value_->contains(key);
}

Place Place::operator[](const char* key) const {
  if (!has(key)) {
    refuse(concat(in_quotes(key), " is missing"));
  }
  return {value_->at(key), *file_, concat(path_, path_.empty() ? "" : ".", key)};
}

std::vector<Place> Place::items() const {
  expect(value_->is_array(), "a list");
  std::vector<Place> items;
  for (const nlohmann::json& item : *value_) {
    items.emplace_back(item, *file_, concat(path_, '[', items.size(), ']'));
  }
  return items;
}

std::vector<std::pair<std::string, Place>> Place::members() const {
  expect(value_->is_object(), "an object");
  std::vector<std::pair<std::string, Place>> members;
  for (const auto& [key, value] : value_->items()) {
    members.emplace_back(key, Place(value, *file_, concat(path_, '[', in_quotes(key), ']')));
  }
  return members;
}

void Place::allow_only(std::initializer_list<std::string_view> keys) const {
  expect(value_->is_object(), "an object");
  for (const auto& member : value_->items()) {
    if (std::ranges::count(keys, member.key()) == 0) {
      refuse(concat(in_quotes(member.key()), " is not a member of this format"));
    }
  }
}

std::string Place::text() const {
  expect(value_->is_string(), "text");
  std::string text = value_->get<std::string>();
  expect(text.find('\0') == std::string::npos, "text without a null character");
  return text;
}

double Place::number() const {
  expect(value_->is_number(), "a number");
  return value_->get<double>();
}

uint64_t Place::whole_number() const {
  if (value_->is_number_unsigned()) {
    return value_->get<uint64_t>();
  }
  const std::string digits = value_->is_string() ? text() : "";
  expect(parse_unsigned(trim(digits)).has_value(), "a whole number that is not negative");
  return parse_unsigned(trim(digits)).value_or(0);
}

std::string compact_json(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace clpeak
