# The speed benchmark. It is no test, so it is built only on request: ./dev bench.
file(GLOB bench_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
add_executable(aessim_bench EXCLUDE_FROM_ALL ${bench_sources})
target_link_libraries(aessim_bench PRIVATE aessim_sim)
target_compile_options(aessim_bench PRIVATE -O1)
target_compile_definitions(aessim_bench PRIVATE
  AESSIM_PROGRAM="$<TARGET_FILE:aessim>"
  AESSIM_BENCH_HARNESSES="${CMAKE_CURRENT_LIST_DIR}/harness"
  AESSIM_BENCH_WORK="${PROJECT_BINARY_DIR}/bench")
add_dependencies(aessim_bench aessim)
