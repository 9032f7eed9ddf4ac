# The kernels take clang's vectors, _Float16 and built-ins of clang 17.
find_program(twin_compiler NO_CACHE NAMES clang++-22 clang++-21 clang++-20 clang++-19)

# Makes <stem>.so of <stem>.cpp, here. Further arguments are the stand-in's headers, the first of
# which is included.
function(clpeak_compile_twins stem header)
  add_custom_command(OUTPUT ${stem}.so
    COMMAND ${twin_compiler} -std=c++20 -O1 -fwrapv -fno-strict-aliasing -w -shared -fPIC
            -Wl,-Bsymbolic -I${PROJECT_SOURCE_DIR}/tests -I${CMAKE_CURRENT_SOURCE_DIR}
            -include ${header} ${stem}.cpp -o ${stem}.so
    DEPENDS ${stem}.cpp ${header} ${ARGN} ${PROJECT_SOURCE_DIR}/tests/stand_ins/on_host/work_items.hpp
    COMMENT "Compiling the kernels of ${stem} for the host" VERBATIM)
endfunction()
