cmake_minimum_required(VERSION 3.16)
project(consumer C)

find_package(afterglow 0.2 REQUIRED)
find_path(STB stb_image.h PATH_SUFFIXES stb REQUIRED)

add_executable(consumer main.c)
target_include_directories(consumer PRIVATE ${STB})
target_link_libraries(consumer PRIVATE afterglow::afterglow m)

add_executable(first first.c)
target_link_libraries(first PRIVATE afterglow::sdl)
