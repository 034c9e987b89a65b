cmake_minimum_required(VERSION 3.18)
project(aessim VERSION 1.1.0 LANGUAGES CXX
        DESCRIPTION "A cycle-approximate architecture simulator for AES")

option(AESSIM_TESTS "Build the tests" ON)
option(AESSIM_PYTHON "Build the Python package; needs pybind11" OFF)
option(AESSIM_WERROR "Treat warnings as errors" OFF)
option(AESSIM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(AESSIM_FUZZ "Build the fuzzers instead of the tests; needs Clang" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Debian's SystemC is built as C++17, and links against nothing else.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wconversion)
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # As in GCC, whose -Wconversion leaves changes of sign alone.
  add_compile_options(-Wno-sign-conversion)
endif()
if(AESSIM_WERROR)
  add_compile_options(-Werror)
endif()

# With CMAKE_UNITY_BUILD, each folder is one unit: quicker afresh, slower after an edit. GCC takes
# an included source for a header, where a member of an unnamed type is a mistake.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

include(GNUInstallDirs)
include(cmake/Sanitizers.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

add_subdirectory(models)
add_subdirectory(sim)
if(AESSIM_PYTHON)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
  add_subdirectory(python)
endif()
if(AESSIM_FUZZ)
  include(tests/fuzz/Fuzz.cmake)
elseif(AESSIM_TESTS)
  enable_testing()
  add_subdirectory(tools/circuit_search)
  add_subdirectory(tests)
endif()

include(cmake/Install.cmake OPTIONAL)
include(cmake/Package.cmake)
