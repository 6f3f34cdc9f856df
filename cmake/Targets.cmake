# One folder is one target, and its sources are the files in it.

function(simwright_folder_sources out)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    set(${out} ${sources} PARENT_SCOPE)
endfunction()

function(simwright_add_subfolders)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory("${folder}")
    endforeach()
endfunction()

# Two precompiled headers serve every target: one for code without a window, one for code with.
function(simwright_add_precompiled_header name library)
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${name}.cpp" CONTENT "")
    add_library(${name} OBJECT "${PROJECT_BINARY_DIR}/${name}.cpp")
    target_link_libraries(${name} PRIVATE ${library})
    target_precompile_headers(${name} PRIVATE
        <algorithm> <cmath> <functional> <map> <memory> <mutex> <optional> <span> <variant> <vector>
        <QDir> <QFile> <QHash> <QJsonArray> <QJsonObject> <QObject> <QString> ${ARGN})
endfunction()
simwright_add_precompiled_header(pch_core Qt6::Core)
simwright_add_precompiled_header(pch_widgets Qt6::Widgets
    <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QLabel> <QLineEdit> <QMenu> <QMouseEvent>
    <QPainter> <QPushButton> <QTimer> <QToolButton> <QTreeWidget>)

# simwright_add_module(NAME [WIDGETS] [LINK public...] [PRIVATE private...])
function(simwright_add_module name)
    cmake_parse_arguments(arg "WIDGETS" "" "LINK;PRIVATE" ${ARGN})
    simwright_folder_sources(sources)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name} PUBLIC Simwright::Sdk ${arg_LINK} PRIVATE ${arg_PRIVATE})
    if(arg_WIDGETS)
        set_target_properties(${name} PROPERTIES AUTOMOC ON)
        target_link_libraries(${name} PUBLIC Qt6::Widgets)
        target_precompile_headers(${name} REUSE_FROM pch_widgets)
    else()
        target_precompile_headers(${name} REUSE_FROM pch_core)
    endif()
endfunction()

set(SIMWRIGHT_PLUGIN_DIR lib/simwright/plugins)
add_custom_target(plugins)

# The public simwright_add_plugin, built beside the programs and installed with them.
# LINK and its libraries come last.
function(simwright_add_builtin_plugin name)
    cmake_parse_arguments(arg "" "" "LINK" ${ARGN})
    simwright_folder_sources(sources)
    simwright_add_plugin(${name} ${arg_UNPARSED_ARGUMENTS} SOURCES ${sources})
    target_link_libraries(${name} PRIVATE ${arg_LINK})
    target_precompile_headers(${name} REUSE_FROM pch_core)
    set_target_properties(${name} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${SIMWRIGHT_PLUGIN_DIR}")
    add_dependencies(plugins ${name})
    install(TARGETS ${name} LIBRARY DESTINATION ${SIMWRIGHT_PLUGIN_DIR} COMPONENT cli)
endfunction()

# simwright_add_plugin_part(NAME libraries...): a folder of a plugin, as a library that its tests can link.
# Like the plugin, it sees nothing of the host but the SDK. Includes start at the plugin's folder name.
function(simwright_add_plugin_part name)
    simwright_folder_sources(sources)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ../..)
    target_link_libraries(${name} PUBLIC Simwright::Sdk ${ARGN})
    target_precompile_headers(${name} REUSE_FROM pch_core)
endfunction()

# simwright_add_contracts(World): the headers in include/ that a world's strategies implement, as Simwright::World.
function(simwright_add_contracts world)
    string(TOLOWER "${world}_contracts" name)
    add_library(${name} INTERFACE)
    add_library(Simwright::${world} ALIAS ${name})
    set_target_properties(${name} PROPERTIES EXPORT_NAME ${world})
    target_include_directories(${name} INTERFACE
        "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
    target_link_libraries(${name} INTERFACE Simwright::Sdk)
    install(TARGETS ${name} EXPORT SimwrightTargets COMPONENT sdk)
    install(DIRECTORY include/simwright DESTINATION include COMPONENT sdk)
endfunction()
