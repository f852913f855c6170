cmake_minimum_required(VERSION 3.25)
project(abide VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# The hot loops run once or twice, so unrolling them or calling memcpy for them costs time.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(ABIDE_TESTS "Build the tests and the benchmark's generator" ${PROJECT_IS_TOP_LEVEL})
option(ABIDE_CTF "Read CTF traces, which needs libbabeltrace2" ON)
option(ABIDE_WERROR "Treat warnings as errors" OFF)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# g++ 12 sees overlapping copies in `"text" + string` (its bug 105329).
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
                    $<$<BOOL:${ABIDE_WERROR}>:-Werror>)

find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET liblz4)
find_path(protozero protozero/pbf_reader.hpp REQUIRED)
find_path(dtl dtl/dtl.hpp REQUIRED)
find_library(cadical cadical REQUIRED)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx)
if(ABIDE_CTF)
  pkg_check_modules(babeltrace REQUIRED IMPORTED_TARGET babeltrace2)
endif()

include(cmake/layer.cmake)
abide_layer(base PUBLIC fmt::fmt absl::flat_hash_map absl::flat_hash_set Threads::Threads 
                 PRIVATE PkgConfig::pcre2)
abide_layer(io PUBLIC abide_base PRIVATE ZLIB::ZLIB PkgConfig::zstd PkgConfig::lz4 simdjson::simdjson)
abide_layer(sat PUBLIC abide_base PRIVATE ${cadical})
abide_layer(result PUBLIC abide_base)
abide_layer(expr PUBLIC abide_base)
abide_layer(syntax PUBLIC abide_expr)
abide_layer(trace PUBLIC abide_io abide_result absl::time PRIVATE absl::strings simdjson::simdjson ZLIB::ZLIB)
target_include_directories(abide_trace SYSTEM PRIVATE ${protozero})
if(ABIDE_CTF)
  target_link_libraries(abide_trace PRIVATE PkgConfig::babeltrace)
  target_compile_definitions(abide_trace PRIVATE ABIDE_CTF)
endif()
abide_layer(behavior PUBLIC abide_syntax abide_trace PRIVATE absl::inlined_vector absl::node_hash_map)
abide_layer(temporal PUBLIC abide_syntax abide_trace PRIVATE absl::inlined_vector)
abide_layer(logic PUBLIC abide_trace abide_sat absl::inlined_vector absl::function_ref absl::node_hash_map
                  PRIVATE PkgConfig::gmp simdjson::simdjson)
abide_layer(report PUBLIC abide_result PRIVATE nlohmann_json::nlohmann_json)
abide_layer(suite PUBLIC abide_behavior abide_temporal abide_logic)
target_include_directories(abide_suite SYSTEM PRIVATE ${dtl})
abide_layer(cli PUBLIC abide_suite abide_report PRIVATE CLI11::CLI11)
target_compile_definitions(abide_cli PRIVATE ABIDE_VERSION="${PROJECT_VERSION}")

add_executable(abide src/main.cc)
target_link_libraries(abide PRIVATE abide_cli)

if(ABIDE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
