cmake_minimum_required(VERSION 3.25)
project(PirSensor LANGUAGES CXX)

if(NOT TARGET Simwright::Sdk)
    find_package(Simwright REQUIRED)
endif()

simwright_add_plugin(pir_sensor KIND sensor TYPE pir LABEL "PIR motion sensor"
    DESCRIPTION "Notices changes in the heat that it sees"
    SOURCES PirSensor.cpp)
