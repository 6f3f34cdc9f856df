set(package_dir lib/cmake/Simwright)
set(package_files cmake/SimwrightConfig.cmake cmake/SimwrightPlugin.cmake)

install(TARGETS sdk EXPORT SimwrightTargets ARCHIVE DESTINATION lib COMPONENT sdk)
install(DIRECTORY core/sdk/simwright DESTINATION include COMPONENT sdk)
install(EXPORT SimwrightTargets NAMESPACE Simwright:: DESTINATION ${package_dir} COMPONENT sdk)
install(FILES ${package_files} DESTINATION ${package_dir} COMPONENT sdk)
install(DIRECTORY scenarios DESTINATION share/simwright COMPONENT cli)

# The build folder has the layout of an install, so it serves as a CMAKE_PREFIX_PATH too.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${package_dir}")
export(EXPORT SimwrightTargets NAMESPACE Simwright:: FILE "${PROJECT_BINARY_DIR}/${package_dir}/SimwrightTargets.cmake")
foreach(file IN LISTS package_files)
    configure_file(${file} "${PROJECT_BINARY_DIR}/${package_dir}" COPYONLY)
endforeach()
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/simwright")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/scenarios" "${PROJECT_BINARY_DIR}/share/simwright/scenarios" SYMBOLIC)

# What `new-plugin` writes from: the host's own templates, and one from each world for each of its contracts.
file(GLOB templates CONFIGURE_DEPENDS resources/templates/* plugins/worlds/*/templates/*)
install(DIRECTORY ${templates} DESTINATION share/simwright/templates COMPONENT cli)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/simwright/templates")
foreach(template IN LISTS templates)
    cmake_path(GET template FILENAME name)
    file(CREATE_LINK "${template}" "${PROJECT_BINARY_DIR}/share/simwright/templates/${name}" SYMBOLIC)
endforeach()
