#pragma once

class QMenuBar;

namespace simwright {

/// Lets the user find any action of the menus by typing part of its name, and triggers it.
void searchActions(QMenuBar& menus);

} // namespace simwright
