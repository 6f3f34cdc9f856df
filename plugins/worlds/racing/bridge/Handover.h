#pragma once

// What the engine and the bridge agree on, beyond the SCR protocol. It uses no TORCS header.
namespace simwright::racing::bridge {

constexpr const char* moduleName = "simwright_bridge";
/// The environment variable with the number of cars to serve, counted from pole position.
/// A car behind them is there only so that TORCS loads the module, and is taken off at once.
constexpr const char* carsVariable = "SIMWRIGHT_BRIDGE_CARS";
/// Begins a line on standard output. A port for each car follows, in grid order: 0 if it is not served.
constexpr const char* portsLine = "simwright_bridge listens on";

} // namespace simwright::racing::bridge
