# The Python package of this build, under pytest: a test for each file.
file(GLOB python_tests CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/test_*.py)
foreach(file IN LISTS python_tests)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "Python.\\1" name ${file})
  add_test(NAME ${name} COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600
    ENVIRONMENT "AESSIM=$<TARGET_FILE:aessim>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()
