file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(abide_generate ${sources})
target_include_directories(abide_generate SYSTEM PRIVATE ${protozero})
target_link_libraries(abide_generate PRIVATE fmt::fmt CLI11::CLI11 PkgConfig::zstd PkgConfig::lz4 ZLIB::ZLIB)
