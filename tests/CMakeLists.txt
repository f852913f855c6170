find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_executable(abide_tests ${sources})
target_include_directories(abide_tests PRIVATE .)
target_link_libraries(abide_tests PRIVATE abide::abide abide_suite abide_report GTest::gmock GTest::gtest_main
                                          nlohmann_json::nlohmann_json)
# The tests spend their time in the product, and compile twice as fast like this.
target_compile_options(abide_tests PRIVATE -O0)
set_target_properties(abide_tests PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
target_compile_definitions(abide_tests PRIVATE ABIDE_BINARY="$<TARGET_FILE:abide>"
                                               ABIDE_GENERATE="$<TARGET_FILE:abide_generate>"
                                               ABIDE_ROOT="${PROJECT_SOURCE_DIR}")
add_dependencies(abide_tests abide abide_generate)
gtest_discover_tests(abide_tests)
