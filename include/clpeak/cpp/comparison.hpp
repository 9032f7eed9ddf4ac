// What changed between two runs.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "report.hpp"

namespace clpeak {
inline namespace cpp_v1 {

enum class ChangeKind : clpeak_change_kind {
  within_noise = CLPEAK_CHANGE_WITHIN_NOISE,
  better = CLPEAK_CHANGE_BETTER,
  worse = CLPEAK_CHANGE_WORSE,
  appeared = CLPEAK_CHANGE_APPEARED,
  vanished = CLPEAK_CHANGE_VANISHED,
  lost = CLPEAK_CHANGE_LOST
};

struct Change {
  ChangeKind kind{};
  std::optional<Result> before{};  // either is none if its run lacks the row
  std::optional<Result> after{};
  double ratio = 0;  // above 1 is better, for times too
  double noise = 0;
  std::string note{};

  static Change from(const clpeak_change& record) {
    Change change{.kind = static_cast<ChangeKind>(record.kind),
                  .ratio = record.ratio,
                  .noise = record.noise,
                  .note = record.note};
    if (record.before != nullptr) {
      change.before = Result::from(*record.before);
    }
    if (record.after != nullptr) {
      change.after = Result::from(*record.after);
    }
    return change;
  }
};

class Comparison : public detail::List<Change> {
 public:
  explicit Comparison(std::shared_ptr<const clpeak_comparison> handle)
      : List(detail::copy_all<Change>(handle.get(), clpeak_comparison_at)),
        handle_(std::move(handle)) {}

  Text to_json() const { return Text::from(clpeak_comparison_to_json, handle_.get()); }

 private:
  std::shared_ptr<const clpeak_comparison> handle_;
};

struct CompareOptions {
  bool any_device = false;  // also pair a backend's devices whose names differ
};

// Throws with Status::nothing_in_common if the runs share no row.
inline Comparison compare(const Report& before, const Report& after,
                          const CompareOptions& options = {}) {
  const clpeak_compare_options record{sizeof(clpeak_compare_options), options.any_device};
  return Comparison(detail::made_by(clpeak_comparison_destroy, clpeak_compare, before.handle(),
                                    after.handle(), &record));
}

}  // namespace cpp_v1
}  // namespace clpeak
