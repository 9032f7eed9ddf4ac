// Every function of the C API that returns a status, with arguments that make it succeed.
#pragma once

#include <deque>

#include "host/twisted_call.hpp"
#include "support/scratch_folder.hpp"

namespace clpeak::test {

class EveryCall {
 public:
  EveryCall();

  // The message of the last failure, with a context or without one.
  std::string error(bool had_context = true) const;
  // Replaces both by one that no call of the list gives.
  void forget_errors() const;

  ScratchFolder scratch;
  std::vector<TwistedCall> calls;

 private:
  // These keep an argument alive as long as the calls.
  const char* path(const char* name);
  template <class Record>
  Record* keep(Record record);
  template <class Object, class Make>
  Object* create(const Make& make);

  void add_measuring();
  void add_reports();
  const clpeak_profile* add_profiles();
  void add_tuning(const clpeak_profile* profile);
  void add_search(const clpeak_profile* card, const clpeak_tuning_options* tuning);
  void add_shapes(const clpeak_profile* card, const clpeak_tuning_options* tuning);
  void add_own_work();

  Context context_;
  std::deque<std::string> paths_;
  std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace clpeak::test
