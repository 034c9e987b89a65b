aessim_sort_sources()

# The models that are plain C++, and then the SystemC modules.
add_library(aessim_core STATIC ${library_sources})
target_compile_features(aessim_core PUBLIC cxx_std_17)
target_include_directories(aessim_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(aessim_core PUBLIC fmt::fmt Boost::headers)

# These have few loops that -O3 could help, and take a fifth longer to build with it.
set(branching_sources ${library_sources} ${systemc_sources})
list(FILTER branching_sources INCLUDE REGEX "/models/(circuits|cost|design|netlist|platform)/")
set_source_files_properties(${branching_sources} PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

add_library(aessim_models STATIC ${systemc_sources})
target_link_libraries(aessim_models PUBLIC aessim_core SystemC::systemc)

foreach(name core models)
  add_library(aessim::${name} ALIAS aessim_${name})
  set_target_properties(aessim_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(aessim_${name} PRIVATE -fno-semantic-interposition)
endforeach()
