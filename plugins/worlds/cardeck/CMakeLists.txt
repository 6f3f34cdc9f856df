# The contracts that strategy plugins implement. They are headers only.
add_library(cardeck_contracts INTERFACE)
add_library(Simwright::Cardeck ALIAS cardeck_contracts)
set_target_properties(cardeck_contracts PROPERTIES EXPORT_NAME Cardeck)
target_include_directories(cardeck_contracts INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
target_link_libraries(cardeck_contracts INTERFACE Simwright::Sdk)
install(TARGETS cardeck_contracts EXPORT SimwrightTargets COMPONENT sdk)
install(DIRECTORY include/simwright DESTINATION include COMPONENT sdk)

simwright_add_subfolders()

simwright_add_builtin_plugin(world_cardeck KIND world TYPE cardeck LABEL "Car deck"
    DESCRIPTION "A ferry or a garage, whose drivers follow LEDs and signs under ceiling sensors"
    LINK cardeck_scenery cardeck_tools cardeck_traffic cardeck_watch)
