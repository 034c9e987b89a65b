# The HTML report in headless Chromium, under pytest. Without Chromium it says so, and is skipped.
add_test(NAME Browser.report
  COMMAND Python::Interpreter -B -m pytest -q -rs -p no:cacheprovider ${CMAKE_CURRENT_LIST_DIR})
set_tests_properties(Browser.report PROPERTIES TIMEOUT 600
  SKIP_REGULAR_EXPRESSION "needs chromium" ENVIRONMENT "AESSIM=$<TARGET_FILE:aessim>")
