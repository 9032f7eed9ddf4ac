// Named members at one place in a file, whatever its format.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clpeak {

// In bytes. Every row repeats the names of its run and its device.
inline constexpr size_t longest_name = 4096;

// A member that is absent reads as empty, nothing or false.
class Record {
 public:
  virtual ~Record() = default;

  virtual std::string text(const char* key) const = 0;
  virtual std::optional<double> number(const char* key) const = 0;
  virtual bool truth(const char* key) const = 0;
  virtual std::vector<std::string> list(const char* key) const = 0;
  virtual void for_each_point(const char* key,
                              const std::function<void(const Record&)>& take) const = 0;

  // Throws a CallError that names the file and the place.
  [[noreturn]] void refuse(const std::string& cause) const;

  // Refuses a text that, as CSV or XML would write it, is longer than `longest`.
  std::string bounded(const char* key, std::string text, size_t longest = longest_name) const;
  std::string name(const char* key) const { return bounded(key, text(key)); }
  // A name that tells rows apart, in the form that every format keeps: trimmed, without controls.
  std::string identifier(const char* key) const;
  std::string required_identifier(const char* key) const;

  // Not negative, and finite in any unit; 0 if absent.
  double amount(const char* key) const;
  uint64_t whole_number(const char* key, uint64_t most) const;

 private:
  virtual void throw_refusal(const std::string& cause) const = 0;
};

// One whose members are all text, as report/flat.hpp writes them.
class FlatRecord : public Record {
 public:
  std::optional<double> number(const char* key) const override;
  bool truth(const char* key) const override;
  std::vector<std::string> list(const char* key) const override;
  void for_each_point(const char* key,
                      const std::function<void(const Record&)>& take) const override;

 protected:
  // `plain` has a decimal point and no grouping; `key` gives the text for a refusal.
  std::optional<double> parse_number(const char* key, std::string_view plain) const;
};

}  // namespace clpeak
