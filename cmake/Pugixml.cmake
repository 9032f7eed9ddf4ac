# pugixml reads XML; writing needs nothing. Where there is a static library that a shared one can
# hold, its object becomes one of ours, so that libclpeak needs no other library to start or link.
# Its namespace is then renamed, or a static link could mix it with a host's own pugixml.

find_package(pugixml 1.11 QUIET)
if(NOT pugixml_FOUND)
  set(CLPEAK_WITHOUT_XML "built without pugixml, which reads XML (Debian: libpugixml-dev)")
  return()
endif()

foreach(target pugixml::pugixml pugixml::shared pugixml::static)
  if(TARGET ${target})
    get_property(includes TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    list(APPEND CLPEAK_PUGIXML_INCLUDES ${includes})
  endif()
endforeach()

set(pugixml_folder ${PROJECT_BINARY_DIR}/pugixml)
if(NOT WIN32 AND NOT APPLE AND TARGET pugixml::static AND CMAKE_NM AND CMAKE_OBJCOPY)
  get_target_property(pugixml_archive pugixml::static LOCATION)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pugixml_archive})
  file(MAKE_DIRECTORY ${pugixml_folder})
  execute_process(COMMAND ${CMAKE_AR} x ${pugixml_archive} pugixml.cpp.o
                  WORKING_DIRECTORY ${pugixml_folder} OUTPUT_QUIET ERROR_QUIET)
  execute_process(COMMAND ${CMAKE_NM} --defined-only --portability pugixml.cpp.o
                  WORKING_DIRECTORY ${pugixml_folder} OUTPUT_VARIABLE symbols ERROR_QUIET)
  string(REGEX MATCHALL "_Z[^ \n]*4pugi[^ \n]*" symbols "${symbols}")
  list(REMOVE_DUPLICATES symbols)
  set(renames "")
  foreach(symbol IN LISTS symbols)
    string(REPLACE 4pugi 11clpeak_pugi renamed ${symbol})
    string(APPEND renames "${symbol} ${renamed}\n")
  endforeach()
  file(WRITE ${pugixml_folder}/renames "${renames}")
  execute_process(
    COMMAND ${CMAKE_OBJCOPY} --redefine-syms=renames pugixml.cpp.o renamed.o
    WORKING_DIRECTORY ${pugixml_folder} OUTPUT_QUIET ERROR_QUIET)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -shared renamed.o -o trial
    WORKING_DIRECTORY ${pugixml_folder} RESULT_VARIABLE pugixml_trial OUTPUT_QUIET ERROR_QUIET)
endif()

if(pugixml_trial STREQUAL "0")
  set(CLPEAK_PUGIXML_OBJECTS ${pugixml_folder}/renamed.o)
  set(CLPEAK_PUGIXML_DEFINITIONS pugi=clpeak_pugi)
else()
  # The linker may not look where the package is, as with Homebrew's, or at a DLL's library.
  find_library(pugixml_library pugixml NO_CACHE HINTS ${pugixml_DIR}/../..)
  if((APPLE OR WIN32) AND pugixml_library)
    list(APPEND CLPEAK_SYSTEM_LIBRARIES ${pugixml_library})
  else()
    list(APPEND CLPEAK_SYSTEM_LIBRARIES pugixml)
  endif()
endif()
