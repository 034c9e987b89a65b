# AESSIM_SANITIZE and AESSIM_FUZZ. Included once the targets exist.

# The first finding ends the program, so that a test cannot pass over it.
function(aessim_sanitize target)
  set(flags -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  target_compile_options(${target} PUBLIC ${flags} -g1 -fno-omit-frame-pointer)
  # The standard containers check their indices too.
  target_compile_definitions(${target} PUBLIC _GLIBCXX_ASSERTIONS)
  target_link_options(${target} PUBLIC ${flags})
endfunction()

if(AESSIM_FUZZ)
  aessim_sanitize(aessim_core)
elseif(AESSIM_SANITIZE)
  # Everything links the models, and so takes their flags. Unoptimised, they would crawl.
  aessim_sanitize(aessim_core)
  target_compile_options(aessim_core PRIVATE -O1)
  target_compile_options(aessim_models PRIVATE -O1)
  foreach(target aessim aessim_test_support)
    if(TARGET ${target})
      target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests/sanitizers/coroutine_stacks.cpp)
      target_link_libraries(${target} PUBLIC ${CMAKE_DL_LIBS})
    endif()
  endforeach()
endif()
