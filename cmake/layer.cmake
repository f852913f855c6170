# abide_layer(NAME <arguments of target_link_libraries>) makes src/NAME a library.
#
# Its include directory holds a link to that one folder, so a layer can include only the layers that it
# links, and the compiler enforces the order in docs/architecture.md.
function(abide_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cc)
  add_library(abide_${name} STATIC ${sources})
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${name} ${view}/${name} SYMBOLIC)
  target_include_directories(abide_${name} PUBLIC ${view})
  target_link_libraries(abide_${name} ${ARGN})
endfunction()
