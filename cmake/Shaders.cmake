# Compiles and validates the Vulkan shaders, and lists the SPIR-V files in CLPEAK_SHADERS.
# A file's name is its source's, then its macros; lib/gpu/vulkan/shader_choice.cpp makes the same.

set(shader_sources ${PROJECT_SOURCE_DIR}/shaders)
set(shader_outputs ${PROJECT_BINARY_DIR}/shaders)
file(MAKE_DIRECTORY ${shader_outputs})
file(GLOB shader_includes CONFIGURE_DEPENDS ${shader_sources}/*.glsl)
set(CLPEAK_SHADERS "")

function(clpeak_add_shader family environment)
  list(JOIN ARGN "-" macros)
  list(TRANSFORM ARGN PREPEND "-D" OUTPUT_VARIABLE definitions)
  string(REPLACE "=" "" name "${family}-${macros}.spv")
  set(output ${shader_outputs}/${name})
  add_custom_command(OUTPUT ${output}
    COMMAND ${CLPEAK_GLSLANG} --quiet --target-env ${environment} ${definitions}
            -o ${output} ${shader_sources}/${family}.comp
    COMMAND ${CLPEAK_SPIRV_VAL} --target-env ${environment} ${output}
    DEPENDS ${shader_sources}/${family}.comp ${shader_includes} ${CLPEAK_GLSLANG}
    COMMENT "Compiling ${name}" VERBATIM)
  set(CLPEAK_SHADERS ${CLPEAK_SHADERS} ${output} PARENT_SCOPE)
endfunction()

foreach(lanes 1 2 4)
  foreach(type fp16 fp32 fp64 mixed bf16 int8 int16 int32 int64 int8_dot)
    foreach(stopwatch 0 1)
      clpeak_add_shader(arithmetic vulkan1.1 TYPE_${type} LANES=${lanes} STOPWATCH=${stopwatch})
    endforeach()
  endforeach()
  clpeak_add_shader(stream vulkan1.1 LANES=${lanes})
endforeach()
