# pugixml reads XML; writing needs nothing. Where there is a static library that a shared one can
# hold, its object becomes one of ours, so that libclpeak needs no other library to start or link.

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
if(TARGET pugixml::static)
  get_target_property(pugixml_archive pugixml::static LOCATION)
  file(ARCHIVE_EXTRACT INPUT ${pugixml_archive} DESTINATION ${pugixml_folder} PATTERNS "*.o")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pugixml_archive})
  file(GLOB pugixml_objects ${pugixml_folder}/*.o)
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER} -shared ${pugixml_objects} -o ${pugixml_folder}/trial
    RESULT_VARIABLE pugixml_trial OUTPUT_QUIET ERROR_QUIET)
endif()

if(pugixml_trial STREQUAL "0")
  set(CLPEAK_PUGIXML_OBJECTS ${pugixml_objects})
else()
  list(APPEND CLPEAK_SYSTEM_LIBRARIES pugixml)
endif()
