cmake_minimum_required(VERSION 3.25)
project(RaceOptimiser LANGUAGES CXX)

if(NOT TARGET Simwright::RaceSet)
    find_package(Simwright REQUIRED)
endif()

add_executable(race_optimiser RaceOptimiser.cpp)
target_link_libraries(race_optimiser PRIVATE Simwright::RaceSet)
