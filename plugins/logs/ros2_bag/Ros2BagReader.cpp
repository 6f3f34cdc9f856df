#include <ros/BagReader.h>

SIMWRIGHT_PLUGIN(simwright::ros::BagReader<simwright::ros::Container::Ros2Bag>)
