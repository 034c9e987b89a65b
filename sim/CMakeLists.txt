file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(aessim_sim STATIC ${sources})
add_library(aessim::sim ALIAS aessim_sim)
set_target_properties(aessim_sim PROPERTIES EXPORT_NAME sim POSITION_INDEPENDENT_CODE ON)
target_link_libraries(aessim_sim
  PUBLIC aessim_models nlohmann_json::nlohmann_json Boost::program_options ${AESSIM_YAML_TARGET}
  PRIVATE Threads::Threads OpenMP::OpenMP_CXX PkgConfig::AESSIM_GLIB NLopt::nlopt)
# Eigen is only headers, so users of the installed package need not have it.
find_package(Eigen3 CONFIG REQUIRED)
target_link_libraries(aessim_sim PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)

# Reading configs and printing reports is never the hot path, and -O1 halves its build time.
# host/ is timed, so it keeps the full optimisation.
set(cold_sources ${sources})
list(FILTER cold_sources EXCLUDE REGEX "/sim/host/")
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/aessim)
set_property(SOURCE io/installation.cpp APPEND PROPERTY COMPILE_DEFINITIONS
  AESSIM_VERSION="${PROJECT_VERSION}"
  AESSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  AESSIM_DATA_FROM_BIN="${data_from_bin}")

add_executable(aessim main.cpp)
target_link_libraries(aessim PRIVATE aessim_sim)
set_target_properties(aessim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
