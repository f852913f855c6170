file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(abide_generate ${sources})
target_include_directories(abide_generate SYSTEM PRIVATE ${protozero})
target_link_libraries(abide_generate PRIVATE fmt::fmt CLI11::CLI11 PkgConfig::zstd PkgConfig::lz4 ZLIB::ZLIB)

# Its way of reading is chosen when it is compiled, so it is built for this machine.
add_executable(abide_floor floor/floor.cc)
target_compile_options(abide_floor PRIVATE -march=native)
target_link_libraries(abide_floor PRIVATE simdjson::simdjson)

add_executable(abide_updates updates/updates.cc)
target_link_libraries(abide_updates PRIVATE abide::abide fmt::fmt)
