# The search for small circuits. Its results are in the source, so only ./dev circuits runs it.
add_library(aessim_circuit_search STATIC EXCLUDE_FROM_ALL annealing.cpp first_circuits.cpp)
target_link_libraries(aessim_circuit_search PUBLIC aessim_core)
add_executable(circuit_search EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(circuit_search PRIVATE aessim_circuit_search)
