#pragma once

#include "core/run/HostServices.h"
#include "tests/support/Files.h"

#include <armlab/figure/Model.h>

namespace simwright::testing {

/// A world's settings from the JSON of its figure and objects, checked and filled in as the host does it.
Settings labSettings(const QJsonObject& world);

struct ReadFigure {
    armlab::Model model;
    /// One a line.
    QString warnings;

    const armlab::Link& link(const QString& name) const;
    /// In the world, with the named joints at these amounts and the others at rest.
    Pose poseOf(const QString& name, const QHash<QString, double>& amounts = {}) const;
};

ReadFigure readFigure(const QJsonObject& world);
ReadFigure readUrdfFigure(const QString& file);

} // namespace simwright::testing
