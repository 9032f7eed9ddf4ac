cmake_minimum_required(VERSION 3.25)
project(installed LANGUAGES C)

find_package(clpeak 0.1 REQUIRED)
include(../programs.cmake)

install(TARGETS with_static)
install(PROGRAMS $<TARGET_FILE:clpeak::worker> TYPE BIN)
