#pragma once

#include "core/analysis/Comparison.h"

#include <QJsonObject>

class QWidget;

namespace simwright {

/// Lets the user edit a pair, as written in a scenario. It accepts only channels that can be compared.
std::optional<QJsonObject> askForPair(QJsonObject pair, const SignalStore& real, const SignalStore& sim,
                                      QWidget* parent);

} // namespace simwright
