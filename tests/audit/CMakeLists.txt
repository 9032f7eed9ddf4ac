# A sanitizer changes nothing in the GPU kernels.
if(CLPEAK_SANITIZE OR (CLPEAK_WITHOUT_CUDA AND CLPEAK_WITHOUT_VULKAN))
  return()
endif()

add_executable(clpeak_export_kernels export_kernels.cpp)
target_link_libraries(clpeak_export_kernels PRIVATE
  clpeak::static clpeak_internals nlohmann_json::nlohmann_json)

set(readers "")
if(NOT CLPEAK_WITHOUT_CUDA)
  list(APPEND readers sass)
  target_compile_definitions(clpeak_export_kernels PRIVATE CLPEAK_AUDIT_PTX)
endif()
if(NOT CLPEAK_WITHOUT_VULKAN)
  list(APPEND readers spirv)
  target_compile_definitions(clpeak_export_kernels PRIVATE CLPEAK_AUDIT_SPIRV)
  get_directory_property(has_matrices DIRECTORY ${PROJECT_SOURCE_DIR}/lib
                         DEFINITION CLPEAK_VULKAN_MATRICES)
  if(has_matrices)
    target_compile_definitions(clpeak_export_kernels PRIVATE CLPEAK_VULKAN_MATRICES)
  endif()
endif()

find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "No kernel audit: it needs Python 3.11 or later")
  return()
endif()

set(exported ${CMAKE_CURRENT_BINARY_DIR}/kernels)
add_test(NAME audit.export COMMAND clpeak_export_kernels ${exported})
set_tests_properties(audit.export PROPERTIES LABELS audit FIXTURES_SETUP exported_kernels)

foreach(reader IN LISTS readers)
  set(options --reader ${reader} --tools ${CLPEAK_TOOLS_DIR})
  add_test(NAME audit.${reader} COMMAND Python3::Interpreter -B -m kernel_audit ${exported} ${options})
  add_test(NAME audit.${reader}.bad_kernels
           COMMAND Python3::Interpreter -B bad_kernels_test.py ${options})
  set_tests_properties(audit.${reader} PROPERTIES FIXTURES_REQUIRED exported_kernels)
  set_tests_properties(audit.${reader} audit.${reader}.bad_kernels PROPERTIES
    LABELS audit TIMEOUT 600 SKIP_RETURN_CODE 77 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
