# AESSIM_UNITY compiles the sources of each folder as one translation unit, which makes a fresh
# build several times quicker. So a name in an unnamed namespace must be unique in its folder.
#
# CMake's own UNITY_BUILD would leave out every source that has options of its own, as most of
# sim/ does. Here, sources share a unit when they share a folder and their options.

function(aessim_unify_target target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(base ${target} SOURCE_DIR)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  set(units "")
  foreach(source IN LISTS sources)
    get_filename_component(source ${source} ABSOLUTE BASE_DIR ${base})
    get_property(options SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS)
    get_property(macros SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY COMPILE_DEFINITIONS)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    get_filename_component(unit ${path} DIRECTORY)
    string(MAKE_C_IDENTIFIER "${unit}" unit)
    if(options)
      string(MD5 digest "${options}")
      string(SUBSTRING ${digest} 0 4 digest)
      string(APPEND unit -${digest})
    endif()
    list(APPEND units ${unit})
    string(APPEND ${unit}_text "#include \"${path}\"\n")
    set(${unit}_options ${options})
    list(APPEND ${unit}_macros ${macros})
  endforeach()

  get_target_property(kept ${target} SOURCES)
  list(FILTER kept EXCLUDE REGEX "\\.cpp$")
  list(REMOVE_DUPLICATES units)
  foreach(unit IN LISTS units)
    set(file ${PROJECT_BINARY_DIR}/unity/${target}/${unit}.unity.cpp)
    file(CONFIGURE OUTPUT ${file} CONTENT "${${unit}_text}" @ONLY)
    set_source_files_properties(${file} TARGET_DIRECTORY ${target} PROPERTIES
      COMPILE_OPTIONS "${${unit}_options}" COMPILE_DEFINITIONS "${${unit}_macros}")
    list(APPEND kept ${file})
  endforeach()
  set_target_properties(${target} PROPERTIES SOURCES "${kept}")
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # GCC takes an included source for a header, where a member of an unnamed type is a mistake.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Applies to every target in `directory` and below it.
function(aessim_unify directory)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(EXECUTABLE|STATIC_LIBRARY|OBJECT_LIBRARY|MODULE_LIBRARY)$")
      aessim_unify_target(${target})
    endif()
  endforeach()
  get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    aessim_unify(${child})
  endforeach()
endfunction()
