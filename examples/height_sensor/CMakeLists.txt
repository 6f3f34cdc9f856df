cmake_minimum_required(VERSION 3.25)
project(HeightSensor LANGUAGES CXX)

if(NOT TARGET Simwright::Sdk)
    find_package(Simwright REQUIRED)
endif()

simwright_add_plugin(example_sensor KIND sensor TYPE height LABEL "Height sensor"
    DESCRIPTION "Looks down, and reports the height of what passes below"
    SOURCES HeightSensor.cpp)
