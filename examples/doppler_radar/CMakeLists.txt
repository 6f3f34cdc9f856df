cmake_minimum_required(VERSION 3.25)
project(DopplerRadar LANGUAGES CXX)

if(NOT TARGET Simwright::Sdk)
    find_package(Simwright REQUIRED)
endif()

simwright_add_plugin(doppler_radar KIND sensor TYPE doppler_radar LABEL "Doppler radar"
    DESCRIPTION "The speed at which the fastest thing in its beam approaches"
    SOURCES DopplerRadar.cpp)
