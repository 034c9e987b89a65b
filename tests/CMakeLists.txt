find_package(GTest CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
include(GoogleTest)

# Tests spend their time in the libraries, so they build unoptimised, which is far quicker.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(aessim_test_support OBJECT ${support_sources})
target_compile_options(aessim_test_support PUBLIC -O0)
target_link_libraries(aessim_test_support PUBLIC aessim_sim GTest::gmock OpenSSL::Crypto)
aessim_sanitize_coroutines(aessim_test_support)
set_property(SOURCE support/paths.cpp APPEND PROPERTY COMPILE_DEFINITIONS
  AESSIM_PROGRAM="$<TARGET_FILE:aessim>" AESSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Most of a test's time in the compiler would go on these.
target_precompile_headers(aessim_test_support PRIVATE
  <filesystem> <fmt/format.h> <gmock/gmock.h> <nlohmann/json.hpp> <random>)

# One program for each folder of *_test.cpp files: models/keys becomes test_models_keys.
# CTest starts a process for each test, as SystemC elaborates only once.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM test_files REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" program test_${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${program} ${sources})
  target_link_libraries(${program} PRIVATE aessim_test_support)
  target_precompile_headers(${program} REUSE_FROM aessim_test_support)
  add_dependencies(${program} aessim)
  gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 600)
endforeach()
target_link_libraries(test_tools PRIVATE aessim_circuit_search)

if(AESSIM_PYTHON)
  include(python/Python.cmake)
  include(browser/Browser.cmake)
endif()
include(bench/Bench.cmake OPTIONAL)
