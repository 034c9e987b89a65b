aessim_sort_sources()
list(REMOVE_ITEM program_sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)

# All that the API needs, and then the rest of the program.
add_library(aessim_library STATIC ${library_sources})
target_link_libraries(aessim_library
  PUBLIC aessim_core nlohmann_json::nlohmann_json
  PRIVATE ${AESSIM_YAML_TARGET} Threads::Threads PkgConfig::AESSIM_GLIB)

add_library(aessim_sim STATIC ${systemc_sources} ${program_sources})
# Eigen is only headers, so users of the installed package need not have it.
find_package(Eigen3 CONFIG REQUIRED)
target_link_libraries(aessim_sim
  PUBLIC aessim_library aessim_models Boost::program_options
  PRIVATE OpenMP::OpenMP_CXX NLopt::nlopt $<BUILD_INTERFACE:Eigen3::Eigen>)

foreach(name library sim)
  add_library(aessim::${name} ALIAS aessim_${name})
  set_target_properties(aessim_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
endforeach()

# Reading configs and printing reports is never the hot path, and -O1 halves its build time.
# host/ is timed, so it keeps the full optimisation.
set(cold_sources ${library_sources} ${systemc_sources} ${program_sources})
list(FILTER cold_sources EXCLUDE REGEX "/sim/host/")
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
# What only prepares a run, or writes its results once, builds in half that time again.
list(FILTER cold_sources INCLUDE REGEX
     "/sim/(api|commands|compare|html|leakage|plot|reproduce|rtl|sweep/slurm|synth|terminal)/")
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)

file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/aessim)
set_property(SOURCE io/installation.cpp APPEND PROPERTY COMPILE_DEFINITIONS
  AESSIM_VERSION="${PROJECT_VERSION}"
  AESSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  AESSIM_DATA_FROM_BIN="${data_from_bin}")

add_executable(aessim main.cpp)
target_link_libraries(aessim PRIVATE aessim_sim)
set_target_properties(aessim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
