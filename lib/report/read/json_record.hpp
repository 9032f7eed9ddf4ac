// A JSON object as a Record. A member that is null counts as absent.
#pragma once

#include "records/document.hpp"
#include "report/read/record.hpp"

namespace clpeak {

class JsonRecord final : public Record {
 public:
  explicit JsonRecord(JsonNode place) : place_(place) {}

  std::string text(const char* key) const override {
    const auto member = find(key);
    return member ? member->text() : "";
  }
  std::optional<double> number(const char* key) const override {
    const auto member = find(key);
    return member ? std::optional(member->number()) : std::nullopt;
  }
  bool truth(const char* key) const override {
    const auto member = find(key);
    return member && member->truth();
  }
  std::vector<std::string> list(const char* key) const override {
    std::vector<std::string> texts;
    for (const JsonNode& item : items(key)) {
      texts.push_back(item.text());
    }
    return texts;
  }
  void for_each_point(const char* key,
                      const std::function<void(const Record&)>& take) const override {
    for (const JsonNode& item : items(key)) {
      take(JsonRecord(item));
    }
  }

  std::vector<JsonNode> items(const char* key) const {
    const auto member = find(key);
    return member ? member->items() : std::vector<JsonNode>();
  }

 private:
  std::optional<JsonNode> find(const char* key) const {
    const auto member = place_.find(key);
    return member && member->is_null() ? std::nullopt : member;
  }
  void throw_refusal(const std::string& cause) const override { place_.refuse(cause); }

  JsonNode place_;
};

}  // namespace clpeak
