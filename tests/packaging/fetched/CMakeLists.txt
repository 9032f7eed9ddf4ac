cmake_minimum_required(VERSION 3.25)
project(fetched LANGUAGES C)

include(FetchContent)
FetchContent_Declare(clpeak GIT_REPOSITORY ${URL} GIT_TAG main GIT_SHALLOW ON)

# These would part the shared library from its worker, if they reached it.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY_DEBUG ${PROJECT_BINARY_DIR}/programs)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY_DEBUG ${PROJECT_BINARY_DIR}/libraries)

# Enabling C++ and finding tools add variables of other names, which change no behaviour.
function(list_settings result)
  get_cmake_property(names VARIABLES)
  list(REMOVE_DUPLICATES names)
  list(FILTER names INCLUDE REGEX
       "^(CPACK_|BUILD_|CMAKE_(BUILD_|INSTALL_|PROJECT_|POSITION_|.*(OUTPUT_DIR|STANDARD$|VISIB)))")
  set(settings "")
  foreach(name IN LISTS names)
    list(APPEND settings "${name}=${${name}}")
  endforeach()
  set(${result} ${settings} PARENT_SCOPE)
endfunction()

list_settings(before)
FetchContent_MakeAvailable(clpeak)
list_settings(changed)
list(REMOVE_ITEM changed ${before})
if(changed)
  message(FATAL_ERROR "libclpeak set its parent's ${changed}")
endif()

include(../programs.cmake)
