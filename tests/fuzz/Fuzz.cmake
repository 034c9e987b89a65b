# A libFuzzer program for each reader: fuzz_NAME from NAME.cpp, with its seeds in seeds/NAME.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "AESSIM_FUZZ needs Clang. Try ./dev fuzz.")
endif()

# Only the readers and what they call are built, with coverage.
set(patterns
  sim/capture/*.cpp sim/config/*.cpp sim/config/keys/*.cpp sim/csv/*.cpp sim/io/*.cpp
  sim/schema/*.cpp sim/technology/*.cpp sim/text/*.cpp sim/verify/response_*.cpp sim/yaml/*.cpp
  models/cipher/*.cpp models/cost/*.cpp models/design/*.cpp models/keys/*.cpp models/rtl/*.cpp
  models/timing/multicore/ring_layout.cpp
  models/timing/multicore/message_work.cpp models/timing/multicore/time_use.cpp
  models/traffic/sources.cpp)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB reader_sources CONFIGURE_DEPENDS ${patterns})
add_library(aessim_readers STATIC ${reader_sources})
target_include_directories(aessim_readers PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(aessim_readers PUBLIC -fsanitize=fuzzer-no-link -ffunction-sections)
target_compile_definitions(aessim_readers PRIVATE
  AESSIM_VERSION="" AESSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" AESSIM_DATA_FROM_BIN=".")
target_link_libraries(aessim_readers PUBLIC
  SystemC::systemc fmt::fmt nlohmann_json::nlohmann_json Boost::headers ${AESSIM_YAML_TARGET}
  PkgConfig::AESSIM_GLIB)

add_custom_target(aessim_fuzz)
set(here ${CMAKE_CURRENT_LIST_DIR})
file(GLOB readers CONFIGURE_DEPENDS RELATIVE ${here}/seeds ${here}/seeds/*)
foreach(reader IN LISTS readers)
  add_executable(fuzz_${reader} ${here}/${reader}.cpp ${here}/harness.cpp)
  target_link_libraries(fuzz_${reader} PRIVATE aessim_readers)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer -Wl,--gc-sections)
  add_dependencies(aessim_fuzz fuzz_${reader})
endforeach()
