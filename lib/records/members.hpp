// Describes a record once. Its table has a row `X(type, name, note, initial value)` for each
// member, from which come the struct, the worker's messages, the C view, and the files' writers
// and readers. The initial value may be left out.
#pragma once

#include <type_traits>

namespace clpeak {

// The note for a member of a device or a result: how a result file holds it.
namespace stored {
enum : unsigned {
  if_known = 0,  // left out while it is zero or empty
  always = 1U << 0,
  with_a_value = 1U << 1,  // in a row that has a value
  in_the_rows_unit = 1U << 2,
  as_the_value = 1U << 3 | always | in_the_rows_unit,  // under the key "value"
  of_any_sign = 1U << 4,
  as_a_name = 1U << 5,  // of a bounded length
  as_words = 1U << 6,
  as_type_names = 1U << 7,
  apart = 1U << 8,  // by code of its own, or not at all
};
}  // namespace stored

// What a table's visitor is told of a member.
template <class GiveNote, class InView>
struct TableMember {
  static constexpr auto note = GiveNote()();
  static constexpr bool is(unsigned way) { return (note & way) == way; }
  // Whether a struct of the C API has a member of this name, which `in_view(that_struct)` gives.
  template <class View>
  static constexpr bool is_in = std::is_invocable_v<InView, View&>;

  const char* name;
  InView in_view;
};

template <class GiveNote, class InView>
TableMember<GiveNote, InView> make_member(const char* name, GiveNote /*note*/, InView in_view) {
  return {name, in_view};
}

// `Record::for_each_member(record, visit)` calls `visit(member, value)` for each of its rows.
template <class Record>
concept Described = requires {
  typename Record::IsDescribed;
};

template <class Points>
concept Series = Described<typename Points::value_type>;

}  // namespace clpeak

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and members' names
// NOLINTNEXTLINE(readability-redundant-member-init): the table may give a default
#define CLPEAK_DECLARE_MEMBER(type, name, note, ...) type name{__VA_ARGS__};
#define CLPEAK_VISIT_MEMBER(type, name, note, ...)                          \
  visit(make_member(                                                        \
            #name, [] { return note; },                                     \
            [](auto& view) -> decltype((view.name)) { return view.name; }), \
        record.name);
// Stands in a struct, in place of the table's members.
#define CLPEAK_MEMBERS(TABLE)                                       \
  TABLE(CLPEAK_DECLARE_MEMBER)                                      \
  using IsDescribed = void;                                         \
  template <class Record, class Visit>                              \
  static void for_each_member(Record& record, const Visit& visit) { \
    using namespace stored;                                         \
    TABLE(CLPEAK_VISIT_MEMBER)                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)
