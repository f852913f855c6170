add_executable(abide_generate generate.cc)
target_link_libraries(abide_generate PRIVATE fmt::fmt CLI11::CLI11)
