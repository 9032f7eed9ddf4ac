// What tests ask of the operating system. Each has these in its own folder.
#pragma once

#include <string>

namespace clpeak::test {

// Null removes it. No call of the library may be running.
void set_variable(const char* name, const char* value);

// Neither a running one nor a zombie. It reaps none itself. A call that is cut short may return
// before its worker has gone, so ask `eventually` after one.
bool no_child_is_left();
// A zombie is gone too: whoever adopts it may be slow to reap it.
bool is_running(int process);

// Ends this process as a driver's fault would. The reason that its host gives holds these words.
void crash();
std::string words_for_a_crash();

// Gives the id of a child that does nothing for minutes.
int start_idle_child();

}  // namespace clpeak::test
