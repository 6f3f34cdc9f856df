#pragma once

#include <simwright/armlab/Figure.h>

#include <QJsonObject>

namespace simwright::armlab {

/// The scenario that an importer gives: the figure, the default solver, and a target within reach of its
/// hand. `settings` is the value of "world.figure" that describes `figure`.
QJsonObject scenarioAround(const Figure& figure, const QJsonObject& settings, const QString& file);

} // namespace simwright::armlab
