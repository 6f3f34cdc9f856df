cmake_minimum_required(VERSION 3.25)
project(InductiveLoop LANGUAGES CXX)

if(NOT TARGET Simwright::Sdk)
    find_package(Simwright REQUIRED)
endif()

simwright_add_plugin(inductive_loop KIND sensor TYPE inductive_loop LABEL "Inductive loop"
    DESCRIPTION "A coil in the road that notices metal above it"
    SOURCES InductiveLoop.cpp)
