# Sets CLPEAK_VERSION: the override, or the project's version with git's commit where there is one.

set(CLPEAK_VERSION ${PROJECT_VERSION})
if(NOT CLPEAK_VERSION_OVERRIDE STREQUAL "")
  if(NOT CLPEAK_VERSION_OVERRIDE MATCHES "^[A-Za-z0-9.+~:_-]+$")
    message(FATAL_ERROR "CLPEAK_VERSION_OVERRIDE may hold only letters, digits and . + ~ : _ -")
  endif()
  set(CLPEAK_VERSION ${CLPEAK_VERSION_OVERRIDE})
elseif(EXISTS ${PROJECT_SOURCE_DIR}/.git)
  find_package(Git QUIET)
  if(Git_FOUND)
    # Without --git-dir, an emptied .git would lead git to a parent project's tags.
    execute_process(COMMAND ${GIT_EXECUTABLE} --git-dir=.git describe --always --match "v[0-9]*"
                    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                    OUTPUT_VARIABLE described OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(described MATCHES "^v(.+)")
      set(CLPEAK_VERSION ${CMAKE_MATCH_1})
    elseif(described MATCHES "^[0-9a-f]+$")
      set(CLPEAK_VERSION ${PROJECT_VERSION}+g${described})
    endif()
    if(EXISTS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
                   ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
    endif()
  endif()
endif()
