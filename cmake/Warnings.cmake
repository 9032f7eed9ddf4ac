# Warnings for the project's own code, and sanitizers for everything in this folder.

add_library(clpeak_warnings INTERFACE)
# Designated initialisers leave fields at their defaults on purpose.
target_compile_options(clpeak_warnings INTERFACE
  -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
  $<$<BOOL:${CLPEAK_WARNINGS_AS_ERRORS}>:-Werror>
  # GCC 12 sees overlapping copies in std::string that are not there.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  # There, a local would shadow the private names of other files.
  $<$<BOOL:${CLPEAK_UNITY_BUILD}>:-Wno-shadow>)

if(CLPEAK_SANITIZE)
  add_compile_options(-fsanitize=${CLPEAK_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${CLPEAK_SANITIZE})
  # A C caller of the library needs the C++ half of clang's sanitizer runtime too.
  add_link_options("$<$<LINK_LANG_AND_ID:C,Clang>:--driver-mode=g++>")
endif()
